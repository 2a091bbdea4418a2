package lessons

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"go.yaml.in/yaml/v4"
)

// version is the format that is written. Every earlier one must stay readable: see testdata.
const version = 1

// document is a lessons file: YAML, with the lessons grouped by the columns of their table.
//
//	tabask-lessons: 1
//	last-id: 2
//	tables:
//	  - columns: [Region, Amount]
//	    lessons:
//	      - id: 2
//	        synonym: takings
//	        column: Amount
type document struct {
	Version int       `yaml:"tabask-lessons"`
	LastID  int       `yaml:"last-id"`
	Tables  []section `yaml:"tables"`
}

type section struct {
	Columns []string `yaml:"columns,flow"`
	Lessons []Lesson `yaml:"lessons"`
}

// decode refuses whatever it does not understand, since the next write would lose it.
func decode(data []byte) (*Book, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return &Book{}, nil
	}
	var doc document
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	err := decoder.Decode(&doc)
	switch {
	case doc.Version > version:
		return nil, fmt.Errorf("the lessons are in format %d, and this tabask reads up to %d: use a newer one", doc.Version, version)
	case doc.Version < 1 && !bytes.Contains(data, []byte("tabask-lessons:")):
		return nil, errors.New("not a lessons file")
	case err != nil:
		return nil, err
	case doc.Version < 1:
		return nil, errors.New("the format after tabask-lessons must be 1 or more")
	case !errors.Is(decoder.Decode(&yaml.Node{}), io.EOF):
		return nil, errors.New("a lessons file holds one YAML document")
	}
	book, seen := &Book{lastID: max(doc.LastID, 0)}, map[int]bool{}
	for _, table := range doc.Tables {
		for _, lesson := range table.Lessons {
			lesson.Columns = table.Columns
			if err := lesson.check(); err != nil {
				return nil, fmt.Errorf("lesson %d: %w", lesson.ID, err)
			}
			if seen[lesson.ID] {
				return nil, fmt.Errorf("two lessons have the id %d", lesson.ID)
			}
			seen[lesson.ID] = true
			book.Lessons, book.lastID = append(book.Lessons, lesson), max(book.lastID, lesson.ID)
		}
	}
	slices.SortFunc(book.Lessons, func(a, b Lesson) int { return cmp.Compare(a.ID, b.ID) })
	return book, nil
}
