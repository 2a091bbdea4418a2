package text

import "slices"

// link says how the question joins two literals: not at all, as a list, or as a range.
func (r literalReader) link(a, b Literal) (joined, isRange bool) {
	if a.To == b.From {
		mark := r.mark(b.From)
		return mark == "-" || mark == ",", mark == "-"
	}
	if r.skip(a.To+1, "the") != b.From {
		return false, false
	}
	between := r.is(a.From-1, "between") || r.is(a.From-1, "the") && r.is(a.From-2, "between")
	isRange = r.is(a.To, "to through thru until till") || between && r.is(a.To, "and")
	return isRange || r.is(a.To, "and or & vs versus than"), isRange
}

// shareMonths turns the bare day of "March 5-10, 2020" or "5 to 10 March" into a date.
func (r literalReader) shareMonths(literals []Literal) []Literal {
	for i := 0; i+1 < len(literals); i++ {
		a, b := &literals[i], &literals[i+1]
		joined, isRange := r.link(*a, *b)
		switch {
		case !joined:
		case b.Date.Day != 0 && b.Kind == DateLiteral && r.isBareDay(*a, isRange) && r.isDayFirst(*b):
			if date, ok := calendarDate(int(b.Date.Year), int(b.Date.Month), int(a.Number)); ok && date.Day < b.Date.Day {
				*a = Literal{From: a.From, To: a.To, Kind: DateLiteral, Date: date}
			}
		case a.Date.Day != 0 && a.Kind == DateLiteral && a.Date.Year == 0 && r.isBareDay(*b, isRange):
			year, end := r.trailingYear(b.To)
			if date, ok := calendarDate(year, int(a.Date.Month), int(b.Number)); ok && date.Day > a.Date.Day {
				*b = Literal{From: b.From, To: end, Kind: DateLiteral, Date: date}
				rest := slices.DeleteFunc(literals[i+2:], func(l Literal) bool { return l.From < end })
				literals = literals[:i+2+len(rest)]
			}
		}
	}
	return literals
}

func (r literalReader) isBareDay(n Literal, isRange bool) bool {
	day, ok := r.wholeAt(n.From, 31)
	return ok && day == n && (isRange || n.Ordinal && !n.Spelled)
}

func (r literalReader) isDayFirst(date Literal) bool { return r.dayThenMonth(date.From).found() }

// shareYears carries a year to the dates joined to it: "from March to June 2020".
func (r literalReader) shareYears(literals []Literal) []Literal {
	var dates []*Literal
	for i := range literals {
		if literals[i].Kind != NumberLiteral {
			dates = append(dates, &literals[i])
		}
	}
	for i := len(dates) - 2; i >= 0; i-- {
		a, b := dates[i], dates[i+1]
		if joined, isRange := r.link(*a, *b); joined {
			a.takeYear(*b, -newYearsBetween(*a, *b, isRange))
		}
	}
	for i := 1; i < len(dates); i++ {
		a, b := dates[i-1], dates[i]
		if joined, isRange := r.link(*a, *b); joined {
			b.takeYear(*a, newYearsBetween(*a, *b, isRange))
		}
	}
	return literals
}

// newYearsBetween is 1 for a range such as November to February, else 0.
func newYearsBetween(a, b Literal, isRange bool) int16 {
	if isRange && a.Date.Month > b.Date.Month {
		return 1
	}
	return 0
}

// takeYear gives a literal that has no year that of another, which must name a month.
func (l *Literal) takeYear(other Literal, offset int16) {
	if l.Date.Year != 0 || other.Date.Year == 0 || other.Date.Month == 0 {
		return
	}
	year := other.Date.Year + offset
	if int(l.Date.Day) > monthLength(int(year), int(l.Date.Month)) {
		return
	}
	l.Date.Year = year
	if l.Kind == PeriodLiteral {
		l.Until.Year = year
	}
}
