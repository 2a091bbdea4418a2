package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/dustin/go-humanize"
)

// ErrLimit is wrapped by every refusal of a file that is past one of the [Limits].
var ErrLimit = errors.New("past the limit")

// Limits bound what a file may hold. A zero field has its value in [DefaultLimits].
type Limits struct {
	// Bytes is the size of the file or stream.
	Bytes int64
	// UnpackedBytes is the size of what is inside gzip, XLSX and Parquet.
	UnpackedBytes int64
	// MarkupBytes is the size of what is parsed whole: HTML, one JSON value, or a workbook's styles.
	// The tree of an HTML table takes about 25 times as much memory.
	MarkupBytes int64
	// MarkdownBytes is the size of Markdown, whose tree takes about 75 times as much.
	MarkdownBytes int64
	// Columns is the width of the table.
	Columns int64
	// Cells is rows times columns. Blanks count, since a sparse file can imply very many.
	Cells int64
	// CellBytes is the size of one cell.
	CellBytes int64
	// Nesting is the depth of objects and lists in a JSON or Parquet record.
	Nesting int64
	// MergedCells is the number of cells that all the merges of a file cover.
	MergedCells int64
}

// DefaultLimits are set well above real use: ten million rows of a dozen columns are about 1 GiB.
func DefaultLimits() Limits { return Limits{}.orDefaults() }

func (l Limits) orDefaults() Limits {
	return Limits{
		Bytes:         cmp.Or(l.Bytes, 8<<30),
		UnpackedBytes: cmp.Or(l.UnpackedBytes, 8<<30),
		MarkupBytes:   cmp.Or(l.MarkupBytes, 128<<20),
		MarkdownBytes: cmp.Or(l.MarkdownBytes, 32<<20),
		Columns:       cmp.Or(l.Columns, 16_384), // as wide as a sheet can be
		Cells:         cmp.Or(l.Cells, 1_000_000_000),
		CellBytes:     cmp.Or(l.CellBytes, 1<<20),
		Nesting:       cmp.Or(l.Nesting, 64),
		MergedCells:   cmp.Or(l.MergedCells, 10_000_000),
	}
}

func pastSize(what string, limit int64) error {
	return fmt.Errorf("%s is %w of %s", what, ErrLimit, humanize.IBytes(uint64(limit)))
}

func pastCount(what string, limit int64) error {
	return fmt.Errorf("the number of %s is %w of %s", what, ErrLimit, humanize.Comma(limit))
}

func (l Limits) pastBytes() error    { return pastSize("the file's size", l.Bytes) }
func (l Limits) pastUnpacked() error { return pastSize("the unpacked size", l.UnpackedBytes) }
func (l Limits) pastCell() error     { return pastSize("a cell's size", l.CellBytes) }
func (l Limits) pastNesting() error  { return pastCount("levels of nesting", l.Nesting) }

// checkShape refuses a table with too many columns or cells.
func (l Limits) checkShape(rows, columns int64) error {
	switch {
	case columns > l.Columns:
		return pastCount("columns", l.Columns)
	case rows > l.Cells/max(columns, 1):
		return pastCount("cells", l.Cells)
	}
	return nil
}

// checkCells refuses a row that has a cell that is too large.
func (l Limits) checkCells(row []string) error {
	for _, cell := range row {
		if int64(len(cell)) > l.CellBytes {
			return l.pastCell()
		}
	}
	return nil
}

// boundedReader fails, where an io.LimitedReader would pass a part off as the whole.
type boundedReader struct {
	r    io.Reader
	left int64
	past error
}

func (b *boundedReader) Read(p []byte) (int, error) {
	n, err := b.r.Read(p)
	if b.left -= int64(n); b.left < 0 {
		return 0, b.past
	}
	return n, err
}
