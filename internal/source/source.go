// Package source reads tables from files: delimited text, XLSX, Parquet, JSON, HTML and Markdown.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/tabask/tabask/internal/table"
)

// Reasons why a file holds no table. They come wrapped with the file's name.
var (
	ErrEmpty    = errors.New("the file is empty")
	ErrBinary   = errors.New("this is a binary file in no format that can be read; if it is UTF-16 text, give --encoding utf-16le")
	ErrEncoding = errors.New("the text is not UTF-8; name its encoding, as in --encoding windows-1252, or save it as UTF-8")
	ErrFolder   = errors.New("this is a folder, not a file")
)

// Open reads a file with the default options.
func Open(path string) (*table.Table, error) { return Options{}.Open(path) }

// Open reads a file. The table is named after it, without the extension.
func (o Options) Open(path string) (*table.Table, error) {
	t, err := o.open(path)
	return t, located(path, err)
}

// Read reads a table from r. name is a file name, and may lack an extension.
func (o Options) Read(r io.Reader, name string) (*table.Table, error) {
	t, err := o.read(r, -1, name)
	return t, located(name, err)
}

func located(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (o Options) open(path string) (*table.Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, ErrFolder
	case info.Mode().IsRegular():
		return o.read(file, info.Size(), path)
	}
	return o.read(file, -1, path)
}

func (o Options) read(r io.Reader, size int64, path string) (*table.Table, error) {
	o.Limits = o.Limits.orDefaults()
	in, err := o.unpack(r, size, path)
	if err != nil {
		return nil, err
	}
	if in.format, err = o.detect(in); err != nil {
		return nil, err
	}
	switch in.format {
	case formatXLSX:
		return o.readXLSX(in)
	case formatJSON, formatJSONLines:
		return o.readJSON(in)
	case formatHTML:
		return o.readHTML(in)
	case formatMarkdown:
		return o.readMarkdown(in)
	}
	if err := o.checkNoSheet(); err != nil {
		return nil, err
	}
	if in.format == formatParquet {
		return o.readParquet(in)
	}
	text, err := o.decode(in)
	if err != nil {
		return nil, err
	}
	return readDelimited(text, in.size, in.name, in.extension, o)
}

// checkNoSheet is for a file that is one table: answering from it would ignore what the user chose.
func (o Options) checkNoSheet() error {
	if o.Sheet == "" || o.Sheet == "1" {
		return nil
	}
	return fmt.Errorf("--sheet %q can't be found: the file is a single table", o.Sheet)
}
