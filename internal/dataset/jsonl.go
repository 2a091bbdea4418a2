package dataset

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

type jsonExample struct {
	ID       jsonValue       `json:"id"`
	Question string          `json:"question"`
	Table    string          `json:"table"`
	Kind     json.RawMessage `json:"kind"`
	Today    string          `json:"today"`
	Labelled json.RawMessage `json:"labelled"`
	Answer   json.RawMessage `json:"answer"`
}

// jsonValue is any JSON scalar, spelled as a reply would spell it.
type jsonValue string

func (v *jsonValue) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(v))
	case '[', '{':
		return errors.New("found a list or an object in place of a value")
	case 't':
		*v = "yes"
	case 'f':
		*v = "no"
	case 'n':
		*v = ""
	default:
		*v = jsonValue(data)
	}
	return nil
}

func parseJSONLines(path, content string, withAnswers bool) ([]Example, error) {
	var examples []Example
	for number, line := range numberedLines(content) {
		var fields jsonExample
		err := explainJSONError(json.Unmarshal([]byte(line), &fields))
		e := Example{
			ID:       string(fields.ID),
			Question: fields.Question,
			Table:    resolve(filepath.Dir(path), fields.Table),
			File:     path,
			Line:     number,
			Err:      err,
		}
		e.ModelLabelled = string(fields.Labelled) == `"model"`
		// A kind that is no string is someone else's field, and is ignored like the rest.
		_ = json.Unmarshal(fields.Kind, &e.Kind)
		if err == nil && fields.Today != "" {
			if e.Today, err = time.Parse(time.DateOnly, fields.Today); err != nil {
				e.Err = errors.New("today is not a date such as 2025-06-15")
			}
		}
		if err == nil && withAnswers {
			if e.Unanswerable = string(fields.Answer) == "null"; !e.Unanswerable {
				e.Answer, e.Err = parseAnswer(fields.Answer)
			}
		}
		examples = append(examples, e)
	}
	return examples, nil
}

// explainJSONError keeps Go's type names out of a message for the user.
func explainJSONError(err error) error {
	if err == nil {
		return nil
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return fmt.Errorf("the line is not a JSON example: %w", err)
	case mismatch.Field == "":
		return errors.New("the line is not a JSON object")
	}
	return fmt.Errorf("the %s is not a string", mismatch.Field)
}

func parseAnswer(data json.RawMessage) ([][]string, error) {
	if data == nil {
		return nil, errors.New("the example has no answer")
	}
	errShape := errors.New("the answer is not a list of values, a list of equally long rows, or null")
	var items []json.RawMessage
	if json.Unmarshal(data, &items) != nil {
		return nil, errShape
	}
	rows := make([][]string, 0, len(items))
	for _, item := range items {
		row, err := parseRow(item)
		if err != nil || len(row) == 0 || len(rows) > 0 && len(row) != len(rows[0]) {
			return nil, errShape
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func parseRow(item json.RawMessage) ([]string, error) {
	if !strings.HasPrefix(string(item), "[") {
		var value jsonValue
		err := json.Unmarshal(item, &value)
		return []string{string(value)}, err
	}
	var values []jsonValue
	err := json.Unmarshal(item, &values)
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = string(value)
	}
	return row, err
}
