package source

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tabask/tabask/internal/table"
)

// parquetColumn is a leaf of the schema. A list's items share a cell.
type parquetColumn struct {
	name  string
	spell func(parquet.Value) string
	zoned bool
}

// parquetReader adds a file's rows to a table.
type parquetReader struct {
	Options
	columns []parquetColumn
	numbers speller
	builder *table.Builder
	// unpacked counts the cells' bytes, which dictionaries and runs hide from the file's own figures.
	unpacked, done, total int64
}

func (o Options) readParquet(in *input) (t *table.Table, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library panics on some damaged schemas and pages
			t, err = nil, damaged("Parquet file", fmt.Errorf("%v", cause))
		}
	}()
	file, err := openParquet(in, o.Limits)
	if err != nil {
		return nil, err
	}
	r := &parquetReader{Options: o, numbers: speller{o.Settings}, total: file.NumRows()}
	if err := r.addColumns(file.Root(), nil, 0); err != nil {
		return nil, err
	}
	if err := o.Limits.checkShape(r.total, int64(len(r.columns))); err != nil {
		return nil, err
	}
	header := make([]string, len(r.columns))
	for i, c := range r.columns {
		if header[i] = c.name; !utf8.ValidString(c.name) {
			return nil, damaged("Parquet file", fmt.Errorf("the column name %q is not text", c.name))
		}
	}
	if r.builder, err = table.NewBuilder(in.name, header); err != nil {
		return nil, err
	}
	for _, group := range file.RowGroups() {
		if err := r.addGroup(group); err != nil {
			return nil, damaged("Parquet file", err)
		}
	}
	if r.done != r.total {
		return nil, damaged("Parquet file", fmt.Errorf("it has %d of its %d rows", r.done, r.total))
	}
	r.builder.Settings, r.builder.Origin = r.numbers.settings, table.Origin{Format: "Parquet"}
	for i, c := range r.columns {
		if c.zoned {
			r.builder.Origin.InUTC = append(r.builder.Origin.InUTC, i)
		}
	}
	return r.builder.Table(), nil
}

// addColumns names each leaf by its path, without the levels that only wrap a list or a map.
func (r *parquetReader) addColumns(c *parquet.Column, path []string, wrappers int) error {
	if int64(len(path)) > r.Limits.Nesting {
		return r.Limits.pastNesting()
	}
	if c.Leaf() {
		r.columns = append(r.columns, parquetColumn{strings.Join(path, "."), parquetSpelling(c.Type(), &r.numbers), isZoned(c.Type())})
		return nil
	}
	switch logicalTypeOf(c.Type()).(type) {
	case *format.ListType:
		wrappers = 2
	case *format.MapType:
		wrappers = 1
	}
	for _, child := range c.Columns() {
		childPath, left := path, wrappers-1
		if wrappers <= 0 || !child.Repeated() && len(c.Columns()) > 1 {
			childPath, left = append(slices.Clip(path), child.Name()), 0
		}
		if err := r.addColumns(child, childPath, left); err != nil {
			return err
		}
	}
	return nil
}

func (r *parquetReader) addGroup(group parquet.RowGroup) error {
	const batchCells = 1 << 13
	rows := group.Rows()
	defer rows.Close()
	batch, cells := make([]parquet.Row, 1+batchCells/len(r.columns)), make([]string, len(r.columns))
	for {
		n, readErr := rows.ReadRows(batch)
		if r.done += int64(n); r.done > r.total {
			return errors.New("it has more rows than it states")
		}
		for _, row := range batch[:n] {
			if err := r.addRow(row, cells); err != nil {
				return err
			}
		}
		if r.Progress != nil {
			r.Progress(r.done, r.total)
		}
		if errors.Is(readErr, io.EOF) || readErr == nil && n == 0 {
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}

func (r *parquetReader) addRow(row parquet.Row, cells []string) error {
	clear(cells)
	for column, values := range row.Range {
		cells[column] = r.columns[column].cell(values, r.Limits.CellBytes)
		r.unpacked += int64(len(cells[column]))
	}
	if r.unpacked > r.Limits.UnpackedBytes {
		return r.Limits.pastUnpacked()
	}
	if err := r.Limits.checkCells(cells); err != nil {
		return err
	}
	return r.builder.Add(cells)
}

// cell stops once a list is longer than the limit.
func (c parquetColumn) cell(values []parquet.Value, limit int64) string {
	if len(values) == 1 && !values[0].IsNull() {
		return c.spell(values[0])
	}
	var list strings.Builder
	for _, v := range values {
		if v.IsNull() || int64(list.Len()) > limit {
			continue
		}
		if list.Len() > 0 {
			list.WriteString(listSeparator)
		}
		list.WriteString(c.spell(v))
	}
	return list.String()
}
