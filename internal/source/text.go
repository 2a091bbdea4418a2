package source

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode gives the text as UTF-8 with no byte-order mark. A mark overrides the named encoding.
func (o Options) decode(r io.Reader) (io.Reader, error) {
	encoding, err := htmlindex.Get(cmp.Or(o.Encoding, "utf-8"))
	if err != nil {
		return nil, fmt.Errorf("unknown --encoding %q: use a name such as windows-1252, latin1, utf-16le or shift_jis", o.Encoding)
	}
	var decoder transform.Transformer = encoding.NewDecoder()
	if encoding == unicode.UTF8 {
		decoder = transform.Nop // UTF-8's decoder would hide invalid bytes, which are to be an error
	}
	return transform.NewReader(r, unicode.BOMOverride(decoder)), nil
}

// readMarkup reads the whole of a document, as valid UTF-8.
func (o Options) readMarkup(in *input, limit int64) ([]byte, error) {
	past := pastSize("the document's size", limit)
	if in.size > limit {
		return nil, past
	}
	r, err := o.decode(&boundedReader{in, limit, past})
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, ErrEmpty
	}
	return text, checkText(text, 1)
}
