package source

import (
	"bytes"
	"fmt"
)

// checkQuotes makes the text safe for a lenient csv.Reader, which takes 5" as data but
// would also let an unclosed quote swallow the rows below it. An unclosed quote is an error.
// A cell that merely starts with a quoted word, as in `"Help!" (live)`, is given proper quotes.
func checkQuotes(data []byte, delimiter byte) ([]byte, error) {
	var repaired []byte
	copied := 0
	for at := 0; ; {
		found := bytes.IndexByte(data[at:], '"')
		if found < 0 {
			break
		}
		open := at + found
		if at = open + 1; open > 0 && data[open-1] != delimiter && data[open-1] != '\n' {
			continue
		}
		at = afterClosingQuote(data, open)
		if at >= 0 && cellEnd(data, at, delimiter) == at {
			continue
		}
		end := cellEnd(data, open, delimiter)
		switch {
		case at >= 0 && len(bytes.TrimSpace(data[at:cellEnd(data, at, delimiter)])) == 0: // spaces after the quote
			repaired = append(repaired, data[copied:at]...)
			end = cellEnd(data, at, delimiter)
		case at >= 0 && at <= end:
			repaired = append(append(repaired, data[copied:open]...), '"')
			repaired = append(append(repaired, bytes.ReplaceAll(data[open:end], []byte(`"`), []byte(`""`))...), '"')
		default:
			line := 1 + bytes.Count(data[:open], []byte("\n"))
			return nil, fmt.Errorf("line %d: a quote opens a cell but does not close it", line)
		}
		at, copied = end, end
	}
	if repaired == nil {
		return data, nil
	}
	return append(repaired, data[copied:]...), nil
}

// afterClosingQuote finds the place just past the first quote after open that is not doubled, or -1.
func afterClosingQuote(data []byte, open int) int {
	for at := open + 1; ; at++ {
		found := bytes.IndexByte(data[at:], '"')
		if found < 0 {
			return -1
		}
		if at += found + 1; at == len(data) || data[at] != '"' {
			return at
		}
	}
}

// cellEnd finds the next delimiter or line ending, whatever the quotes.
func cellEnd(data []byte, at int, delimiter byte) int {
	for ; at < len(data); at++ {
		c := data[at]
		if c == delimiter || c == '\n' || c == '\r' && (at+1 == len(data) || data[at+1] == '\n') {
			break
		}
	}
	return at
}
