package tabask

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
)

const (
	describedSamples = 3  // values of a column
	describedTotals  = 20 // total rows and headings that are spelled out
)

// Description says how a table was read, so that every guess can be checked and overridden.
type Description struct {
	Name string `json:"name"`
	// Format is such as "CSV" or "XLSX". Part is the sheet, the table within the file, or the delimiter.
	Format string `json:"format,omitempty"`
	Part   string `json:"part,omitempty"`
	// HeaderRows are the header's rows in the file, counted from 1. There are none if it has no header.
	HeaderRows []int `json:"header_rows"`
	// Rows counts the rows that sums and counts are taken over.
	Rows     int                 `json:"rows"`
	Columns  []ColumnDescription `json:"columns"`
	SetAside []SetAside          `json:"set_aside"`
	Guesses  []Guess             `json:"guesses"`
}

// ColumnDescription says what a column holds.
type ColumnDescription struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Units are the currencies or units of its numbers. UnitColumn is the column that names them, if one does.
	Units      []string `json:"units,omitempty"`
	UnitColumn string   `json:"unit_column,omitempty"`
	// Dates and Decimal are set if they make a difference to some cell.
	Dates   DateOrder   `json:"dates,omitempty"`
	Decimal DecimalMark `json:"decimal,omitempty"`
	// Distinct counts the different values, without blanks.
	Distinct int `json:"distinct"`
	Blanks   int `json:"blanks"`
	// Unreadable counts the cells of a column of numbers or dates that hold other text.
	Unreadable int      `json:"unreadable"`
	Samples    []string `json:"samples"`
}

// SetAside is a part of the file that is not treated as data.
type SetAside struct {
	// What names one of them: "title row", "empty row", "empty column", "repeated header", "note",
	// "total row", "section heading" or "lower row", which is one of a second table.
	What  string `json:"what"`
	Count int    `json:"count"`
	Why   string `json:"why"`
	// Text spells them out, or the first few of many.
	Text []string `json:"text,omitempty"`
}

// Describe says how the table was read.
func (t *Table) Describe() Description {
	data := t.data
	d := Description{
		Name: data.Name, Format: data.Origin.Format, Part: data.Origin.Part, Rows: len(data.Body()),
		HeaderRows: orEmpty(headerRows(data)), SetAside: t.setAside(), Guesses: guesses(data),
	}
	for _, c := range data.Columns {
		d.Columns = append(d.Columns, describeColumn(c, data.Body()))
	}
	t.store.amend(&d)
	return d
}

func headerRows(t *table.Table) []int {
	layout := t.Settings.Layout
	if layout == nil {
		return nil
	}
	var rows []int
	for i := range layout.Header {
		rows = append(rows, len(layout.Above)+i+1)
	}
	return rows
}

func describeColumn(c *table.Column, body []int32) ColumnDescription {
	profile := c.Profile()
	d := ColumnDescription{
		Name: c.Name, Kind: Kind(c.Kind.String()), Distinct: profile.Distinct, Blanks: profile.Blanks, Samples: orEmpty(samples(c, body)),
	}
	if c.Kind.Numeric() || c.Kind == table.Date {
		d.Unreadable = c.GapsIn(body).Unreadable.Cells
		for _, unit := range c.UnitsIn(body, maxNamedUnits) {
			d.Units = append(d.Units, unit.Name)
		}
	}
	if by := c.UnitColumn(); by != nil {
		d.UnitColumn = by.Name
	}
	if order, grounds := c.DateOrder(); grounds != table.Irrelevant {
		d.Dates = keyOf(dateOrders, order)
	}
	if mark, grounds := c.DecimalMark(); grounds != table.Irrelevant {
		d.Decimal = keyOf(decimalMarks, mark)
	}
	return d
}

func keyOf[K, V comparable](m map[K]V, wanted V) (key K) {
	for k, v := range m {
		if v == wanted {
			key = k
		}
	}
	return key
}

// samples are a column's first different values.
func samples(c *table.Column, body []int32) []string {
	var values []string
	var seen []uint32
	for _, row := range body {
		if code := c.Codes[row]; !c.Blank(code) && !slices.Contains(seen, c.Same(code)) {
			seen = append(seen, c.Same(code))
			if values = append(values, strings.TrimSpace(c.Text(code))); len(values) == describedSamples {
				break
			}
		}
	}
	return values
}

func (t *Table) setAside() []SetAside {
	var titles, totals []string
	removed := t.data.Removed
	if layout := t.data.Settings.Layout; layout != nil {
		for _, row := range layout.Above {
			if line := joinCells(slices.Compact(slices.Clone(row))); line != "" {
				titles = append(titles, line)
			} else {
				removed.EmptyRows++
			}
		}
	}
	rows := t.data.Totals()
	for _, row := range rows[:min(len(rows), describedTotals)] {
		totals = append(totals, joinCells(t.Row(int(row))))
	}
	headings := slices.Clone(removed.Headings[:min(len(removed.Headings), describedTotals)])
	return slices.DeleteFunc([]SetAside{
		{"title row", len(titles), "above the header", titles},
		{"total row", len(rows), "sums up other rows; used only when asked for by its label", totals},
		{"section heading", len(removed.Headings), "a label alone in its row, between records", headings},
		{"lower row", removed.OtherRows, "a second table, with a header of its own", []string{joinCells(removed.OtherHeader)}},
		{"repeated header", removed.RepeatedHeaders, "the same as the header", nil},
		{"note", len(removed.Notes), "a line of text under the table", slices.Clone(removed.Notes)},
		{"empty row", removed.EmptyRows, "no cell is filled", nil},
		{"empty column", removed.EmptyColumns, "no name, and no cell is filled", nil},
	}, func(s SetAside) bool { return s.Count == 0 })
}

func joinCells(row []string) string {
	var cells []string
	for _, cell := range row {
		if cell = strings.TrimSpace(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	return strings.Join(cells, " | ")
}
