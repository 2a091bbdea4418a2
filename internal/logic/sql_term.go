package logic

import (
	"cmp"
	"math"
	"strconv"
)

// term is the SQL of one value.
type term struct {
	sql      string
	query    string // set when sql is this query in brackets
	domain   domain // the executor's
	storage  domain // the database's, which holds "3-1" and "1:23" as text
	places   precision
	show     func(sql string) string // set when sql sorts as the value does but does not look like it
	origin   *Expr                   // the field that this is a value of
	spelling string                  // set when sql is the same for all spellings of a value, and this is one of them
	leaf     *leaf                   // set in a literal

	nullable   bool
	compound   bool // needs brackets as an operand
	aggregates bool // has an aggregate of the enclosing query
	wide       bool // has the dialect's type for arithmetic
	hasClock   bool
	canonical  bool // has one spelling for each value
}

func numberTerm(sql string, places precision) term {
	return term{sql: sql, places: places, nullable: true}
}

func queryTerm(query string, places precision) term {
	return term{sql: "(" + query + ")", query: query, places: places, nullable: true}
}

func (t term) operand() string {
	if t.compound {
		return "(" + t.sql + ")"
	}
	return t.sql
}

func (t term) shown() string {
	if t.show != nil {
		return t.show(t.sql)
	}
	return t.spelled()
}

func (t term) spelled() string { return cmp.Or(t.spelling, t.sql) }

// isText reports whether the term is a cell that the database holds as text.
func (t term) isText() bool { return t.isCell() && t.storage == textual }

func (t term) isCell() bool { return t.origin != nil && t.origin.Op == ColumnRef }

func (w *writer) literal(l *leaf) term {
	t := term{domain: l.domain, storage: l.domain, leaf: l, places: precision(0).covering(l.number)}
	switch l.domain {
	case numeric:
		t.sql, t.compound = w.numberValue(l.number), l.number < 0
	case dated:
		t.sql = w.value(StoredDate, l.text)
	default:
		t.sql = w.value(StoredText, l.text)
	}
	return t
}

func (w *writer) numberValue(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < exactIntegers {
		return w.value(StoredInteger, sqlNumber(x))
	}
	return w.value(StoredFloat, sqlNumber(x))
}

func sqlNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// number is the term for use as a number.
func (w *writer) number(t term) term {
	if t.storage != numeric || t.domain != numeric {
		w.declineUse(t, "numbers")
	}
	return t
}

// date is the term for use as a whole date.
func (w *writer) date(t term) string {
	if t.storage != dated || t.leaf != nil && !isWholeDate(t.leaf.date) {
		return w.declineUse(t, "dates")
	}
	return t.sql
}

func (w *writer) declineUse(t term, as string) string {
	if !t.isCell() {
		return w.withhold()
	}
	return w.decline("the database does not hold " + t.origin.Text() + " as " + as)
}

// identity rewrites a term so that equal values are equal in SQL too.
func (w *writer) identity(t term) term {
	if t.places == noisy {
		if w.slots != nil {
			t.spelling = t.sql
		}
		t.sql, t.places, t.compound = w.settled(t), verbatim, false
	} else {
		t = w.store.identical(t)
	}
	t.canonical, t.query = true, ""
	return t
}

// sortKey is SQL that sorts as the term's values do.
func (w *writer) sortKey(t term) string {
	if t.isText() || t.domain == textual {
		return w.store.textKey(t)
	}
	return w.settled(t)
}
