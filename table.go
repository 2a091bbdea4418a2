package tabask

import (
	"sync"
	"sync/atomic"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/vectors"
)

// Table is a table in memory. It never changes.
type Table struct {
	data  *table.Table
	index func() *link.Index
	// linker serves the model that was last asked about the table.
	linker atomic.Pointer[link.Linker]
	// course is what was made of the lessons that were last used with the table.
	course atomic.Pointer[cachedCourse]
}

func (t *Table) linkerFor(known *vectors.Table) *link.Linker {
	linker := t.linker.Load()
	if linker == nil || linker.Known != known {
		linker = link.New(t.index(), known)
		t.linker.Store(linker)
	}
	return linker
}

// NewTable makes a table of cells as a file would spell them. Questions may use the name for the rows.
func NewTable(name string, header []string, rows [][]string) (*Table, error) {
	return wrap(table.New(name, header, rows))
}

func wrap(data *table.Table, err error) (*Table, error) {
	if err != nil {
		return nil, err
	}
	return &Table{data: data, index: sync.OnceValue(func() *link.Index { return link.NewIndex(data) })}, nil
}

// Name is what the table is called.
func (t *Table) Name() string { return t.data.Name }

// Len is the number of rows, without the header.
func (t *Table) Len() int { return t.data.Len() }

// Columns lists the names of the columns.
func (t *Table) Columns() []string {
	names := make([]string, len(t.data.Columns))
	for i, c := range t.data.Columns {
		names[i] = c.Name
	}
	return names
}

// Row gives the cells of a row, counted from 0, as the file spells them.
func (t *Table) Row(row int) []string {
	cells := make([]string, len(t.data.Columns))
	for i, c := range t.data.Columns {
		cells[i] = c.Text(c.Codes[row])
	}
	return cells
}
