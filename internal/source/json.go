package source

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/parquet-go/jsonlite"

	"github.com/tabask/tabask/internal/table"
)

var errNoRecords = errors.New(`the JSON holds no list of records, such as [{"name": "Ann"}, {"name": "Bo"}]; from pandas, write it with orient="records"`)

// readJSON reads a list of records, records one after another, or an object that wraps a list.
func (o Options) readJSON(in *input) (*table.Table, error) {
	text, err := o.decode(in.reporting(o.Progress))
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(text, headBytes)
	head, err := buffered.Peek(headBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	inList, isList := bytes.CutPrefix(bytes.TrimSpace(head), []byte("["))
	stream := newJSONStream(&nanBlanker{r: buffered}, o.Limits)
	records := newRecords(o)
	origin := table.Origin{Format: "JSON"}

	// A list of objects may be huge, so it is streamed. What anything else is shows only at its end.
	if isList && bytes.HasPrefix(bytes.TrimSpace(inList), []byte("{")) {
		err = stream.eachInList(records.add)
	} else if first, firstErr := stream.next(); firstErr != nil {
		err = firstErr
	} else if stream.more() || in.format == formatJSONLines && o.Sheet == "" {
		origin.Format = "JSON Lines"
		if err = records.add(first); err == nil {
			err = stream.each(records.add)
		}
	} else {
		origin.Part, err = o.addDocument(first, records)
	}
	if err == nil {
		err = stream.end()
	}
	if err == nil && origin.Part == "" {
		err = o.checkNoSheet()
	}
	if err != nil {
		return nil, err
	}
	return records.table(in.name, origin)
}

// addDocument adds the records of a file's only value, and says where in it they were.
func (o Options) addDocument(document *jsonlite.Value, records *records) (where string, err error) {
	list := document
	if document.Kind() == jsonlite.Object {
		parts, lists := findLists(document, o.Limits.Nesting)
		if len(parts) == 0 {
			for _, value := range document.Object {
				if value.Kind() == jsonlite.Object || value.Kind() == jsonlite.Array {
					return "", errNoRecords
				}
			}
			return "", records.add(document)
		}
		chosen, err := choosePart(parts, o.Sheet, "list")
		if err != nil {
			return "", err
		}
		list, where = lists[chosen], "list "+parts[chosen].label(chosen)
	}
	if list.Kind() != jsonlite.Array {
		return "", errNoRecords
	}
	for record := range list.Array {
		if err := records.add(record); err != nil {
			return "", err
		}
	}
	return where, nil
}

// findLists finds the lists of objects within an object. Those nearest the top hold its data,
// and deeper ones, such as a schema's fields, are notes.
func findLists(document *jsonlite.Value, deepest int64) (parts []part, lists []*jsonlite.Value) {
	type object struct {
		prefix string
		value  *jsonlite.Value
	}
	for level := []object{{"", document}}; len(level) > 0 && deepest > 0; deepest-- {
		holds := holdsData
		if len(parts) > 0 {
			holds = holdsNotes
		}
		var deeper []object
		for _, parent := range level {
			for key, value := range parent.value.Object {
				if value.Kind() == jsonlite.Object {
					deeper = append(deeper, object{fmt.Sprintf("%.200s.", parent.prefix+key), value})
				} else if value.Kind() == jsonlite.Array && value.Len() > 0 && value.Index(0).Kind() == jsonlite.Object {
					parts, lists = append(parts, part{name: parent.prefix + key, holds: holds}), append(lists, value)
				}
			}
		}
		level = deeper
	}
	return parts, lists
}

// jsonStream cuts text into values. jsontext checks them, and jsonlite keeps their keys in order.
type jsonStream struct {
	*jsontext.Decoder
	// input is renewed for each value, which is held in memory whole.
	input   boundedReader
	largest int64
	count   int
}

func newJSONStream(r io.Reader, limits Limits) *jsonStream {
	s := &jsonStream{largest: limits.MarkupBytes}
	s.input = boundedReader{r: r, left: s.largest, past: fmt.Errorf("%w; write the records as JSON Lines", pastSize("the size of one JSON value", s.largest))}
	s.Decoder = jsontext.NewDecoder(&s.input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return s
}

// more reports whether a value starts next. If not, the next read gives the closing bracket, the end or the fault.
func (s *jsonStream) more() bool {
	kind := s.PeekKind()
	return kind != jsontext.KindInvalid && kind != jsontext.KindEndArray
}

func (s *jsonStream) next() (*jsonlite.Value, error) {
	s.count++
	s.input.left = s.largest
	raw, err := s.ReadValue()
	if errors.Is(err, io.EOF) && s.count == 1 {
		return nil, ErrEmpty
	} else if err != nil {
		return nil, s.invalid(err)
	}
	if !utf8.Valid(raw) {
		return nil, fmt.Errorf("record %d: %w", s.count, ErrEncoding)
	}
	value, err := jsonlite.Parse(string(raw))
	return value, s.invalid(err)
}

func (s *jsonStream) invalid(err error) error {
	if err == nil || errors.Is(err, ErrLimit) {
		return err
	}
	return fmt.Errorf("record %d is not valid JSON: %w", s.count, err)
}

func (s *jsonStream) each(use func(*jsonlite.Value) error) error {
	for s.more() {
		value, err := s.next()
		if err != nil {
			return err
		}
		if err := use(value); err != nil {
			return err
		}
	}
	return nil
}

// eachInList also reads the lists that follow the first, as when the pages of a service are saved together.
func (s *jsonStream) eachInList(use func(*jsonlite.Value) error) error {
	for s.more() {
		if open, err := s.ReadToken(); err != nil || open.Kind() != jsontext.KindBeginArray {
			return fmt.Errorf("the list of %d records is followed by something else", s.count)
		}
		if err := s.each(use); err != nil {
			return err
		}
		if _, err := s.ReadToken(); errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("the list is not closed after record %d", s.count)
		} else if err != nil {
			s.count++
			return s.invalid(err)
		}
	}
	return nil
}

// end makes sure that nothing is left unread.
func (s *jsonStream) end() error {
	s.count++
	if _, err := s.ReadToken(); !errors.Is(err, io.EOF) {
		return s.invalid(cmp.Or(err, errors.New("unexpected text")))
	}
	return nil
}
