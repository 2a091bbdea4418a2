package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
)

// maxRowBytes bounds the text that is held while the end of a row is sought.
const maxRowBytes = 64 << 20

// rowStream cuts delimited text into chunks of whole rows, which can be split apart from each other.
type rowStream struct {
	splitter
	r       io.Reader
	pending []byte // read, and in no chunk yet
	line    int    // the number of pending's first line
	read    int64
	ended   bool
	oldMac  bool // lines end in a carriage return alone
}

// fill reads until text has size bytes or the stream ends.
func (s *rowStream) fill(text []byte, size int) ([]byte, error) {
	for start := len(text); !s.ended && len(text) < size; start = len(text) {
		// Growing by steps keeps a small file's buffer small.
		text = slices.Grow(text, min(size-start, max(3*start, 16<<10)))
		n, err := s.r.Read(text[start:min(cap(text), size)])
		text, s.read = text[:start+n], s.read+int64(n)
		if s.oldMac {
			returnsToFeeds(text[start:])
		}
		if s.ended = errors.Is(err, io.EOF); err != nil && !s.ended {
			return nil, err
		}
	}
	return text, nil
}

// detectOldMac looks at the text that is pending. A line feed may still occur within a cell, or at the very end.
func (s *rowStream) detectOldMac() {
	text := s.pending
	if lone := bytes.Count(text, []byte("\r")) - bytes.Count(text, []byte("\r\n")); lone > lineFeeds(text) {
		first := bytes.IndexAny(text, "\r\n")
		inQuotes := bytes.Count(text[:first], []byte(`"`))%2 == 1
		if s.oldMac = text[first] == '\r' && !inQuotes && !bytes.HasPrefix(bytes.TrimLeft(text[first:], "\r"), []byte("\n")); s.oldMac {
			returnsToFeeds(text)
		}
	}
}

func returnsToFeeds(text []byte) {
	for i, c := range text {
		if c == '\r' {
			text[i] = '\n'
		}
	}
}

func (s *rowStream) exhausted() bool { return s.ended && len(s.pending) == 0 }

// next appends to buffer about size bytes of whole rows, and returns the number of their first line.
func (s *rowStream) next(buffer []byte, size int) (chunk []byte, line int, err error) {
	chunk, line = append(buffer, s.pending...), s.line
	for ; ; size = 2 * len(chunk) {
		if chunk, err = s.fill(chunk, size); err != nil {
			return nil, 0, err
		}
		length, inQuote := len(chunk), false
		if !s.ended {
			length, inQuote = s.wholeRows(chunk)
		}
		switch limit := max(maxRowBytes, min(2*s.limits.CellBytes, 1<<29)); {
		case length > 0 || s.ended:
			s.pending = append(s.pending[:0], chunk[length:]...)
			s.line += lineFeeds(chunk[:length])
			return chunk[:length], line, nil
		case int64(len(chunk)) <= limit:
		case inQuote:
			return nil, 0, fmt.Errorf("line %d: %w", line, errOpenQuote)
		default:
			return nil, 0, fmt.Errorf("line %d: %w", line, pastSize("a row's size", limit))
		}
	}
}

// unread puts back the end of the latest chunk.
func (s *rowStream) unread(rows []byte) {
	s.pending, s.line = slices.Concat(rows, s.pending), s.line-lineFeeds(rows)
}
