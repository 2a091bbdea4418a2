package tabask

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/vectors"
)

// Table is a table in memory, which never changes, or one in a database, whose rows may. It is safe for concurrent use.
type Table struct {
	// data has all the rows, or a sample of a database's.
	data  *table.Table
	store store
	// linker serves the model that was last asked about the table.
	linker atomic.Pointer[link.Linker]
	// course is what was made of the lessons that were last used with the table.
	course atomic.Pointer[cachedCourse]
}

func (t *Table) linkerFor(known *vectors.Table) *link.Linker {
	linker, catalog := t.linker.Load(), t.store.Catalog()
	if linker == nil || linker.Known != known || linker.Catalog != catalog {
		linker = link.New(catalog, known)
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
	return &Table{data: data, store: memoryStore{data, sync.OnceValue(func() *link.Index { return link.NewIndex(data) })}}, nil
}

// Name is what the table is called.
func (t *Table) Name() string { return t.data.Name }

// Len is the number of rows, without the header. For a database, it is as they were last counted.
func (t *Table) Len() int { return t.store.Len() }

// InDatabase reports whether the rows stay in a database.
func (t *Table) InDatabase() bool {
	_, inMemory := t.store.(memoryStore)
	return !inMemory
}

// Close ends a database's connection. It does nothing to a table in memory.
func (t *Table) Close() error { return t.store.Close() }

// Columns lists the names of the columns.
func (t *Table) Columns() []string {
	names := make([]string, len(t.data.Columns))
	for i, c := range t.data.Columns {
		names[i] = c.Name
	}
	return names
}

// Row gives the cells of a row in memory, counted from 0, as the file spells them. For a database it is nil: see [Table.Rows].
func (t *Table) Row(row int) []string {
	if t.InDatabase() {
		return nil
	}
	return cellsOf(t.data, row)
}

// Rows gives up to count rows, from a place that is counted from 0. In a database that takes
// [DatabaseOptions.OrderBy], or else it fails with [ErrUnordered].
func (t *Table) Rows(ctx context.Context, from, count int) ([][]string, error) {
	if from < 0 || count < 0 {
		return nil, errors.New("neither a row's place nor a count of rows can be negative")
	}
	return t.store.Rows(ctx, from, count)
}
