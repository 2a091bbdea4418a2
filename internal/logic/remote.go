package logic

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Query is SQL and the values of its placeholders, which are strings.
type Query struct {
	SQL  string
	Args []any
}

// Server runs queries, several at a time. A value in its rows is nil, an integer, a
// float, a string or a []byte, as database/sql scans it into an any.
type Server interface {
	Query(ctx context.Context, q Query) ([][]any, error)
}

// The most lines, and the most values in all, that are fetched for one result. No query gives more lines.
const (
	MaxLines  = 100_000
	MaxValues = 500_000
)

// ErrTooLong means that a result has more than MaxLines lines or MaxValues values.
var ErrTooLong = errors.New("the answer is too long")

// Remote runs programs on a database's table, for one question. It serves one goroutine.
type Remote struct {
	ctx     context.Context //nolint:containedctx // the parser's calls have none to give
	schema  Schema
	dialect *Dialect
	server  Server
	slots   *slots

	results   map[uint64]*Result
	sizes     map[uint64]int
	obstacles map[uint64]error
	skipped   map[uint64]bool
	err       error
}

// NewRemote returns a Remote that has run nothing. All its queries end with ctx.
func NewRemote(ctx context.Context, schema Schema, dialect *Dialect, server Server) *Remote {
	return &Remote{
		ctx: ctx, schema: schema, dialect: dialect, server: server, slots: &slots{numbers: map[slot]int{}},
		results: map[uint64]*Result{}, sizes: map[uint64]int{}, obstacles: map[uint64]error{},
		skipped: map[uint64]bool{},
	}
}

// AssumeRows saves counting the whole table for Size. No result depends on it.
func (r *Remote) AssumeRows(n int) { r.sizes[Call(All).hash] = n }

// Margin is how far behind the best in the first stage a program may score and still be worth a server's time.
func (*Remote) Margin() float32 { return 4 }

func (r *Remote) writer() *schemaStore { return newSchemaStore(r.schema, r.dialect, r.slots) }

// Prepare runs programs, and counts the rows and groups of their parts, in as few scans as it can.
func (r *Remote) Prepare(programs []*Expr) {
	b := newBatch(r)
	for _, e := range programs {
		b.addProgram(e)
	}
	for _, e := range programs {
		b.addSizes(e)
	}
	b.run()
}

// Run gives a program's result, of which only the first lines may have been fetched: see Complete.
// A program that has an Obstacle gets a stand-in, which must not be shown.
func (r *Remote) Run(e *Expr) *Result {
	if r.results[e.hash] == nil {
		b := newBatch(r)
		b.addProgram(e)
		b.run()
	}
	return r.results[e.hash]
}

// Complete gives a program's result with all its lines. It fails with ErrTooLong, with the
// program's Obstacle or with the server's error.
func (r *Remote) Complete(e *Expr) (*Result, error) {
	if err := r.Obstacle(e); err != nil {
		return nil, err
	}
	result := r.Run(e)
	most := min(MaxLines, MaxValues/result.width)
	if r.err == nil && result.length > len(result.fetched.lines) && result.length <= most {
		b, w := newBatch(r), r.writer()
		l := w.arrange(e.Op.sqlListing(w.writer, e))
		b.addQuery(w.firstLines(l, most), func(rows [][]any) {
			if len(rows) < most || result.length == most {
				result.length = len(rows)
			} else { // the table has grown
				result.length = most + 1
			}
			result.fetched.lines = valuesOf(l.values, rows)
		})
		b.run()
	}
	switch {
	case r.err != nil:
		return nil, r.err
	case result.length > most:
		return nil, fmt.Errorf("%w: it has %d lines, and at most %d are fetched from a database", ErrTooLong, result.length, most)
	}
	return result, nil
}

// Size is the number of rows in a Rows expression, or of groups in a Groups. Where the
// database can't tell, it is a guess that neither favours a program nor harms it.
func (r *Remote) Size(e *Expr) int {
	if e.Op.set == nil {
		return 0
	}
	if size, ok := r.sizes[e.hash]; ok {
		return size
	}
	if cut, ok := sizeFromParent(e); ok {
		return cut(r.Size(e.Args[0]))
	}
	if r.Obstacle(e) != nil {
		return r.GuessSize(e)
	}
	b := newBatch(r)
	b.addSizes(e)
	b.run()
	return r.sizes[e.hash]
}

// Err is the first error of the server. After one, no result means anything.
func (r *Remote) Err() error { return r.err }

// Obstacle says why a program cannot be run on this table, as a reason for the user. It is nil if it can.
func (r *Remote) Obstacle(e *Expr) error {
	if r.skipped[e.hash] {
		return errSkipped
	}
	obstacle, known := r.obstacles[e.hash]
	if known {
		return obstacle
	}
	w := r.writer()
	if e.Op.set != nil {
		w.from(w.selection(e), "1")
	} else {
		w.withSubqueries(w.query(e))
	}
	if w.withheld {
		obstacle = errors.New(w.reason)
	}
	r.obstacles[e.hash] = obstacle
	return obstacle
}

// SQL is a query for a program's lines, with its values written in. It is empty if the program has an Obstacle.
func (r *Remote) SQL(e *Expr) string {
	if r.Obstacle(e) != nil {
		return ""
	}
	w := r.writer()
	return w.readable(w.query(e))
}

// Scans is how many times a program's own SQL reads the table.
func (r *Remote) Scans(e *Expr) int {
	w := r.writer()
	return strings.Count(w.withSubqueries(w.query(e)), " FROM "+r.dialect.Table(r.schema.Table))
}

// emptyResult has e's columns and no lines yet.
func emptyResult(e *Expr) *Result {
	result := &Result{expr: e, width: 1, fetched: &fetched{}}
	if e.Type() == List {
		result.width = len(result.shown())
	}
	return result
}
