package logic

import (
	"slices"
	"strings"
)

// maxListed is the most values that SQL spells out in an IN list or a CASE.
const maxListed = 50

// textOf returns the field of a term whose database values are that field's texts.
func (w *fileStore) textOf(t term) (*field, bool) {
	if t.origin == nil || t.storage != textual {
		return nil, false
	}
	f := w.runner.field(t.origin)
	return f, f.column != nil
}

// folded is the SQL of text.Fold, on the values that the term can have.
func (w *fileStore) folded(t term) string {
	if t.leaf != nil {
		return w.dialect.Text(t.leaf.folded)
	}
	f, ok := w.textOf(t)
	if !ok {
		return w.withhold()
	}
	folded, lower := f.folded(), "LOWER("+t.sql+")"
	exception := func(code uint32) (string, bool) { return folded[code], folded[code] != lowerASCII(f.text(code)) }
	if f.onlyLowers.get(func() bool {
		for code := range uint32(f.size) {
			if _, differs := exception(code); differs && !f.blank(code) {
				return false
			}
		}
		return true
	}) {
		return lower
	}
	return w.respell(f, t.sql, lower, exception)
}

// respell writes otherwise, except for the few values of f that exception replaces.
func (w *fileStore) respell(f *field, value, otherwise string, exception func(code uint32) (string, bool)) string {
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

// equalsLiteral lists the spellings that the executor takes for the literal.
func (w *fileStore) equalsLiteral(t term, rel relation, l *leaf) string {
	f, wanted := w.runner.field(t.origin), literalDatum(l)
	values := w.listed(t, byCode(f, false, func(code uint32) bool { return equalTo.holds(f.datum(code), wanted) }))
	if len(values) == 0 {
		if l.domain != textual || t.storage != textual && t.show == nil {
			return w.withhold()
		}
		values = []string{w.dialect.Text(l.text)}
	}
	return oneOf(t.shown(), values, rel == otherTo)
}

// listed writes the wanted values of a term's field, if SQL can tell them from the others.
func (w *fileStore) listed(t term, wanted []bool) []string {
	f := w.runner.field(t.origin)
	var values []string
	for code, isWanted := range wanted {
		if !isWanted {
			continue
		}
		if value := w.stored(t, f, uint32(code)); !slices.Contains(values, value) {
			values = append(values, value)
		}
		if len(values) > maxListed {
			w.withhold()
			return nil
		}
	}
	if t.storage == textual {
		return values
	}
	// "1.0" and "1" are one number to a database.
	if t.places == noisy || f.hasValue(func(code uint32) bool {
		return !wanted[code] && slices.Contains(values, w.stored(t, f, code))
	}) {
		w.withhold()
	}
	return values
}

// stored writes a value as the term shows it in the database.
func (w *fileStore) stored(t term, f *field, code uint32) string {
	switch {
	case t.storage == textual || t.show != nil:
		return w.dialect.Text(f.shown(code))
	case t.storage == dated:
		return w.dialect.Text(isoText(f.date(code)))
	}
	return sqlNumber(f.number(code))
}

func (w *fileStore) identical(t term) term {
	if f, ok := w.textOf(t); ok && !t.canonical {
		ids := f.ids()
		t.sql = w.respell(f, t.sql, t.sql, func(code uint32) (string, bool) { return f.text(ids[code]), ids[code] != code })
	}
	return t
}

func (w *fileStore) sortable(t term) term {
	if f, _ := w.textOf(t); t.domain != textual || !sortsAsSpelled(f) {
		w.withhold()
	}
	return w.identity(t)
}

func (w *fileStore) textKey(t term) string {
	f, isText := w.textOf(t)
	switch {
	case !isText || t.domain != textual:
		return w.withhold()
	case sortsAsSpelled(f):
		return w.identity(t).sql
	}
	return w.folded(t)
}

func (w *fileStore) trimmed(t term) string {
	f, ok := w.textOf(t)
	if !ok || f.hasValue(func(code uint32) bool { return strings.TrimSpace(f.text(code)) != f.text(code) }) {
		return w.withhold()
	}
	return t.sql
}

// passes uses LIKE where that matches just the right values, and otherwise lists them.
func (w *fileStore) passes(test textTest, e *Expr) string {
	w.withholdTotals(e)
	column, f, wanted := w.term(e.Args[0]), w.runner.field(e.Args[0]), e.Args[1].leaf
	if w.withheld {
		return ""
	}
	matches := byCode(f, false, test.test(f, wanted))
	differs := func(code uint32) bool { return test.has(lowerASCII(f.text(code)), wanted.folded) != matches[code] }
	if test.has != nil && column.storage == textual && !strings.ContainsAny(wanted.folded, `%_\`) && !f.hasValue(differs) {
		return "LOWER(" + column.sql + ") LIKE " + w.dialect.Text(test.like(wanted.folded))
	}
	if values := w.listed(column, matches); len(values) > 0 {
		return oneOf(column.sql, values, false)
	}
	return "1 = 0"
}
