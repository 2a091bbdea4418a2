package geoquery

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tabask/tabask/unanimous"
)

// Example is a question with its form.
type Example struct {
	ID, Question string
	Form         Form
}

// Load reads what training needs from a data folder: facts/ and train.tsv.
func Load(dir string) (*Facts, []Example, error) {
	facts, err := LoadFacts(filepath.Join(dir, "facts"))
	if err != nil {
		return nil, nil, err
	}
	examples, err := ReadExamples(filepath.Join(dir, "train.tsv"))
	return facts, examples, err
}

// ReadExamples reads lines of id, question and form, separated by tabs, after a header.
func ReadExamples(path string) ([]Example, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var examples []Example
	for i, line := range strings.Split(string(data), "\n") {
		if strings.TrimSpace(line) == "" || i == 0 && strings.HasPrefix(line, "id\t") {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) != 3 {
			return nil, fmt.Errorf("%s:%d: expected an id, a question and a form, separated by tabs", path, i+1)
		}
		form, err := unanimous.ParseForm(fields[2])
		if err == nil {
			err = check(withoutAnswer(form))
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		examples = append(examples, Example{fields[0], fields[1], form})
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("%s has no examples", path)
	}
	return examples, nil
}

// ReadAnswers reads JSON Lines with an id and an answer, and sorts each answer.
func ReadAnswers(path string) (map[string][]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	answers := map[string][]string{}
	for i, line := range strings.Split(string(data), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var row struct {
			ID     string
			Answer []string
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		slices.Sort(row.Answer)
		answers[row.ID] = row.Answer
	}
	return answers, nil
}
