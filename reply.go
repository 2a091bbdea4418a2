package tabask

import (
	"bytes"
	"encoding/json"
)

// Status says what became of a question.
type Status string

const (
	// Answered means that tabask stands by the first reading's result.
	Answered Status = "answered"
	// Declined means that no reading was good enough.
	Declined Status = "declined"
	// Failed marks an example in a batch that could not be read or asked.
	Failed Status = "error"
)

// Reply is an answer or a refusal, with the readings behind it.
//
// Values are strings: a cell as the file spells it but for spaces around it, a computed number in plain
// digits and unrounded, a percentage from 0 to 100, or "yes" or "no".
type Reply struct {
	Status Status `json:"status"`
	// Answer is the first reading's rows. It is nil unless the question was answered.
	Answer [][]string `json:"answer"`
	// Confidence estimates, from 0 to 1, the chance that the first reading is right.
	Confidence float64 `json:"confidence"`
	// Certain is true only when taught examples prove the reading.
	Certain bool `json:"certain"`
	// Proof is the lessons that make the reply certain.
	Proof []Lesson `json:"proof,omitempty"`
	// Reason says why there is no answer.
	Reason string `json:"reason"`
	// Readings are the best programs with different results, best first. A refusal has them too.
	Readings []Reading `json:"readings"`
}

// Reading is one way to understand a question, and its result.
type Reading struct {
	// English is the program in words: "the Year where Country is China".
	English string `json:"english"`
	// Program is the program in its printed form: "R[Year].Country.China".
	Program string `json:"program"`
	// SQL gives the same rows from the table's own columns. It is empty where
	// the program needs a view that SQL lacks, such as a part of a cell.
	SQL string `json:"sql,omitempty"`
	// Columns names the columns of Rows.
	Columns []string `json:"columns"`
	// Rows hold only what was asked for.
	Rows [][]string `json:"rows"`
	// Cells are the zero-based [row, column] pairs that the result came from, capped on large tables.
	Cells [][2]int `json:"cells"`
	// Unused lists the question's content words that the reading leaves unexplained.
	Unused []string `json:"unused"`
	// Notes are what to know before trusting Rows: cells that a sum skipped, and whatever
	// about the table would make tabask decline this reading.
	Notes []string `json:"notes,omitempty"`
	// RankedBy is the measure that chose or ordered Rows, unless it is among Columns.
	RankedBy *Ranking `json:"ranked_by,omitempty"`
	// Probability is the share of the model's belief that goes to this result.
	Probability float64 `json:"probability"`
}

// Ranking is the measure that a reading's rows were ranked by.
type Ranking struct {
	Name string `json:"name"`
	// Values has one value for each row.
	Values []string `json:"values"`
}

// MarshalJSON writes an empty list as [], and the answer as null unless there is one.
func (r Reply) MarshalJSON() ([]byte, error) {
	type fields Reply
	r.Answer, r.Readings = orEmpty(r.Answer), orEmpty(r.Readings)
	if r.Status != Answered {
		r.Answer = nil
	}
	return marshalUnescaped(fields(r))
}

// MarshalJSON writes an empty list as [].
func (r Reading) MarshalJSON() ([]byte, error) {
	type fields Reading
	r.Columns, r.Rows = orEmpty(r.Columns), orEmpty(r.Rows)
	r.Cells, r.Unused = orEmpty(r.Cells), orEmpty(r.Unused)
	return marshalUnescaped(fields(r))
}

// MarshalJSON writes an empty list as [].
func (r Ranking) MarshalJSON() ([]byte, error) {
	type fields Ranking
	r.Values = orEmpty(r.Values)
	return marshalUnescaped(fields(r))
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// marshalUnescaped leaves it to the caller's encoder whether to escape the < and > of SQL.
func marshalUnescaped[T any](value T) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}
