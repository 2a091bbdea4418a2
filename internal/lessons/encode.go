package lessons

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v4"
)

// encoder writes a book as a [document]. It remembers the YAML of each lesson by its id, since writing and
// checking them all again would make each lesson cost more than the one before.
type encoder map[int]entry

// entry is a lesson's YAML, and that of the section that it would open.
type entry struct {
	lesson        Lesson
	heading, text []byte
}

// encode refuses a book that could not be read again.
func (e encoder) encode(book *Book) ([]byte, error) {
	if len(book.Lessons) == 0 {
		return marshal(document{Version: version, LastID: book.lastID})
	}
	var sections [][][]byte // each is a heading, and then its lessons
	for _, lesson := range book.Lessons {
		known, ok := e[lesson.ID]
		if !ok || !known.lesson.Equal(lesson) {
			var err error
			if known, err = newEntry(lesson); err != nil {
				return nil, err
			}
			e[lesson.ID] = known
		}
		i := slices.IndexFunc(sections, func(s [][]byte) bool { return bytes.Equal(s[0], known.heading) })
		if i < 0 {
			i, sections = len(sections), append(sections, [][]byte{known.heading})
		}
		sections[i] = append(sections[i], known.text)
	}
	if len(e) > 2*len(book.Lessons) { // most have been replaced or forgotten
		clear(e)
	}
	opening := fmt.Appendf(nil, "tabask-lessons: %d\nlast-id: %d\ntables:\n", version, book.lastID)
	return bytes.Join(slices.Insert(slices.Concat(sections...), 0, opening), nil), nil
}

// newEntry cuts up the document that has only this lesson.
func newEntry(lesson Lesson) (entry, error) {
	data, err := marshal(document{Version: version, Tables: []section{{lesson.Columns, []Lesson{lesson}}}})
	if err != nil {
		return entry{}, err
	}
	book, err := decode(data)
	if err != nil {
		return entry{}, err
	}
	if !book.Lessons[0].Equal(lesson) {
		return entry{}, fmt.Errorf("lesson %d would not be read back as it is", lesson.ID)
	}
	// A lesson's own lines are indented further, so none of them is this one.
	const lastOfHeading = "\n    lessons:\n"
	_, data, _ = bytes.Cut(data, []byte("\ntables:\n"))
	cut := bytes.LastIndex(data, []byte(lastOfHeading)) + len(lastOfHeading)
	return entry{lesson, data[:cut], data[cut:]}, nil
}

func marshal(doc document) ([]byte, error) {
	var out bytes.Buffer
	writer := yaml.NewEncoder(&out)
	writer.SetIndent(2)
	err := errors.Join(writer.Encode(doc), writer.Close())
	return out.Bytes(), err
}
