package source

import (
	"errors"
	"io"
)

// nanBlanker turns the bare NaN that Python's json module writes for a missing number into an empty string.
type nanBlanker struct {
	r                 io.Reader
	inString, escaped bool
	// matched counts the letters of a NaN so far.
	matched int
	// err is kept, since json.Decoder may read on after one.
	err error
}

func (b *nanBlanker) Read(p []byte) (int, error) {
	const nan, blank = "NaN", `"" `
	if b.err != nil {
		return 0, b.err
	}
	var n int
	n, b.err = b.r.Read(p)
	for i, c := range p[:n] {
		switch {
		case b.inString:
			b.inString, b.escaped = b.escaped || c != '"', !b.escaped && c == '\\'
		case c == nan[b.matched]:
			p[i], b.matched = blank[b.matched], (b.matched+1)%len(nan)
		case b.matched > 0:
			b.err = errors.New("a word that starts with N has no quotes; a missing value is null")
			return i, b.err
		default:
			b.inString = c == '"'
		}
	}
	return n, b.err
}
