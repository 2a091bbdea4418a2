package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tabask/tabask"
)

// InlineQuestion has both of the names that the question goes by: the task's spec says question, and its client query.
type InlineQuestion struct {
	Query    string       `json:"query,omitempty"`
	Question string       `json:"question,omitempty" doc:"Another name for query"`
	Table    *inlineTable `json:"table,omitempty"`
	_        struct{}     `additionalProperties:"true"`
}

// inlineRequest has its fields in inputs or, as some versions of the client send them, beside it.
type inlineRequest struct {
	InlineQuestion
	Inputs InlineQuestion `json:"inputs,omitzero" required:"false"`
	_      struct{}       `additionalProperties:"true"`
}

var errInlineForm = errors.New(`send {"inputs": {"query": QUESTION, "table": {COLUMN: [CELL, ...]}}}, one question at a time`)

// UnmarshalJSON says what to send, where encoding/json would name Go's types.
func (r *inlineRequest) UnmarshalJSON(data []byte) error {
	type fields inlineRequest
	err := json.Unmarshal(data, (*fields)(r))
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return errInlineForm
	}
	return err
}

type inlineAnswer struct {
	Answer      string   `json:"answer" doc:"The final answer, with any arithmetic done. Empty if the question was declined"`
	Coordinates [][2]int `json:"coordinates" nullable:"false" doc:"The zero-based row and column of each of the cells"`
	Cells       []string `json:"cells" nullable:"false" doc:"The cells that the answer came from, capped on large tables"`
	Aggregator  string   `json:"aggregator" enum:"NONE,SUM,AVERAGE,COUNT"`

	Reason     string   `json:"reason,omitempty" doc:"Why the question was declined"`
	Reading    string   `json:"reading,omitempty" doc:"How the question was understood"`
	Notes      []string `json:"notes,omitempty" doc:"What to know before trusting the answer, such as cells that a sum skipped"`
	Confidence float64  `json:"confidence"`
}

func (s *Server) askInline(ctx context.Context, in *struct{ Body inlineRequest }) (*output[inlineAnswer], error) {
	inner, outer := in.Body.Inputs, in.Body.InlineQuestion
	question, cells := cmp.Or(inner.Query, inner.Question, outer.Query, outer.Question), cmp.Or(inner.Table, outer.Table)
	if question == "" || cells == nil {
		return nil, huma.Error422UnprocessableEntity(errInlineForm.Error())
	}
	return outputOf(work(ctx, s, func(ctx context.Context) (inlineAnswer, error) {
		t, err := cells.build()
		if err != nil {
			return inlineAnswer{}, err
		}
		options := s.options
		options.Readings = 1
		reply, err := s.model.Ask(ctx, t, question, options)
		if err != nil {
			return inlineAnswer{}, err
		}
		return inlineAnswerOf(reply, t), nil
	}))
}

func inlineAnswerOf(reply *tabask.Reply, t *tabask.Table) inlineAnswer {
	a := inlineAnswer{Coordinates: [][2]int{}, Cells: []string{}, Aggregator: "NONE", Reason: reply.Reason, Confidence: reply.Confidence}
	if reply.Status != tabask.Answered {
		return a
	}
	best := reply.Readings[0]
	a.Answer, a.Reading, a.Notes = joinAnswer(best), best.English, best.Notes
	aggregator, cells := aggregation(best, t)
	a.Aggregator = aggregator
	for _, cell := range cells {
		a.Coordinates, a.Cells = append(a.Coordinates, cell), append(a.Cells, t.Row(cell[0])[cell[1]])
	}
	return a
}

// joinAnswer separates values with commas, as TAPAS does, and rows of several values with semicolons.
func joinAnswer(r tabask.Reading) string {
	lines := make([]string, len(r.Rows))
	for i, row := range r.Rows {
		lines[i] = strings.Join(row, ", ")
	}
	if len(r.Columns) > 1 {
		return strings.Join(lines, "; ")
	}
	return strings.Join(lines, ", ")
}

// sumOrAverage matches a program that is the sum or the average of one column's cells.
var sumOrAverage = regexp.MustCompile(`^of\((sum|average)\(([^(),]+|column\("(\\.|[^"\\])*"\))\),`)

// aggregation names an aggregator only if it turns the cells into the answer, since code that was written
// for TAPAS does that arithmetic itself.
func aggregation(r tabask.Reading, t *tabask.Table) (aggregator string, cells [][2]int) {
	if strings.HasPrefix(r.Program, "of(count(),") {
		onePerRow := slices.CompactFunc(slices.Clone(r.Cells), func(a, b [2]int) bool { return a[0] == b[0] })
		if r.Rows[0][0] == strconv.Itoa(len(onePerRow)) {
			return "COUNT", onePerRow
		}
	}
	const cappedAt = 1000 // as [tabask.Reading.Cells] is
	if match := sumOrAverage.FindStringSubmatch(r.Program); match != nil && len(r.Cells) < cappedAt {
		skipped := func(cell [2]int) bool { return !strings.ContainsFunc(t.Row(cell[0])[cell[1]], unicode.IsDigit) }
		return strings.ToUpper(match[1]), slices.DeleteFunc(slices.Clone(r.Cells), skipped)
	}
	return "NONE", r.Cells
}
