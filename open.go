package tabask

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tabask/tabask/internal/source"
)

// Limits bound what a file may hold: Bytes, UnpackedBytes, MarkupBytes, MarkdownBytes, Columns,
// Cells, CellBytes, Nesting and MergedCells. A zero field has its value in [DefaultLimits].
type Limits = source.Limits

// DefaultLimits are set well above real use. A server may want lower ones.
func DefaultLimits() Limits { return source.DefaultLimits() }

// ErrLimit is wrapped by every refusal of a file that is past one of the [Limits].
var ErrLimit = source.ErrLimit

// ReadOptions change how a file is read. The zero value has the defaults.
type ReadOptions struct {
	Settings
	// Format overrides the file's extension and contents: csv, tsv, xlsx, parquet, json, jsonl, html or markdown.
	Format string
	// Sheet picks one of a file's sheets or tables, by its name or by its number from 1.
	Sheet string
	// Encoding is that of text with no byte-order mark, such as "windows-1252". The default is UTF-8.
	Encoding string
	// Delimiter separates the cells of CSV: one ASCII character, or "tab". By default it is detected.
	Delimiter string
	Limits    Limits
	// Progress, if set, hears how much has been read, from one goroutine at a time.
	// The total is -1 when it is unknown, and done then counts bytes.
	Progress func(done, total int64)
}

// Open reads a file with the default options.
func Open(path string) (*Table, error) { return ReadOptions{}.Open(path) }

// Read reads a table from r with the default options.
func Read(r io.Reader, name string) (*Table, error) { return ReadOptions{}.Read(r, name) }

// Open reads a CSV, TSV, XLSX, Parquet, JSON, JSON Lines, HTML or Markdown file, which may be
// gzipped. The table is named after the file. It opens no database: see [DatabaseOptions.Connect].
func (o ReadOptions) Open(path string) (*Table, error) {
	if IsDatabase(path) {
		return nil, errors.New("a URL or an SQLite database can't be read as a file of rows")
	}
	options, err := o.sourceOptions()
	if err != nil {
		return nil, err
	}
	return wrap(options.Open(path))
}

// Read reads from r what Open reads from a file. The name is a file name, with or without its extension.
func (o ReadOptions) Read(r io.Reader, name string) (*Table, error) {
	options, err := o.sourceOptions()
	if err != nil {
		return nil, err
	}
	return wrap(options.Read(r, name))
}

func (o ReadOptions) sourceOptions() (options source.Options, err error) {
	options = source.Options{Format: o.Format, Sheet: o.Sheet, Encoding: o.Encoding, Limits: o.Limits, Progress: o.Progress}
	if options.Delimiter, err = parseDelimiter(o.Delimiter); err != nil {
		return options, err
	}
	options.Settings, err = o.internal()
	return options, err
}

func parseDelimiter(name string) (byte, error) {
	switch {
	case name == "":
		return 0, nil
	case name == `\t` || strings.EqualFold(name, "tab"):
		return '\t', nil
	case len(name) == 1 && name[0] < 0x80 && !strings.ContainsAny(name, "\"\r\n\x00"):
		return name[0], nil
	}
	return 0, fmt.Errorf("%q can't be a delimiter: give one ASCII character other than a quote or line end, or \"tab\"", name)
}
