package tabask

import (
	"cmp"
	"context"
	"math"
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
}

// Ask answers a question about a table, or declines to. Declining is a reply, not an error.
func (m *Model) Ask(ctx context.Context, t *Table, question string, opts Options) (*Reply, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if opts.Now.IsZero() {
		opts.Now = time.Now()
	}
	q, err := t.linkerFor(m.learned.Vectors).Link(question, opts.Now)
	if err != nil {
		return nil, err
	}
	p := m.parsers.Get().(*parser.Parser)
	readings := parser.Readings(p.Parse(q, logic.NewRunner(t.data), m.setup))
	m.parsers.Put(p)

	minConfidence := m.learned.Gate.Threshold
	if opts.MinConfidence != nil {
		minConfidence = *opts.MinConfidence
	}
	decision := m.learned.Gate.Decide(q, readings, minConfidence)
	reply := &Reply{Status: Declined, Confidence: decision.Confidence, Reason: decision.Reason}
	for _, c := range readings[:min(len(readings), cmp.Or(max(opts.Readings, 0), defaultReadings))] {
		reply.Readings = append(reply.Readings, t.reading(q, c))
	}
	if decision.Reason == "" {
		reply.Status, reply.Answer = Answered, reply.Readings[0].Rows
	}
	return reply, nil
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
			r.Rows[row][col] = c.Result.At(row, col).String()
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
