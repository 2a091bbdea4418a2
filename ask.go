package tabask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
)

// Questions that [Model.Ask] turns away.
var (
	ErrEmptyQuestion = link.ErrEmpty
	ErrLongQuestion  = link.ErrLong
)

// ErrNoSuchReading means that a reading was chosen by a number that none has.
var ErrNoSuchReading = errors.New("no such reading")

// AllReadings as [Options.Readings] asks for a reading of every different result that was computed.
const AllReadings = math.MaxInt

const (
	defaultReadings = 3
	maxCells        = 1000
)

// Options change how a question is answered. The zero value has the defaults.
type Options struct {
	// MinConfidence is the least confidence that is answered. 0 answers whenever there is a reading.
	MinConfidence *float64
	// Readings is the most readings in the reply.
	Readings int
	// Now is the time that "last month" and "this year" are read against.
	Now time.Time
	// Lessons, if set, add their words to the table's, and make the questions that they prove certain.
	Lessons *Lessons
	// Reading, counted from 1, answers with that reading of the same question's reply, and puts it first.
	Reading int
}

// Ask answers a question about a table, or declines to. Declining is a reply, not an error.
// When ctx ends, so does any query that a database is running for it.
func (m *Model) Ask(ctx context.Context, t *Table, question string, opts Options) (*Reply, error) {
	in, err := m.inquire(ctx, t, opts)
	if err != nil {
		return nil, err
	}
	v, err := in.judge(question)
	if err != nil {
		return nil, err
	}
	q, readings, reply := v.question, v.readings, v.reply
	if opts.Reading != 0 {
		chosen, err := nth(readings, opts.Reading)
		if err != nil {
			return nil, err
		}
		if opts.Reading > 1 {
			reply = &Reply{Confidence: min(chosen.Probability, 1-reply.Confidence)}
			readings = slices.Concat([]parser.Candidate{chosen}, readings[:opts.Reading-1], readings[opts.Reading:])
		}
		reply.Reason = ""
	}
	for _, reading := range readings[:min(len(readings), cmp.Or(max(opts.Readings, 0), defaultReadings))] {
		shown := in.reading(q, reading)
		shown.Notes = in.visit.notes(q, reading)
		reply.Readings = append(reply.Readings, shown)
	}
	if err := in.visit.Err(); err != nil {
		return nil, err
	}
	if reply.Reason == "" {
		reply.Status, reply.Answer = Answered, reply.Readings[0].Rows
	}
	return reply, nil
}

func nth(readings []parser.Candidate, n int) (parser.Candidate, error) {
	if n < 1 || n > len(readings) {
		return parser.Candidate{}, fmt.Errorf("%w: %d is not among the %d that were found", ErrNoSuchReading, n, len(readings))
	}
	return readings[n-1], nil
}

// reading spells out a candidate that has no obstacle.
func (in *inquiry) reading(q *link.Question, c parser.Candidate) Reading {
	if c = in.visit.whole(c); in.visit.Err() != nil {
		return Reading{}
	}
	r := Reading{
		English: logic.English(c.Program), Program: c.Program.String(), Probability: min(c.Probability, 1),
		Columns: c.Result.Columns(), Cells: c.Result.Cells(maxCells), Unused: decide.Unused(q, c),
		Rows: make([][]string, c.Result.Len()), SQL: in.visit.SQL(c.Program),
	}
	width := c.Result.Width()
	cells := make([]string, len(r.Rows)*width)
	for row := range r.Rows {
		r.Rows[row] = cells[row*width : (row+1)*width : (row+1)*width]
		for col := range width {
			r.Rows[row][col] = strings.TrimSpace(c.Result.At(row, col).String())
		}
	}
	if name, values := c.Result.Ranking(); name != "" {
		r.RankedBy = &Ranking{Name: name}
		for _, v := range values {
			r.RankedBy.Values = append(r.RankedBy.Values, v.String())
		}
	}
	return r
}
