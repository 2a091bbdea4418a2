// Package table holds a table as typed columns. A column is a dictionary of its distinct
// spellings and a code for each row, so every value is read once however often it occurs.
package table

import (
	"slices"
	"strings"
)

// Table is immutable and safe for concurrent use.
type Table struct {
	Name    string
	Columns []*Column
	Origin  Origin
	// Settings are those that the table was read with.
	Settings Settings
	// Removed is what the file held below its header that is not data.
	Removed Removed
	// BareRecords have only their first cell, and are kept although they may be section headings.
	BareRecords Tally

	rows   int
	body   []int32
	totals []int32
	index  map[string]int

	rereadings [allDoubts + 1]rereading
}

// New builds a table from rows of cells. Short rows are filled with blanks.
func New(name string, header []string, rows [][]string) (*Table, error) {
	b, err := NewBuilder(name, header)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if err := b.Add(row); err != nil {
			return nil, err
		}
	}
	return b.Table(), nil
}

// FromFile reports whether the table was read from a file, and not given as cells.
func (t *Table) FromFile() bool { return t.Origin.Format != "" }

// Len is the number of data rows, total rows included.
func (t *Table) Len() int { return t.rows }

// Body lists the rows that are not totals or subtotals, ascending. Callers must not change it.
func (t *Table) Body() []int32 { return t.body }

// Totals lists the total and subtotal rows, ascending. Callers must not change it.
func (t *Table) Totals() []int32 { return t.totals }

// IsTotal reports whether a row is a total or subtotal of other rows.
func (t *Table) IsTotal(row int) bool {
	_, found := slices.BinarySearch(t.totals, int32(row))
	return found
}

// Index finds the column with exactly this name.
func (t *Table) Index(name string) (int, bool) {
	i, ok := t.index[name]
	return i, ok
}

func collapseSpaces(s string) string { return strings.Join(strings.Fields(s), " ") }
