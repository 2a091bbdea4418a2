package logic

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// SQL writes a query that gives e's rows, or reports that there is none.
//
// The query expects an SQLite table that holds t's rows in order, with blanks as NULL,
// plain Number and Year columns as numbers, plain Date columns as dates and the
// rest as text. A result that has no value comes back as one line of NULL.
func SQL(e *Expr, t *table.Table, d *Dialect) (string, bool) {
	if Check(e, t) != nil {
		return "", false
	}
	w := &fileStore{writer: &writer{dialect: d}, runner: NewRunner(t)}
	w.store = w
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

// fileStore writes SQL for a file. It looks at the table's values, so that its SQL is plain
// where they are, and agrees with the executor on case, accents and blanks where they are not.
type fileStore struct {
	*writer
	runner      *Runner
	usesRowIDs  bool
	roundsNoise bool
}

func (w *fileStore) relation(string) string { return w.dialect.Identifier(w.runner.table.Name) }

func (w *fileStore) hasRowOrder() bool { return true }

func (w *fileStore) rowNumber() string {
	for _, name := range [...]string{"rowid", "_rowid_", "oid"} {
		if !containsFold(w.names, name) {
			w.usesRowIDs = true
			return name
		}
	}
	return w.withhold()
}

// bodyNumber is known to SQL only if the total rows come last.
func (w *fileStore) bodyNumber() string {
	if body := w.runner.body; len(body) > 0 && int(body[len(body)-1]) != len(body)-1 {
		return w.withhold()
	}
	return w.rowNumber()
}

// bodyCondition looks for a text column whose labels tell the total rows from all others.
func (w *fileStore) bodyCondition() []string {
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

func (w *fileStore) totalLabels(c *table.Column, totals []int32) []string {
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

func (w *fileStore) withholdTotals(e *Expr) {
	if w.body != nil && slices.ContainsFunc(w.runner.rows(e), func(row int32) bool { return w.runner.table.IsTotal(int(row)) }) {
		w.withhold()
	}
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

func (w *fileStore) column(e *Expr) term {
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

// isoText is a date as a database holds it.
func isoText(d text.Date) string {
	if d.Clock == 0 {
		return d.String()
	}
	seconds := d.Clock - 1
	d.Clock = 0
	return fmt.Sprintf("%s %02d:%02d:%02d", d, seconds/3600, seconds/60%60, seconds%60)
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

func (w *fileStore) years(column *Expr) (term, bool) {
	f := w.runner.field(column)
	if f.domain != numeric || f.date == nil {
		return term{}, false
	}
	if f.hasValue(func(code uint32) bool { return float64(f.date(code).Year) != f.number(code) }) {
		w.withhold()
	}
	return w.number(w.term(column)), true
}

// A file's SQL rounds noisy numbers to a fixed number of places, where the executor
// keeps significant digits. The two agree unless the numbers are tiny.
const (
	noisePlaces   = 10
	smallestNoisy = 1e-5
)

func (w *fileStore) settled(sql string) string {
	w.roundsNoise = true
	return fmt.Sprintf("ROUND(%s, %d)", sql, noisePlaces)
}

// linesQuery keeps the file's order, and spells it out only where a plain scan might not have it.
func (w *fileStore) linesQuery(l listing) string {
	rows, values := l.rows.narrowed(l.present...), shownTerms(l.values)
	needsOrder := len(rows.order) > 0 || rows.keys != nil || w.usesRowIDs
	switch all := l.rows.limited; {
	case !needsOrder && l.distinct:
		return w.from(rows, "DISTINCT "+strings.Join(values, ", "))
	case !needsOrder:
		return w.from(rows, values...)
	case !l.distinct && all != nil && l.present == nil:
		return w.from(*all, values...) + w.orderBy(*all, false) + w.dialect.limit(l.rows.limit, 0)
	case !l.distinct:
		return w.from(rows, values...) + w.orderBy(rows, false)
	}
	names, place := w.named("value", values), w.alias("place")
	numbered := w.from(rows, append(values, "ROW_NUMBER() OVER ("+strings.TrimSpace(w.orderBy(rows, false))+") AS "+place)...)
	keys := strings.Join(names, ", ")
	return "SELECT " + keys + " FROM (" + numbered + ") AS numbered GROUP BY " + keys + " ORDER BY MIN(" + place + ")"
}
