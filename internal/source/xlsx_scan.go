package source

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// xmlScanner steps through the elements of one of a workbook's files. The first error stops it.
type xmlScanner struct {
	io.Closer
	element xml.StartElement
	err     error

	limits  Limits
	decoder *xml.Decoder
	// input is renewed for each token, so that a huge one is refused before it is in memory.
	input  boundedReader
	depth  int
	buffer []byte
}

func (w *workbook) scan(name string, progress func(done, total int64)) (*xmlScanner, error) {
	r, size, err := w.open(name)
	if err != nil {
		return nil, err
	}
	x := &xmlScanner{Closer: r, limits: w.limits}
	x.input = boundedReader{r: reporting(r, size, progress), past: w.limits.pastCell()}
	x.decoder = xml.NewDecoder(&x.input)
	return x, nil
}

// token is nil at the end. Raw tokens are much faster, and the archive's checksum finds damage.
func (x *xmlScanner) token() xml.Token {
	const longestEscape, readAhead = len("&#x10FFFF;"), 1 << 16
	if x.err != nil {
		return nil
	}
	x.input.left = min(x.limits.CellBytes, 1<<40)*int64(longestEscape) + readAhead
	token, err := x.decoder.RawToken()
	switch token.(type) {
	case xml.StartElement:
		x.depth++
	case xml.EndElement:
		x.depth--
	}
	if errors.Is(err, io.EOF) {
		if x.depth == 0 {
			return nil
		}
		err = io.ErrUnexpectedEOF
	}
	x.err = damaged("workbook", err)
	return token
}

// next moves to the next element, at any depth.
func (x *xmlScanner) next() bool { return x.nextWithin("") }

// nextWithin moves to the next element before the end of the named one.
func (x *xmlScanner) nextWithin(parent string) bool {
	for {
		switch token := x.token().(type) {
		case nil:
			return false
		case xml.StartElement:
			x.element = token
			return true
		case xml.EndElement:
			if token.Name.Local == parent {
				return false
			}
		}
	}
}

func (x *xmlScanner) attribute(name string) string {
	for _, a := range x.element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// text reads to the end of an element that holds only text.
func (x *xmlScanner) text() string {
	x.buffer = x.buffer[:0]
	x.appendText()
	return string(x.buffer)
}

func (x *xmlScanner) appendText() {
	for {
		switch token := x.token().(type) {
		case nil, xml.EndElement:
			return
		case xml.CharData:
			x.buffer = append(x.buffer, token...)
			if int64(len(x.buffer)) > x.limits.CellBytes {
				x.err = x.limits.pastCell()
			}
		}
	}
}

// richText joins the runs of a string, without their phonetic guides.
func (x *xmlScanner) richText(parent string) string {
	x.buffer = x.buffer[:0]
	for x.nextWithin(parent) {
		switch x.element.Name.Local {
		case "t":
			x.appendText()
		case "rPh":
			for x.nextWithin("rPh") {
				continue
			}
		}
	}
	return unescapeCharacters(string(x.buffer))
}

var escapedCharacter = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescapeCharacters reads "_x000D_", which is how a workbook writes what XML can't hold.
func unescapeCharacters(s string) string {
	if !strings.Contains(s, "_x") {
		return s
	}
	return escapedCharacter.ReplaceAllStringFunc(s, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}
