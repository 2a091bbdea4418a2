package source

import "github.com/tabask/tabask/internal/table"

// Options change how a file is read. The zero value has the defaults.
type Options struct {
	table.Settings
	// Progress, if set, hears how many bytes have been read. It is called from one goroutine at a time.
	Progress func(done, total int64)
}
