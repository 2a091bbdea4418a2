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
func (m *Model) Ask(ctx context.Context, t *Table, question string, opts Options) (*Reply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c, err := m.courseFor(t, opts.Lessons)
	if err != nil {
		return nil, err
	}
	q, err := c.linker.Link(question, cmp.Or(opts.Now, time.Now()))
	if err != nil {
		return nil, err
	}
	readings, proof := m.readings(t, c, q)
	checks := &checker{table: t.data, question: q}
	minConfidence := m.learned.Gate.Threshold
	if opts.MinConfidence != nil {
		minConfidence = *opts.MinConfidence
	}
	reply := &Reply{Status: Declined}
	switch {
	case proof == nil:
		decision := m.learned.Gate.Decide(q, readings, minConfidence)
		reply.Confidence, reply.Reason = decision.Confidence, decision.Reason
	case readings[0].Result.Len() == 0:
		reply.Reason = "no row matches: " + logic.English(readings[0].Program)
	default:
		reply.Confidence, reply.Certain, reply.Proof = 1, true, proof
	}
	if len(readings) > 0 && minConfidence > 0 {
		if objection := checks.objection(readings[0]); objection != "" {
			reply = &Reply{Status: Declined, Reason: joinReasons(reply.Reason, objection)}
		}
	}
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
		shown := t.reading(q, reading)
		shown.Notes = checks.notes(reading)
		reply.Readings = append(reply.Readings, shown)
	}
	if reply.Reason == "" {
		reply.Status, reply.Answer = Answered, reply.Readings[0].Rows
	}
	return reply, nil
}

func joinReasons(first, second string) string {
	if first == "" {
		return second
	}
	return first + "; also, " + second
}

// readings lists a question's readings, best first. If there is a proof, it is of the first.
func (m *Model) readings(t *Table, c *course, q *link.Question) (readings []parser.Candidate, proof []Lesson) {
	followDateOrder(q, t.data)
	runner := logic.NewRunner(t.data)
	candidates := m.parse(q, runner, m.setup.Beam)
	program, proof := c.prove(q)
	if program != nil {
		for i := range candidates {
			candidates[i].Probability = 0
		}
		candidates = slices.Insert(candidates, 0, vouchedFor(q, program, runner))
	}
	return parser.Readings(candidates), proof
}

// vouchedFor is a program that the user or a proof has given for the whole of a question.
func vouchedFor(q *link.Question, program *logic.Expr, runner *logic.Runner) parser.Candidate {
	return parser.Candidate{Program: program, Result: runner.Run(program), Probability: 1, Explained: link.Range(0, len(q.Tokens))}
}

func (m *Model) parse(q *link.Question, runner *logic.Runner, beam parser.Beam) []parser.Candidate {
	p := m.parsers.Get().(*parser.Parser)
	defer m.parsers.Put(p)
	setup := m.setup
	if beam != setup.Beam {
		setup.Beam, setup.Macros = beam, nil
	}
	return p.Parse(q, runner, setup)
}

func nth(readings []parser.Candidate, n int) (parser.Candidate, error) {
	if n < 1 || n > len(readings) {
		return parser.Candidate{}, fmt.Errorf("%w: %d is not among the %d that were found", ErrNoSuchReading, n, len(readings))
	}
	return readings[n-1], nil
}

func (t *Table) reading(q *link.Question, c parser.Candidate) Reading {
	r := Reading{
		English: logic.English(c.Program), Program: c.Program.String(), Probability: min(c.Probability, 1),
		Columns: c.Result.Columns(), Cells: c.Result.Cells(maxCells), Unused: decide.Unused(q, c),
		Rows: make([][]string, c.Result.Len()),
	}
	r.SQL, _ = logic.SQL(c.Program, t.data, logic.SQLite)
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
