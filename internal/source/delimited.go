package source

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tabask/tabask/internal/table"
)

func newReader(data []byte, delimiter byte) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.ReuseRecord = rune(delimiter), -1, true, true
	return r
}

func readDelimited(data []byte, name string, delimiter byte) (*table.Table, error) {
	data, err := checkQuotes(data, delimiter)
	if err != nil {
		return nil, err
	}
	r := newReader(data, delimiter)
	header, err := r.Read()
	if err != nil {
		return nil, err
	}
	width := len(header)
	b, err := table.NewBuilder(name, header)
	if err != nil {
		return nil, err
	}
	previous := lastLine(r, header)
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			return b.Table(), nil
		}
		if err != nil {
			return nil, err
		}
		if row = trimSpareCells(row, width); len(row) > width {
			line, _ := r.FieldPos(0)
			return nil, fmt.Errorf("line %d has %d cells, but the header has %d; put quotes around a cell that contains %q", line, len(row), width, delimiter)
		}
		if width == 1 {
			// The reader skips empty lines, but between the rows of a single column they are blank cells.
			for line, _ := r.FieldPos(0); previous+1 < line; previous++ {
				if err := b.Add(nil); err != nil {
					return nil, err
				}
			}
			previous = lastLine(r, row)
		}
		if err := b.Add(row); err != nil {
			return nil, err
		}
	}
}

// lastLine is the line on which the first cell of the row just read ends.
func lastLine(r *csv.Reader, row []string) int {
	line, _ := r.FieldPos(0)
	return line + strings.Count(row[0], "\n")
}

// trimSpareCells drops the empty cells past the header's width that a trailing delimiter makes.
func trimSpareCells(row []string, width int) []string {
	for len(row) > width && strings.TrimSpace(row[len(row)-1]) == "" {
		row = row[:len(row)-1]
	}
	return row
}

// chooseDelimiter picks the delimiter that splits the header and gives most of the first
// rows the header's width. The extension only breaks ties: many a ".csv" has semicolons.
func chooseDelimiter(data []byte, extension string) byte {
	candidates := []byte(",\t;|")
	if strings.EqualFold(extension, ".tsv") || strings.EqualFold(extension, ".tab") {
		candidates = []byte("\t,;|")
	}
	best, bestFit, bestWidth := candidates[0], 0.0, 1
	for _, delimiter := range candidates {
		width, fit := tryDelimiter(data, delimiter)
		if width > 1 && (fit > bestFit || fit == bestFit && width > bestWidth && best != '\t') {
			best, bestFit, bestWidth = delimiter, fit, width
		}
	}
	return best
}

// tryDelimiter returns the header's width, and the share of the first rows that have it.
func tryDelimiter(data []byte, delimiter byte) (width int, fit float64) {
	const sampleRows, sampleBytes = 100, 1 << 20
	r := newReader(data[:min(len(data), sampleBytes)], delimiter)
	rows, fitting := 0, 0
	for ; rows < sampleRows; rows++ {
		row, err := r.Read()
		if err != nil {
			break
		}
		if rows == 0 {
			width = len(row)
		}
		if len(trimSpareCells(row, width)) == width {
			fitting++
		}
	}
	return width, float64(fitting) / float64(max(rows, 1))
}
