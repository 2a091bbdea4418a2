package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tabask/tabask"
)

// inlineTable is a JSON object with a list of cells for each column. A map would lose the columns' order.
type inlineTable struct {
	header  []string
	columns [][]inlineCell
}

func (inlineTable) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{
		Type: huma.TypeObject, Description: "A list of cells for each column, in the columns' order",
		AdditionalProperties: &huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{Description: "A string, a number, a boolean or null"}},
	}
}

func (t *inlineTable) UnmarshalJSON(data []byte) error {
	*t = inlineTable{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return errors.New("the table must be an object with a list of cells for each column")
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		name, _ := key.(string)
		var cells []inlineCell
		if err := decoder.Decode(&cells); err != nil {
			return fmt.Errorf("the column %q must be a list of strings, numbers, booleans or nulls", name)
		}
		t.header, t.columns = append(t.header, name), append(t.columns, cells)
	}
	return nil
}

func (t *inlineTable) build() (*tabask.Table, error) {
	if len(t.columns) == 0 {
		return nil, huma.Error422UnprocessableEntity("the table has no columns")
	}
	if limit := tabask.DefaultLimits().Columns; int64(len(t.columns)) > limit {
		return nil, huma.NewError(http.StatusRequestEntityTooLarge, fmt.Sprintf("the number of columns is past the limit of %d", limit))
	}
	rows := make([][]string, len(t.columns[0]))
	for i, column := range t.columns {
		if len(column) != len(rows) {
			return nil, huma.Error422UnprocessableEntity(
				fmt.Sprintf("the column %q has %d cells, but %q has %d", t.header[i], len(column), t.header[0], len(rows)))
		}
		for row, cell := range column {
			rows[row] = append(rows[row], string(cell))
		}
	}
	return tabask.NewTable("table", t.header, rows)
}

// inlineCell keeps a number's own digits. null is a blank.
type inlineCell string

func (c *inlineCell) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', 'n':
		return json.Unmarshal(data, (*string)(c))
	case '[', '{':
		return errors.New("not a cell")
	}
	*c = inlineCell(data)
	return nil
}
