package logic

import (
	"slices"
	"strconv"
)

// compare writes a test that is NULL when a value is missing. It follows relation.compare.
func (w *writer) compare(a term, rel relation, b term) string {
	if a.leaf != nil && b.leaf == nil {
		return w.compare(b, rel.mirrored(), a)
	}
	test := func(left, right string) string { return left + " " + rel.sql + " " + right }
	oneField := a.origin != nil && b.origin != nil && a.origin.hash == b.origin.hash
	switch {
	case oneField && rel.isEquality():
		return test(w.identity(a).sql, w.identity(b).sql)
	case oneField:
		return test(w.sortKey(a), w.sortKey(b))
	case b.leaf != nil && a.origin != nil && rel.isEquality() && (a.storage == textual || b.domain == textual || a.domain == named):
		return w.equalsLiteral(a, rel, b.leaf)
	case a.domain == textual && b.domain == textual:
		return test(w.folded(a), w.folded(b))
	case a.domain == dated && b.domain == dated && b.leaf != nil:
		return test(w.partsOf(a, b.leaf))
	case a.domain == dated && b.domain == dated && a.hasClock != b.hasClock:
		return test(w.dialect.DatePart(DayDate, w.date(a)), w.dialect.DatePart(DayDate, w.date(b)))
	case a.domain == dated && b.domain == dated:
		return test(w.date(a), w.date(b))
	}
	return test(w.numberOrYear(a), w.numberOrYear(b))
}

// mirrored is the relation with its sides swapped.
func (rel relation) mirrored() relation {
	switch rel {
	case moreThan:
		return lessThan
	case lessThan:
		return moreThan
	case noLess:
		return noMore
	case noMore:
		return noLess
	}
	return rel
}

func (w *writer) numberOrYear(t term) string {
	switch {
	case t.domain != dated:
		return w.settled(w.number(t))
	case t.leaf != nil && t.leaf.date.Month == 0:
		return strconv.Itoa(int(t.leaf.date.Year))
	case t.leaf != nil:
		return w.withhold()
	}
	return w.dialect.DatePart(YearNumber, w.date(t))
}

// partsOf returns the parts of a date that a literal has, and the literal in the same form.
func (w *writer) partsOf(t term, l *leaf) (parts, literal string) {
	date, d := w.date(t), l.date
	switch {
	case isWholeDate(d) && t.hasClock:
		return w.dialect.DatePart(DayDate, date), w.dialect.Date(l.text)
	case isWholeDate(d):
		return date, w.dialect.Date(l.text)
	case d.Month == 0 && d.Day != 0:
		return w.withhold(), ""
	case d.Month == 0:
		return w.dialect.DatePart(YearNumber, date), strconv.Itoa(int(d.Year))
	case d.Year != 0 && d.Day == 0:
		return w.dialect.DatePart(MonthText, date), w.dialect.Text(l.text)
	case d.Year != 0:
		return w.withhold(), ""
	case d.Day == 0:
		return w.dialect.DatePart(MonthNumber, date), strconv.Itoa(int(d.Month))
	}
	return w.dialect.DatePart(MonthDayNumber, date), strconv.Itoa(int(d.Month)*100 + int(d.Day))
}

// equalsLiteral lists the spellings that the executor takes for the literal.
func (w *writer) equalsLiteral(t term, rel relation, l *leaf) string {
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
func (w *writer) listed(t term, wanted []bool) []string {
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
func (w *writer) stored(t term, f *field, code uint32) string {
	switch {
	case t.storage == textual || t.show != nil:
		return w.dialect.Text(f.shown(code))
	case t.storage == dated:
		return w.dialect.Date(isoText(f.date(code)))
	}
	return sqlNumber(f.number(code))
}
