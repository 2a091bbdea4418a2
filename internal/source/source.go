// Package source reads tables from CSV and TSV files.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tabask/tabask/internal/table"
)

// Reasons why a file holds no table. They come wrapped with the file's name.
var (
	ErrEmpty    = errors.New("the file is empty")
	ErrBinary   = errors.New("this is a binary file, not CSV or TSV text")
	ErrEncoding = errors.New("the text is not UTF-8; save the file as UTF-8")
	ErrFolder   = errors.New("this is a folder, not a CSV or TSV file")
)

// Open reads a file with the default options.
func Open(path string) (*table.Table, error) { return Options{}.Open(path) }

// Read reads a table from r with the default options.
func Read(r io.Reader, name string) (*table.Table, error) { return Options{}.Read(r, name) }

// Open reads a file. The table is named after it, without the extension.
func (o Options) Open(path string) (*table.Table, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		return o.parse(data, path)
	}
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
		err = ErrFolder
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

// Read reads a table from r. name is a file name, and may lack an extension.
func (o Options) Read(r io.Reader, name string) (*table.Table, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return o.parse(data, name)
}

func (o Options) parse(data []byte, path string) (*table.Table, error) {
	data, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	extension := filepath.Ext(path)
	name := strings.TrimSuffix(filepath.Base(path), extension)
	t, err := readDelimited(data, name, chooseDelimiter(data, extension))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// decode returns UTF-8 text with no byte-order mark, whose lines end in a line feed.
func decode(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch {
	case err != nil:
		return nil, ErrEncoding
	case isBinary(data):
		return nil, ErrBinary
	case !utf8.Valid(data):
		return nil, fmt.Errorf("line %d: %w", firstInvalidLine(data), ErrEncoding)
	case len(bytes.TrimSpace(data)) == 0:
		return nil, ErrEmpty
	case bytes.IndexByte(data, '\n') < 0:
		return bytes.ReplaceAll(data, []byte("\r"), []byte("\n")), nil // as old Mac programs write
	}
	return data, nil
}

// isBinary looks for a zero byte anywhere, or for many control characters at the start.
func isBinary(data []byte) bool {
	head := data[:min(len(data), 1024)]
	controls := 0
	for _, c := range head {
		if c < ' ' && (c < '\t' || c > '\r') {
			controls++
		}
	}
	return controls*20 > len(head) || bytes.IndexByte(data, 0) >= 0 || bytes.HasPrefix(data, []byte("%PDF-"))
}

func firstInvalidLine(data []byte) int {
	number := 1
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			break
		}
		number++
	}
	return number
}
