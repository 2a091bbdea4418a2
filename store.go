package tabask

import (
	"context"
	"time"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/table"
)

// store is where a table's rows are: in memory, or in a database.
type store interface {
	Catalog() link.Catalog
	Len() int
	Rows(ctx context.Context, from, count int) ([][]string, error)
	Close() error
	visit(ctx context.Context) (visit, error)
	// amend corrects a description that was made from [Table.data].
	amend(d *Description)
}

// visit is one question's use of a store. Once Err is set, nothing else that it gives means anything.
type visit interface {
	parser.Runner
	// candidates calls parse, perhaps more than once, with a runner that may leave out unlikely programs.
	candidates(parse func(parser.Runner) []parser.Candidate) []parser.Candidate
	Err() error
	Link(linker *link.Linker, question string, now time.Time) (*link.Question, error)
	// review reports whether linking again may find more. It looks harder if it is to be thorough.
	review(q *link.Question, thorough bool) bool
	// obstacle says why a reading's result can't be had, or is empty. More is done for the best reading than for others.
	obstacle(reading parser.Candidate, best bool) string
	// whole is a reading that has no obstacle, with all the lines of its result.
	whole(reading parser.Candidate) parser.Candidate
	SQL(program *logic.Expr) string
	objection(q *link.Question, reading parser.Candidate) string
	notes(q *link.Question, reading parser.Candidate) []string
	// wideBeam is for finding the programs that the model thinks little of.
	wideBeam() parser.Beam
}

// memoryStore has all the rows at hand.
type memoryStore struct {
	*table.Table
	index func() *link.Index
}

func (s memoryStore) Catalog() link.Catalog { return s.index() }

func (s memoryStore) Rows(_ context.Context, from, count int) (rows [][]string, _ error) {
	for row := from; row < s.Len() && row-from < count; row++ {
		rows = append(rows, cellsOf(s.Table, row))
	}
	return rows, nil
}

func cellsOf(t *table.Table, row int) []string {
	cells := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		cells[i] = c.Text(c.Codes[row])
	}
	return cells
}

func (memoryStore) Close() error { return nil }

func (memoryStore) amend(*Description) {}

func (s memoryStore) visit(ctx context.Context) (visit, error) {
	return memoryVisit{logic.NewRunner(s.Table), s.Table}, ctx.Err()
}

type memoryVisit struct {
	*logic.Runner
	table *table.Table
}

func (v memoryVisit) candidates(parse func(parser.Runner) []parser.Candidate) []parser.Candidate {
	return parse(v)
}

func (memoryVisit) Err() error { return nil }

func (memoryVisit) Link(linker *link.Linker, question string, now time.Time) (*link.Question, error) {
	return linker.Link(question, now)
}

func (memoryVisit) review(*link.Question, bool) bool { return false }

func (memoryVisit) obstacle(parser.Candidate, bool) string { return "" }

func (memoryVisit) whole(reading parser.Candidate) parser.Candidate { return reading }

func (v memoryVisit) SQL(program *logic.Expr) string {
	query, _ := logic.SQL(program, v.table, logic.SQLite)
	return query
}

func (v memoryVisit) objection(q *link.Question, reading parser.Candidate) string {
	return (&checker{table: v.table, question: q}).objection(reading)
}

func (v memoryVisit) notes(q *link.Question, reading parser.Candidate) []string {
	return (&checker{table: v.table, question: q}).notes(reading)
}

// wideBeam is the one that training falls back on.
func (memoryVisit) wideBeam() parser.Beam { return parser.Beam{Programs: 1500, Scale: 2, Margin: 25} }
