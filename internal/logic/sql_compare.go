package logic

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
		return w.store.equalsLiteral(a, rel, b.leaf)
	case a.domain == textual && b.domain == textual:
		return test(w.store.folded(a), w.store.folded(b))
	case a.domain == dated && b.domain == dated && b.leaf != nil:
		return test(w.partsOf(a, b.leaf))
	case a.domain == dated && b.domain == dated && a.hasClock != b.hasClock:
		return test(w.dialect.part(dayDate, w.date(a)), w.dialect.part(dayDate, w.date(b)))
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
		return w.numberValue(float64(t.leaf.date.Year))
	case t.leaf != nil:
		return w.withhold()
	}
	return w.dialect.part(yearNumber, w.date(t))
}

// partsOf returns the parts of a date that a literal has, and the literal in the same form.
func (w *writer) partsOf(t term, l *leaf) (parts, literal string) {
	date, d := w.date(t), l.date
	switch {
	case isWholeDate(d) && t.hasClock:
		return w.dialect.part(dayDate, date), w.value(StoredDate, l.text)
	case isWholeDate(d):
		return date, w.value(StoredDate, l.text)
	case d.Month == 0 && d.Day != 0:
		return w.withhold(), ""
	case d.Month == 0:
		return w.dialect.part(yearNumber, date), w.numberValue(float64(d.Year))
	case d.Year != 0 && d.Day == 0:
		return w.dialect.part(monthText, date), w.value(StoredText, l.text)
	case d.Year != 0:
		return w.withhold(), ""
	case d.Day == 0:
		return w.dialect.part(monthNumber, date), w.numberValue(float64(d.Month))
	}
	return w.dialect.part(monthDayNumber, date), w.numberValue(float64(d.Month)*100 + float64(d.Day))
}
