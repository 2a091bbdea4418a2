package source

import "github.com/tabask/tabask/internal/table"

// headRows is how many of a file's first rows are looked at to find its header.
const headRows = 50

// begin finds the header among a file's first rows, and starts a table.
// The caller adds every row from head[first] on.
func begin(name string, head [][]string, settings table.Settings) (b *table.Builder, first int, err error) {
	if len(head) == 0 {
		return nil, 0, ErrEmpty
	}
	if b, err = table.NewBuilder(name, head[0]); err == nil {
		b.Settings = settings
	}
	return b, 1, err
}
