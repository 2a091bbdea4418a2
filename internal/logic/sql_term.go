package logic

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// maxListed is the most values that SQL spells out in an IN list or a CASE.
const maxListed = 50

// term is the SQL of one value.
type term struct {
	sql     string
	query   string // set when sql is this query in brackets
	domain  domain // the executor's
	storage domain // the database's, which holds "3-1" and "1:23" as text
	places  precision
	show    func(sql string) string // set when sql sorts as the value does but does not look like it
	origin  *Expr                   // the field that this is a value of
	leaf    *leaf                   // set in a literal

	nullable   bool
	compound   bool // needs brackets as an operand
	aggregates bool // has an aggregate of the enclosing query
	hasClock   bool
	canonical  bool // has one spelling for each value
}

func numberTerm(sql string, places precision) term {
	return term{sql: sql, places: places, nullable: true}
}

func queryTerm(query string, places precision) term {
	return term{sql: "(" + query + ")", query: query, places: places, nullable: true}
}

func (t term) shown() string {
	if t.show != nil {
		return t.show(t.sql)
	}
	return t.sql
}

func (t term) operand() string {
	if t.compound {
		return "(" + t.sql + ")"
	}
	return t.sql
}

// storageOf is how a database holds a column: numeric, dated or textual.
func storageOf(c *table.Column) domain {
	switch {
	case (c.Kind == table.Number || c.Kind == table.Year) && c.Plain():
		return numeric
	case c.Kind == table.Date && c.Plain():
		return dated
	}
	return textual
}

func (w *writer) column(e *Expr) term {
	f := w.runner.field(e)
	t := term{sql: w.dialect.Identifier(f.column.Name), domain: f.domain, storage: storageOf(f.column), nullable: f.hasBlank()}
	switch t.storage {
	case numeric:
		t.places = f.precision()
	case dated:
		t.hasClock = f.hasValue(func(code uint32) bool { return f.date(code).Clock != 0 })
		if t.hasClock && f.hasValue(func(code uint32) bool { return f.date(code).Clock == 0 }) {
			w.withhold() // a database would take a missing time for midnight
		}
	default:
	}
	return t
}

func (f *field) hasValue(test func(code uint32) bool) bool {
	for code := range uint32(f.size) {
		if !f.blank(code) && test(code) {
			return true
		}
	}
	return false
}

func (w *writer) literal(l *leaf) term {
	t := term{domain: l.domain, storage: l.domain, leaf: l, places: precision(0).covering(l.number)}
	switch l.domain {
	case numeric:
		t.sql, t.compound = sqlNumber(l.number), l.number < 0
	case dated:
		t.sql = w.dialect.Date(l.text)
	default:
		t.sql = w.dialect.Text(l.text)
	}
	return t
}

func sqlNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// isoText is a date as a database holds it.
func isoText(d text.Date) string {
	if d.Clock == 0 {
		return d.String()
	}
	seconds := d.Clock - 1
	d.Clock = 0
	return fmt.Sprintf("%s %02d:%02d:%02d", d, seconds/3600, seconds/60%60, seconds%60)
}

// number is the term for use in arithmetic.
func (w *writer) number(t term) term {
	if t.storage != numeric || t.domain != numeric {
		w.withhold()
	}
	return t
}

// date is the term for use as a whole date.
func (w *writer) date(t term) string {
	if t.storage != dated || t.leaf != nil && !isWholeDate(t.leaf.date) {
		return w.withhold()
	}
	return t.sql
}

// rounded removes the noise from a sum, a difference or a product of decimals.
func rounded(t term) term {
	if t.places > 0 {
		t.sql, t.compound = fmt.Sprintf("ROUND(%s, %d)", t.sql, t.places), false
	}
	return t
}

// SQL rounds noisy numbers to a fixed number of places, where the executor
// keeps significant digits. The two agree unless the numbers are tiny.
const (
	noisePlaces   = 10
	smallestNoisy = 1e-5
)

func (w *writer) settled(t term) string {
	if t.places != noisy {
		return t.sql
	}
	w.roundsNoise = true
	return fmt.Sprintf("ROUND(%s, %d)", t.sql, noisePlaces)
}

// hasTinyNoise reports whether running e computes a number that SQL would round away.
func (r *Runner) hasTinyNoise(e *Expr) bool {
	r.Run(e)
	tiny := func(x float64) bool { return x != 0 && math.Abs(x) < smallestNoisy }
	for _, known := range r.memo.byHash {
		switch known := known.value.(type) {
		case *field:
			if known.isNoisy() && slices.ContainsFunc(known.numbers(), tiny) {
				return true
			}
		case *Result:
			if tiny(known.scalar.number) {
				return true
			}
		case *set:
			if known.groups == nil {
				continue
			}
			for _, values := range known.groups.values.byHash {
				if slices.ContainsFunc(values.value, func(d datum) bool { return tiny(d.number) }) {
					return true
				}
			}
		}
	}
	return false
}

// textOf returns the field of a term whose database values are that field's texts.
func (w *writer) textOf(t term) (*field, bool) {
	if t.origin == nil || t.storage != textual {
		return nil, false
	}
	f := w.runner.field(t.origin)
	return f, f.column != nil
}

// identity rewrites a term so that equal values are equal in SQL too.
func (w *writer) identity(t term) term {
	if t.places == noisy {
		t.sql, t.places, t.compound = w.settled(t), verbatim, false
	} else if f, ok := w.textOf(t); ok && !t.canonical {
		ids := f.ids()
		t.sql = w.respell(f, t.sql, t.sql, func(code uint32) (string, bool) { return f.text(ids[code]), ids[code] != code })
	}
	t.canonical, t.query = true, ""
	return t
}

// folded is the SQL of text.Fold, on the values that the term can have.
func (w *writer) folded(t term) string {
	if t.leaf != nil {
		return w.dialect.Text(t.leaf.folded)
	}
	f, ok := w.textOf(t)
	if !ok {
		return w.withhold()
	}
	folded := f.folded()
	return w.respell(f, t.sql, "LOWER("+t.sql+")", func(code uint32) (string, bool) {
		return folded[code], folded[code] != lowerASCII(f.text(code))
	})
}

// respell writes otherwise, except for the few values of f that exception replaces.
func (w *writer) respell(f *field, value, otherwise string, exception func(code uint32) (string, bool)) string {
	var cases []string
	for code := range uint32(f.size) {
		if f.blank(code) {
			continue
		}
		if replacement, ok := exception(code); ok {
			cases = append(cases, " WHEN "+w.dialect.Text(f.text(code))+" THEN "+w.dialect.Text(replacement))
		}
		if len(cases) > maxListed {
			return w.withhold()
		}
	}
	if cases == nil {
		return otherwise
	}
	return "CASE " + value + strings.Join(cases, "") + " ELSE " + otherwise + " END"
}

func lowerASCII(s string) string {
	return strings.Map(func(c rune) rune {
		if 'A' <= c && c <= 'Z' {
			return c + 'a' - 'A'
		}
		return c
	}, s)
}

// sortKey is SQL that sorts as the term's values do.
func (w *writer) sortKey(t term) string {
	f, isText := w.textOf(t)
	switch {
	case !isText && t.domain != textual:
		return w.settled(t)
	case !isText || t.domain != textual:
		return w.withhold()
	case sortsAsSpelled(f):
		return w.identity(t).sql
	}
	return w.folded(t)
}

// sortsAsSpelled reports whether a text column's values have one order by bytes and when folded.
func sortsAsSpelled(f *field) bool {
	const worthSorting = 10_000
	if f.size > worthSorting {
		return false
	}
	ids, folded := f.ids(), f.folded()
	values := slices.DeleteFunc(sequence[uint32](f.size), func(code uint32) bool { return ids[code] != code })
	slices.SortFunc(values, func(a, b uint32) int { return strings.Compare(f.text(a), f.text(b)) })
	return slices.IsSortedFunc(values, func(a, b uint32) int { return strings.Compare(folded[a], folded[b]) })
}
