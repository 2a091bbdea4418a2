package dataset

import (
	"sync"

	"github.com/tabask/tabask/internal/source"
	"github.com/tabask/tabask/internal/table"
)

// Tables opens the tables of examples, reading each file once. It is safe for
// concurrent use.
type Tables struct {
	mu     sync.Mutex
	byPath map[string]func() (*table.Table, error)
}

// NewTables returns a Tables that has read nothing yet.
func NewTables() *Tables {
	return &Tables{byPath: map[string]func() (*table.Table, error){}}
}

// Open returns the table that e asks about. An error names e's file and line.
func (t *Tables) Open(e Example) (*table.Table, error) {
	t.mu.Lock()
	open, ok := t.byPath[e.Table]
	if !ok {
		open = sync.OnceValues(e.readTable)
		t.byPath[e.Table] = open
	}
	t.mu.Unlock()

	opened, err := open()
	if err != nil {
		return nil, e.Locate(err)
	}
	return opened, nil
}

func (e Example) readTable() (*table.Table, error) {
	if !e.Wiki {
		return source.Open(e.Table)
	}
	header, rows, err := ReadWikiTable(e.Table)
	if err != nil {
		return nil, err
	}
	return table.New(WikiTableName, header, rows)
}
