package logic

import (
	"slices"
	"strings"
)

// Value is one cell of a result. A blank has no Text and is not Computed.
type Value struct {
	Text     string  // a cell as spelled, a word or a period; "" for a computed number
	Number   float64 // NaN if it has none
	Computed bool
}

// String writes a computed number in plain digits, without float noise.
func (v Value) String() string {
	if v.Computed {
		return formatNumber(v.Number)
	}
	return v.Text
}

// Result is what a program gave. Its values are made when they are asked for.
type Result struct {
	runner        *Runner
	expr          *Expr
	length, width int

	// Its content is one of these.
	scalar  datum
	line    []datum
	fetched *fetched
	lines   *set // rows or groups, which fields and then measures describe

	fields   []*field
	measures []*Expr
	merged   bool // a line stands for every spelling of its values
}

// Len is the number of lines. It is 0 when the program has no value.
func (r *Result) Len() int { return r.length }

// Width is the number of columns.
func (r *Result) Width() int { return r.width }

// At returns one value.
func (r *Result) At(row, col int) Value {
	if r.fetched != nil {
		return r.fetched.at(row, col)
	}
	return r.datumAt(row, col).value()
}

func (r *Result) datumAt(row, col int) datum {
	switch {
	case r.line != nil:
		return r.line[col]
	case r.lines == nil:
		return r.scalar
	}
	item, groups := r.lines.inOrder()[row], r.lines.groups
	switch {
	case col >= len(r.fields):
		return r.runner.measureGroups(r.measures[col-len(r.fields)], groups)[item]
	case groups != nil:
		return r.fields[col].representative(groups.firstRow(item))
	case r.merged:
		return r.fields[col].representative(item)
	}
	return r.fields[col].at(item)
}

// Columns names the columns.
func (r *Result) Columns() []string {
	switch {
	case r.expr.Type() == Truth || r.expr.Op == Choose:
		return []string{"answer"}
	case r.expr.Op == Of:
		return []string{heading(r.expr.Args[0])}
	case r.expr.Type() != List:
		return []string{strings.TrimPrefix(English(r.expr), "the ")}
	}
	var names []string
	for _, e := range r.shown() {
		names = append(names, heading(e))
	}
	return names
}

func heading(e *Expr) string { return describe(e).text }

// shown returns the expression of each column of a list.
func (r *Result) shown() []*Expr {
	if r.expr.Op != Summary {
		return r.expr.Args[1:]
	}
	groups := r.expr.Args[0]
	for groups.Op != Group {
		groups = groups.Args[0]
	}
	return slices.Concat(groups.Args[1:], r.expr.Args[1:])
}

// Ranking returns what the lines were ranked by, with a value for each line,
// unless they were not ranked or it is a column already.
func (r *Result) Ranking() (name string, values []Value) {
	var by *Expr
	if r.fetched != nil {
		by = r.fetched.rankedBy
	} else if r.lines != nil {
		by = r.lines.rankedBy
	}
	if by == nil || slices.ContainsFunc(r.shown(), func(e *Expr) bool { return e.hash == by.hash }) {
		return "", nil
	}
	if r.fetched != nil {
		return heading(by), r.fetched.column(r.width)
	}
	values = make([]Value, r.length)
	for i, item := range r.lines.inOrder() {
		if r.lines.groups != nil {
			values[i] = r.runner.measureGroups(by, r.lines.groups)[item].value()
		} else {
			values[i] = r.runner.field(by).at(item).value()
		}
	}
	return heading(by), values
}
