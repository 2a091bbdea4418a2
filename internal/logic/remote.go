package logic

import (
	"context"
	"errors"
)

// Query is SQL and the values of its placeholders, which are strings.
type Query struct {
	SQL  string
	Args []any
}

// Server runs queries, several at a time. A value in its rows is nil, a bool, an integer, a
// float, a string, a []byte or a time.Time, as database/sql scans it into an any.
type Server interface {
	Query(ctx context.Context, q Query) ([][]any, error)
}

// MaxLines is the most lines that are fetched for one result. No query gives more.
const MaxLines = 100_000

// ErrTooLong means that a result has more than MaxLines lines.
var ErrTooLong = errors.New("the answer is too long")

// Remote runs programs on a database's table, for one question. It serves one goroutine.
type Remote struct{ err error }

// NewRemote returns a Remote that has run nothing. All its queries end with ctx.
func NewRemote(ctx context.Context, schema Schema, dialect *Dialect, server Server) *Remote {
	return &Remote{}
}

// Prepare runs programs in as few queries as it can.
func (r *Remote) Prepare(programs []*Expr) {}

// Run gives a program's result, of which only the first lines may have been fetched: see Complete.
// A program that has an Obstacle gets a stand-in of one line, which must not be shown.
func (r *Remote) Run(e *Expr) *Result { return &Result{expr: e} }

// Complete gives a program's result with all its lines. It fails with ErrTooLong, with the
// program's Obstacle or with the server's error.
func (r *Remote) Complete(e *Expr) (*Result, error) { return r.Run(e), r.err }

// Size is the number of rows in a Rows expression, or of groups in a Groups.
func (r *Remote) Size(e *Expr) int { return 0 }

// Err is the first error of the server. After one, no result means anything.
func (r *Remote) Err() error { return r.err }

// Obstacle says why a program cannot be run on this table, as a reason for the user. It is nil if it can.
func (r *Remote) Obstacle(e *Expr) error { return nil }

// SQL is a query for a program's lines, with its values written in. It is empty if the program has an Obstacle.
func (r *Remote) SQL(e *Expr) string { return "" }
