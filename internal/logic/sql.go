package logic

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
)

// maxSQL bounds the text, which can double with each level of a program.
const maxSQL = 20_000

// SQL writes a query that gives e's rows, or reports that there is none.
//
// The query expects a table that holds t's rows in order, with blanks as NULL,
// plain Number and Year columns as numbers, plain Date columns as dates and the
// rest as text. A result that has no value comes back as one line of NULL.
func SQL(e *Expr, t *table.Table, d *Dialect) (string, bool) {
	if Check(e, t) != nil {
		return "", false
	}
	w := &writer{runner: NewRunner(t), dialect: d}
	for _, c := range t.Columns {
		if containsFold(w.names, c.Name) {
			return "", false // databases take such names for one
		}
		w.names = append(w.names, c.Name)
	}
	w.body = w.bodyCondition()
	query := w.query(e)
	if w.withheld || len(query) > maxSQL || strings.ContainsRune(query, 0) || w.roundsNoise && w.runner.hasTinyNoise(e) {
		return "", false
	}
	return query, true
}

// writer turns one program into SQL. It may look at the table's values, since
// SQL agrees with the executor on case, accents and blanks only for some data.
type writer struct {
	runner  *Runner
	dialect *Dialect
	names   []string // of the columns
	body    []string // the condition that leaves out total rows, if there are any

	withheld    bool
	usesRowIDs  bool
	roundsNoise bool
}

// withhold gives up on the query. Writing goes on, and its outcome is dropped.
func (w *writer) withhold() string {
	w.withheld = true
	return ""
}

func (w *writer) query(e *Expr) string {
	if e.Type() == List {
		return e.Op.sqlQuery(w, e)
	}
	t := w.term(e)
	switch {
	case e.Type() == Truth:
		return "SELECT " + w.either(t, "yes", "no")
	case t.query != "" && t.show == nil:
		return t.query
	}
	return "SELECT " + t.shown()
}

func (w *writer) term(e *Expr) term {
	if e.Op.sqlTerm == nil || w.withheld {
		return term{sql: w.withhold()}
	}
	t := e.Op.sqlTerm(w, e)
	if e.Type() == Field {
		t.origin = e
	}
	if len(t.sql) > maxSQL {
		return term{sql: w.withhold()}
	}
	return t
}

func (w *writer) selection(e *Expr) selection {
	s := e.Op.sqlSelection(w, e)
	size := 0
	for _, condition := range slices.Concat(s.where, s.having) {
		size += len(condition)
	}
	if size > maxSQL {
		w.withhold()
	}
	if w.withheld {
		return selection{}
	}
	return s
}

func (w *writer) measure(e *Expr, in scope) term {
	t := e.Op.sqlMeasure(w, e, in)
	if len(t.sql) > maxSQL {
		return term{sql: w.withhold()}
	}
	return t
}

// rowNumber is a row's place in the table.
func (w *writer) rowNumber() string {
	number, ok := w.dialect.RowNumber(w.names)
	if !ok {
		return w.withhold()
	}
	w.usesRowIDs = true
	return number
}

// bodyNumber is a row's place in the body, which SQL knows only if the total rows come last.
func (w *writer) bodyNumber() string {
	if body := w.runner.body; len(body) > 0 && int(body[len(body)-1]) != len(body)-1 {
		return w.withhold()
	}
	return w.rowNumber()
}

// alias returns a name that hides no column.
func (w *writer) alias(name string) string {
	for containsFold(w.names, name) {
		name += "_"
	}
	return name
}

// bodyCondition looks for a text column whose labels tell the total rows from all others.
func (w *writer) bodyCondition() []string {
	t := w.runner.table
	totals := t.Totals()
	if len(totals) == 0 {
		return nil
	}
	for _, c := range t.Columns {
		if labels := w.totalLabels(c, totals); labels != nil {
			name := w.dialect.Identifier(c.Name)
			condition := oneOf(name, labels, true)
			if w.runner.columnField(c.Name).hasBlank() {
				condition = "(" + name + " IS NULL OR " + condition + ")"
			}
			return []string{condition}
		}
	}
	w.withhold()
	return nil
}

func (w *writer) totalLabels(c *table.Column, totals []int32) []string {
	if storageOf(c) != textual {
		return nil
	}
	var codes []uint32
	var labels []string
	for _, row := range totals {
		code := c.Codes[row]
		if c.Blank(code) || len(codes) > maxListed {
			return nil
		}
		if !slices.Contains(codes, code) {
			codes, labels = append(codes, code), append(labels, w.dialect.Text(c.Text(code)))
		}
	}
	if slices.ContainsFunc(w.runner.body, func(row int32) bool { return slices.Contains(codes, c.Codes[row]) }) {
		return nil
	}
	return labels
}

// either turns a truth into one of two words.
func (w *writer) either(truth term, ifTrue, ifFalse string) string {
	a, b := w.dialect.Text(ifTrue), w.dialect.Text(ifFalse)
	if truth.nullable {
		return "CASE " + truth.sql + " WHEN TRUE THEN " + a + " WHEN FALSE THEN " + b + " END"
	}
	return "CASE WHEN " + truth.sql + " THEN " + a + " ELSE " + b + " END"
}

func oneOf(value string, choices []string, negated bool) string {
	switch {
	case len(choices) == 1 && negated:
		return value + " <> " + choices[0]
	case len(choices) == 1:
		return value + " = " + choices[0]
	case negated:
		value += " NOT"
	}
	return value + " IN (" + strings.Join(choices, ", ") + ")"
}
