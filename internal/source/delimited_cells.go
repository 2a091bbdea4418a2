package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"unicode/utf8"

	"github.com/tabask/tabask/internal/table"
)

var errOpenQuote = errors.New("a quote opens a cell but does not close it")

// splitter finds the cells of delimited text. It reads what encoding/csv reads, but makes no strings.
// It is lenient where the meaning is plain: 5" is text, as is a cell that merely starts with a quoted
// word, such as `"Help!" (live)`. A quote that would swallow the rows below it is an error.
type splitter struct {
	delimiter byte
	limits    Limits
}

// row adds to b the cells of the row that starts at text[at], and returns where the next row starts.
// An empty line has no cells. text is the start of b.Text.
func (s *splitter) row(b *table.Batch, text []byte, at int) (next int, err error) {
	if end := afterEmptyLine(text, at); end > at {
		return end, nil
	}
	cells, first, start := b.Cells, len(b.Cells), at
	for {
		var end int
		if at < len(text) && text[at] == '"' {
			var closed int
			if closed, end = s.quoted(text, at); end < 0 {
				return at, errOpenQuote
			}
			cells = append(cells, unquote(b, text, at, closed, end))
		} else {
			end = s.cellEnd(text, at)
			cells = append(cells, table.Span{Start: uint32(at), End: uint32(withoutReturn(text, at, end))})
		}
		if int64(len(cells)-first) > s.limits.Columns {
			return start, s.limits.checkShape(1, int64(len(cells)-first))
		}
		if at = end + 1; end == len(text) || text[end] == '\n' {
			break
		}
	}
	b.Cells = cells
	if int64(at-start) > s.limits.CellBytes {
		for _, cell := range cells[first:] {
			if int64(cell.End-cell.Start) > s.limits.CellBytes {
				return start, s.limits.pastCell()
			}
		}
	}
	return min(at, len(text)), nil
}

// afterEmptyLine is where the next line starts if the line at text[at] is empty, and otherwise at.
func afterEmptyLine(text []byte, at int) int {
	switch {
	case text[at] == '\n', text[at] == '\r' && at+1 == len(text):
		return at + 1
	case text[at] == '\r' && text[at+1] == '\n':
		return at + 2
	}
	return at
}

// withoutReturn is the end of a cell, less the carriage return of a line ending.
func withoutReturn(text []byte, start, end int) int {
	if end > start && text[end-1] == '\r' && (end == len(text) || text[end] == '\n') {
		return end - 1
	}
	return end
}

// cellEnd finds the next delimiter or line feed, whatever the quotes. It tests eight bytes at a time.
func (s *splitter) cellEnd(text []byte, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for delimiters := ones * uint64(s.delimiter); at+8 <= len(text); at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		a, b := word^delimiters, word^(ones*'\n')
		if zeros := ((a-ones)&^a | (b-ones)&^b) & highs; zeros != 0 {
			return at + bits.TrailingZeros64(zeros)/8
		}
	}
	for at < len(text) && text[at] != s.delimiter && text[at] != '\n' {
		at++
	}
	return at
}

// quoted reads a cell that starts with a quote. closed is just past the closing quote; it is 0 if the
// quotes are part of the text, and -1 if the text ends first. end is -1 if the cell cannot be read.
func (s *splitter) quoted(text []byte, open int) (closed, end int) {
	for closed = open + 1; ; closed++ {
		found := bytes.IndexByte(text[closed:], '"')
		if found < 0 {
			return -1, -1
		}
		if closed += found + 1; closed == len(text) || text[closed] != '"' {
			break
		}
	}
	switch end = s.cellEnd(text, closed); {
	case end == closed || len(bytes.TrimSpace(text[closed:end])) == 0:
		return closed, end
	case s.cellEnd(text, open) == end:
		return 0, end
	}
	return closed, -1
}

// unquote gives the span of a cell that quoted has read. If the cell has doubled quotes or
// CRLF in it, its plain form is written at the end of the batch's text.
func unquote(b *table.Batch, text []byte, open, closed, end int) table.Span {
	if closed == 0 {
		return table.Span{Start: uint32(open), End: uint32(withoutReturn(text, open, end))}
	}
	inner := text[open+1 : closed-1]
	if bytes.IndexByte(inner, '"') < 0 && bytes.IndexByte(inner, '\r') < 0 {
		return table.Span{Start: uint32(open + 1), End: uint32(closed - 1)}
	}
	plain, start := b.Text, len(b.Text)
	for i := 0; i < len(inner); i++ {
		if inner[i] == '"' || inner[i] == '\r' && i+1 < len(inner) && inner[i+1] == '\n' {
			i++
		}
		plain = append(plain, inner[i])
	}
	b.Text = plain
	return table.Span{Start: uint32(start), End: uint32(len(plain))}
}

// wholeRows is the length of the rows of text that are sure to be complete, whatever follows.
// inQuote reports that the next row has a quote that is still open.
func (s *splitter) wholeRows(text []byte) (length int, inQuote bool) {
	text = text[:bytes.LastIndexByte(text, '\n')+1]
	for at := 0; ; {
		found := bytes.IndexByte(text[at:], '"')
		if found < 0 {
			return len(text), false
		}
		open := at + found
		if feed := bytes.LastIndexByte(text[at:open], '\n'); feed >= 0 {
			length = at + feed + 1
		}
		if at = open + 1; open > 0 && text[open-1] != s.delimiter && text[open-1] != '\n' {
			continue
		}
		closed, end := s.quoted(text, open)
		if closed < 0 {
			return length, true
		}
		if at = end; end < 0 { // row will report it
			return len(text), false
		}
	}
}

// checkText refuses what is not UTF-8 text. line is the number of its first line.
func checkText(text []byte, line int) error {
	if bytes.IndexByte(text, 0) >= 0 {
		return ErrBinary
	}
	if utf8.Valid(text) {
		return nil
	}
	for content := range bytes.Lines(text) {
		if !utf8.Valid(content) {
			break
		}
		line++
	}
	return fmt.Errorf("line %d: %w", line, ErrEncoding)
}

func lineFeeds(text []byte) int { return bytes.Count(text, []byte("\n")) }
