package source

import "github.com/tabask/tabask/internal/table"

// Options change how a file is read. The zero value has the defaults.
type Options struct {
	table.Settings
	// Format overrides the file's extension and contents. It is one of the names in [Formats].
	Format string
	// Sheet picks one of a file's sheets or tables, by its name or by its number from 1.
	Sheet string
	// Encoding names the encoding of text that has no byte-order mark. The default is UTF-8.
	Encoding string
	// Delimiter separates the cells of delimited text. Zero chooses among comma, tab, semicolon and bar.
	Delimiter byte
	Limits    Limits
	// Progress, if set, hears how many bytes have been read. It is called from one goroutine at a time.
	Progress func(done, total int64)
}
