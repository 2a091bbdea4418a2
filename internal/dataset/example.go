// Package dataset reads example questions with their answers, and judges
// whether a result is an example's answer.
//
// Examples come as JSON Lines or as the .tsv files of WikiTableQuestions. Each
// format has its own rule for a right answer; see [Matcher].
package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Example is a question about a table, and its answer.
type Example struct {
	ID       string // the line number when the file gives none
	Question string
	Table    string // path of the table's file
	Kind     string // a free label, for figures by kind
	// ModelLabelled is set for an example that a language model wrote.
	ModelLabelled bool
	// Today is the day that relative dates are read against, if the example sets one.
	Today time.Time

	Answer       [][]string // rows; a list of values is one column
	Unanswerable bool       // the question should be declined
	Wiki         bool       // from WikiTableQuestions
	Canonical    []string   // Wiki only: each row of Answer as a plain number or date, if known

	File string
	Line int
	Err  error // why the line can't be read; only ReadQuestions sets it
}

// Locate prefixes err with the example's file and line.
func (e Example) Locate(err error) error {
	return fmt.Errorf("%s:%d: %w", e.File, e.Line, err)
}

// Read returns the examples in a file, with their answers. It fails at the
// first line that can't be read.
func Read(path string) ([]Example, error) {
	examples, err := read(path, true)
	if err != nil {
		return nil, err
	}
	for _, e := range examples {
		if e.Err != nil {
			return nil, e.Locate(e.Err)
		}
	}
	return examples, nil
}

// ReadQuestions returns the examples in a file without looking at their
// answers. A line that can't be read gives an example whose Err says why.
func ReadQuestions(path string) ([]Example, error) {
	return read(path, false)
}

func read(path string, withAnswers bool) ([]Example, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	content := string(bytes.TrimPrefix(data, []byte("\ufeff")))
	parse := parseJSONLines
	if strings.EqualFold(filepath.Ext(path), ".tsv") {
		parse = parseWiki
	}
	examples, err := parse(path, content, withAnswers)
	if err != nil {
		return nil, err
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("%s: no examples", path)
	}
	for i := range examples {
		e := &examples[i]
		if e.ID == "" {
			e.ID = strconv.Itoa(e.Line)
		}
		if e.Err == nil {
			e.Err = e.checkComplete()
		}
	}
	return examples, nil
}

func (e Example) checkComplete() error {
	switch {
	case strings.TrimSpace(e.Question) == "":
		return errors.New("the example has no question")
	case e.Table == "":
		return errors.New("the example has no table")
	}
	return nil
}

// numberedLines yields the lines that aren't blank, counting from 1.
func numberedLines(content string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(content) {
			number++
			if strings.TrimSpace(line) != "" && !yield(number, strings.TrimRight(line, "\r\n")) {
				return
			}
		}
	}
}

// resolve returns the path of a file named relative to dir.
func resolve(dir, name string) string {
	if name == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
