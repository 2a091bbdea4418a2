package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// yearAt reads four digits that could be a year, and are no amount.
func (r literalReader) yearAt(i int) (int, bool) {
	year, ok := r.digits(i, 4, 4)
	return year, ok && 1000 <= year && year < 2200 && !r.is(i+1, "% percent "+currencyWords)
}

// fullYear puts a two-digit year in the century that ends ten years from now.
func (r literalReader) fullYear(short int) int {
	latest := r.today.Year() + 10
	return latest - (latest-short+100)%100
}

// trailingYear reads the year that may close a date at token i: "2019", "of 2019",
// "'19" or "last year". Without one it returns 0 and i.
func (r literalReader) trailingYear(i int) (year, end int) {
	if strings.ContainsAny(r.gap(i), ";:?") {
		return 0, i
	}
	if short, ok := r.digits(i, 2, 2); ok && strings.HasSuffix(r.mark(i), "'") {
		return r.fullYear(short), i + 1
	}
	at := r.skip(i, "of in")
	if year, ok := r.yearAt(at); ok {
		return year, at + 1
	}
	if step, ok := nearbySteps[r.word(at)]; ok && r.is(at+1, "year") {
		return r.today.Year() + step, at + 2
	}
	return 0, i
}

// separator is the - / or . that alone stands before token i, else "".
func (r literalReader) separator(i int) string {
	mark := r.mark(i)
	if r.has(i) && utf8.RuneCountInString(r.gap(i)) == 1 && strings.Contains("-/.", mark) {
		return mark
	}
	return ""
}

// realDates keeps the distinct {year, month, day} triples that have a month and exist.
func realDates(triples ...[3]int) []Date {
	var dates []Date
	for _, t := range triples {
		if date, ok := calendarDate(t[0], t[1], t[2]); ok && date.Month != 0 {
			dates = append(dates, date)
		}
	}
	return slices.Compact(dates)
}

// yearFirstDigits reads "2019-03-05" and "2019-03".
func (r literalReader) yearFirstDigits(i int) calendarMatch {
	year, isYear := r.yearAt(i)
	month, isMonth := r.digits(i+1, 1, 2)
	separator := r.separator(i + 1)
	if !isYear || !isMonth || separator == "" {
		return calendarMatch{}
	}
	if day, ok := r.digits(i+2, 1, 2); ok && day > 0 && r.separator(i+2) == separator {
		return dateMatch(i, i+3, realDates([3]int{year, month, day})...)
	}
	if len(r.word(i+1)) < 2 {
		return calendarMatch{}
	}
	maybeSeason := month == year%100+1
	return dateMatch(i, i+2, realDates([3]int{year, month, 0})...).doubtedIf(maybeSeason)
}

// yearLastDigits reads "3/25/2019", "25.3.2019" and "3/25/19", month first if it can be.
func (r literalReader) yearLastDigits(i int) calendarMatch {
	a, _ := r.digits(i, 1, 2)
	b, _ := r.digits(i+1, 1, 2)
	separator := r.separator(i + 1)
	if a == 0 || b == 0 || separator == "" || r.separator(i+2) != separator {
		return calendarMatch{}
	}
	year, ok := r.yearAt(i + 2)
	// With dashes and a short year it is more likely a record: "10-5-11".
	if short, isShort := r.digits(i+2, 2, 2); isShort && separator == "/" {
		year, ok = r.fullYear(short), true
	}
	if !ok {
		return calendarMatch{}
	}
	return dateMatch(i, i+3, realDates([3]int{year, a, b}, [3]int{year, b, a})...)
}

// shortDigits reads "3/2019", and "on 3/25", which may also be a fraction or a score.
func (r literalReader) shortDigits(i int) calendarMatch {
	a, _ := r.digits(i, 1, 2)
	if a == 0 || r.separator(i+1) != "/" || r.separator(i) == "/" || r.separator(i+2) == "/" {
		return calendarMatch{}
	}
	if year, ok := r.yearAt(i + 1); ok {
		return dateMatch(i, i+2, realDates([3]int{year, a, 0})...)
	}
	b, _ := r.digits(i+1, 1, 2)
	if b == 0 || !r.is(i-1, "on since before after until from to between and") {
		return calendarMatch{}
	}
	return dateMatch(i, i+2, realDates([3]int{0, a, b}, [3]int{0, b, a})...).doubtedIf(true)
}

// monthAt reads a month's name, unless it is "may" before a verb or its subject.
func (r literalReader) monthAt(i int) (int, bool) {
	month, ok := MonthNumber(r.word(i))
	isVerb := r.is(i, "may") && r.is(i+1, "be have not i we you") && r.mark(i+1) == "" && !r.is(i-1, "in of during since")
	return int(month), ok && !isVerb
}

// dayThenMonth reads "5 March", "5th of March 2019" and "5-Mar-19".
func (r literalReader) dayThenMonth(i int) calendarMatch {
	day, ok := r.wholeAt(i, 31)
	if !ok {
		return calendarMatch{}
	}
	at := r.skip(day.To, "of")
	month, ok := r.monthAt(at)
	counts := day.Spelled && (!day.Ordinal || at == day.To) || r.is(i-1, "top bottom first last than")
	if !ok || counts || !r.continues(day.To) && r.mark(day.To) != "." && r.mark(day.To) != "/" {
		return calendarMatch{}
	}
	year, end := r.trailingYear(at + 1)
	if short, ok := r.digits(at+1, 2, 2); ok && r.separator(at) != "" && r.separator(at+1) == r.separator(at) {
		year, end = r.fullYear(short), at+2
	}
	return dateMatch(i, end, realDates([3]int{year, month, int(day.Number)})...)
}

// yearThenMonth reads "2019 March" and "2019-Mar-05".
func (r literalReader) yearThenMonth(i int) calendarMatch {
	year, isYear := r.yearAt(i)
	if !isYear || !r.continues(i+1) {
		return calendarMatch{}
	}
	match := r.monthThenDay(i + 1)
	if !match.found() || match.readings[0].Date.Year != 0 {
		return calendarMatch{}
	}
	rest := match.readings[0]
	return dateMatch(i, rest.To, realDates([3]int{year, int(rest.Date.Month), int(rest.Date.Day)})...)
}

// monthThenDay reads "March", "March 2019", "March 5" and "March the 5th, 2019".
func (r literalReader) monthThenDay(i int) calendarMatch {
	month, ok := r.monthAt(i)
	if !ok {
		return calendarMatch{}
	}
	if day, ok := r.dayAfterMonth(i + 1); ok {
		year, end := r.trailingYear(day.To)
		if dates := realDates([3]int{year, month, int(day.Number)}); len(dates) > 0 {
			return dateMatch(i, end, dates...)
		}
	}
	year, end := r.trailingYear(i + 1)
	if year == 0 && !r.standsAsMonth(i) {
		return calendarMatch{}
	}
	return dateMatch(i, end, realDates([3]int{year, month, 0})...)
}

func (r literalReader) dayAfterMonth(i int) (Literal, bool) {
	at := r.skip(i, "the")
	day, ok := r.wholeAt(at, 31)
	if !ok || !r.continues(i) && r.mark(i) != "." || at > i && !day.Ordinal {
		return Literal{}, false
	}
	if day.Spelled || at > i {
		// Not "in March the first order".
		_, beforeYear := r.yearAt(day.To)
		return day, day.Ordinal && (beforeYear || !r.has(day.To) || IsStop(r.word(day.To)) || r.is(i-2, "on"))
	}
	return day, true
}

// standsAsMonth decides on a month that has no day or year. Only those that are also a
// verb or a name need a sign from the words around them.
func (r literalReader) standsAsMonth(i int) bool {
	if !r.is(i, "may jan mar jun") {
		return true
	}
	const cues = "in of during since until till through before after between from to for and or vs versus than"
	_, listsMonth := MonthNumber(r.word(i + 1))
	_, rangesToMonth := MonthNumber(r.word(i + 2))
	if r.is(i-1, cues) || listsMonth || rangesToMonth && r.is(i+1, "to through and or vs") {
		return true
	}
	first, _ := utf8.DecodeRuneInString(r.question[r.tokens[i].Start:])
	return r.is(i, "may") && (i > 0 && unicode.IsUpper(first) || !r.has(i+1) ||
		strings.HasPrefix(r.mark(i+1), "'s") || r.is(i-1, "the was is were are on by last next every each total"))
}
