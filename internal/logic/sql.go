package logic

import "fmt"

// maxSQL bounds the text, which can double with each level of a program.
const maxSQL = 20_000

// writer turns one program into SQL.
type writer struct {
	store   store
	dialect *Dialect
	names   []string // of the columns
	body    []string // the condition that leaves out total rows, if there are any

	// slots is set for a database. Its SQL is a draft, with slots for values and for table-wide figures.
	slots *slots
	// sharing makes each aggregate of a group filter its own rows, so that programs can share a scan.
	sharing bool

	withheld bool
	reason   string // why, for the user
}

// store writes the SQL that depends on what is known of the table: all the values
// of a file, or only the schema of a database.
type store interface {
	column(e *Expr) term
	// years is a column's values as years, if they are numbers.
	years(column *Expr) (term, bool)
	// relation is what a query with these parts selects from.
	relation(parts string) string

	// rowNumber is a row's place in the table, and bodyNumber its place among those that are no totals.
	rowNumber() string
	bodyNumber() string
	hasRowOrder() bool
	// withholdTotals gives up if some rows are total rows, since every query leaves those out.
	withholdTotals(rows *Expr)

	// identical rewrites a column's text so that equal values are equal in SQL too.
	identical(t term) term
	// sortable rewrites it so that MIN and MAX pick the right values.
	sortable(t term) term
	folded(t term) string
	textKey(t term) string // sorts as the text does
	trimmed(t term) string
	equalsLiteral(t term, rel relation, l *leaf) string
	passes(test textTest, e *Expr) string

	// settled is a noisy number in the form in which it is compared.
	settled(sql string) string
	linesQuery(l listing) string
}

// withhold gives up on the query. Writing goes on, and its outcome is dropped.
func (w *writer) withhold() string {
	w.withheld = true
	return ""
}

// decline withholds the query for a reason, unless it has been withheld for another.
func (w *writer) decline(reason string) string {
	if !w.withheld {
		w.reason = reason
	}
	return w.withhold()
}

// finish checks the SQL written for e, and names e if it is the first part that has none.
func (w *writer) finish(e *Expr, size int) (ok bool) {
	if size > maxDraft || size > maxSQL && w.slots == nil {
		w.decline(tooLarge)
	}
	if w.withheld && w.reason == "" && w.slots != nil {
		w.reason = fmt.Sprintf("%s can't compute %s", w.dialect.Name, English(e))
	}
	return !w.withheld
}

const tooLarge = "the SQL for that would be too long"

func (w *writer) query(e *Expr) string {
	if e.Type() == List {
		return w.listQuery(e.Op.sqlListing(w, e))
	}
	t := w.answer(e)
	if t.query != "" && t.show == nil {
		return t.query
	}
	return "SELECT " + t.shown()
}

// answer is the term of a whole program that is no list.
func (w *writer) answer(e *Expr) term {
	if e.Type() == Truth {
		return w.either(w.term(e), Text("yes"), Text("no"))
	}
	return w.term(e)
}

func (w *writer) term(e *Expr) term {
	var t term
	if e.Op.sqlTerm == nil || w.withheld {
		w.withhold()
	} else {
		t = e.Op.sqlTerm(w, e)
	}
	if !w.finish(e, len(t.sql)) {
		return term{}
	}
	if e.Type() == Field {
		t.origin = e
	}
	return t
}

func (w *writer) selection(e *Expr) selection {
	s := e.Op.sqlSelection(w, e)
	size := 0
	for _, conditions := range [...][]string{s.where, s.having} {
		for _, condition := range conditions {
			size += len(condition)
		}
	}
	if !w.finish(e, size) {
		return selection{}
	}
	return s
}

func (w *writer) measure(e *Expr, in scope) term {
	t := e.Op.sqlMeasure(w, e, in)
	if !w.finish(e, len(t.sql)) {
		return term{}
	}
	return t
}

// alias returns a name that hides no column.
func (w *writer) alias(name string) string {
	for containsFold(w.names, name) {
		name += "_"
	}
	return name
}

// either turns a truth into one of two words.
func (w *writer) either(truth term, ifTrue, ifFalse *Expr) term {
	a, b := w.value(StoredText, ifTrue.Text()), w.value(StoredText, ifFalse.Text())
	sql := "CASE WHEN " + truth.sql + " THEN " + a + " ELSE " + b + " END"
	if truth.nullable {
		sql = "CASE " + truth.sql + " WHEN TRUE THEN " + a + " WHEN FALSE THEN " + b + " END"
	}
	return term{sql: sql, domain: textual, storage: textual}
}
