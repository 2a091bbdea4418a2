package text

import "time"

// calendarUnit is a length of time in months or in days, never both.
type calendarUnit struct{ months, days int }

var (
	calendarUnits = map[string]calendarUnit{
		"day": {days: 1}, "days": {days: 1}, "week": {days: 7}, "weeks": {days: 7},
		"month": {months: 1}, "months": {months: 1}, "quarter": {months: 3}, "quarters": {months: 3},
		"year": {months: 12}, "years": {months: 12},
	}
	nearbySteps  = map[string]int{"last": -1, "previous": -1, "prior": -1, "this": 0, "current": 0, "next": 1}
	nearbyDays   = map[string]int{"yesterday": -1, "today": 0, "tomorrow": 1}
	toDateMonths = map[string]int{"ytd": 12, "qtd": 3, "mtd": 1}
)

// longestReach bounds the count in "last 30 days" and "30 days ago".
const longestReach = 1000

// add moves t by count units. A month before March 31 is the end of February.
func (u calendarUnit) add(t time.Time, count int) time.Time {
	first := time.Date(t.Year(), t.Month()+time.Month(u.months*count), 1, 0, 0, 0, 0, time.UTC)
	day := min(t.Day(), monthLength(first.Year(), int(first.Month())))
	return first.AddDate(0, 0, day-1+u.days*count)
}

// start is the first day of the unit that holds t. Weeks start on Monday.
func (u calendarUnit) start(t time.Time) time.Time {
	if u.months == 0 {
		return t.AddDate(0, 0, -((int(t.Weekday()) + 6) % u.days))
	}
	return time.Date(t.Year(), t.Month()-(t.Month()-1)%time.Month(u.months), 1, 0, 0, 0, 0, time.UTC)
}

// around is the whole unit that lies count units from t, to the precision that names it.
func (u calendarUnit) around(t time.Time, count int) (first, last Date) {
	start := u.add(u.start(t), count)
	first, last = dateOfTime(start), dateOfTime(u.add(start, 1).AddDate(0, 0, -1))
	if u.months > 0 {
		first.Day, last.Day = 0, 0
	}
	if u.months == 12 {
		first.Month, last.Month = 0, 0
	}
	return first, last
}

func dateOfTime(t time.Time) Date {
	date, _ := calendarDate(max(t.Year(), 1), int(t.Month()), t.Day())
	return date
}

// nearbyDay reads "today", "yesterday" and "tomorrow".
func (r literalReader) nearbyDay(i int) calendarMatch {
	days, ok := nearbyDays[r.word(i)]
	if !ok {
		return calendarMatch{}
	}
	return dateMatch(i, i+1, dateOfTime(r.today.AddDate(0, 0, days)))
}

// nearbyMonth reads "last March", "this March" and "next March". The month of any year
// is a second reading, for "the last March game".
func (r literalReader) nearbyMonth(i int) calendarMatch {
	if !r.is(i, "last this next") || r.is(i-1, "the") {
		return calendarMatch{}
	}
	rest := r.monthThenDay(i + 1)
	if !rest.found() || rest.readings[0].Date.Year != 0 {
		return calendarMatch{}
	}
	anyYear := rest.readings[0]
	year, month := r.today.Year(), int(anyYear.Date.Month)
	if step := nearbySteps[r.word(i)]; step*(month-int(r.today.Month())) <= 0 {
		year += step
	}
	match := dateMatch(i, anyYear.To, realDates([3]int{year, month, int(anyYear.Date.Day)})...)
	match.readings = append(match.readings, anyYear)
	return match
}

// toDate reads "year to date", "month-to-date" and "YTD".
func (r literalReader) toDate(i int) calendarMatch {
	unit, end := calendarUnit{months: toDateMonths[r.word(i)]}, i+1
	if at := r.skip(i, "this"); r.is(at, "year quarter month week") && r.is(at+1, "to") && r.is(at+2, "date") {
		unit, end = calendarUnits[r.word(at)], at+3
	}
	if unit == (calendarUnit{}) {
		return calendarMatch{}
	}
	return periodMatch(i, end, dateOfTime(unit.start(r.today)), dateOfTime(r.today))
}

// nearbyPeriod reads a whole calendar unit: "last month", "this year", "next week".
func (r literalReader) nearbyPeriod(i int) calendarMatch {
	step, ok := nearbySteps[r.word(i)]
	if !ok || !r.is(i+1, "week month quarter year") || r.is(i+2, "of") {
		return calendarMatch{}
	}
	first, last := calendarUnits[r.word(i+1)].around(r.today, step)
	return periodMatch(i, i+2, first, last)
}

// rollingPeriod reads a span that ends or starts today: "last 30 days", "past year".
// A table often has a row a week or a year, so "last 3 years" may also count rows.
func (r literalReader) rollingPeriod(i int) calendarMatch {
	if !r.is(i, "last past previous prior trailing next coming") {
		return calendarMatch{}
	}
	count, at := 1, i+1
	if n, ok := r.wholeAt(at, longestReach); ok && !n.Ordinal {
		count, at = int(n.Number), n.To
	} else if !r.is(i, "past trailing coming") {
		return calendarMatch{}
	}
	unit, ok := calendarUnits[r.word(at)]
	if !ok || r.is(at+1, "of") {
		return calendarMatch{}
	}
	first, last := unit.add(r.today, -count).AddDate(0, 0, 1), r.today
	if r.is(i, "next coming") {
		first, last = r.today, unit.add(r.today, count)
	}
	mayCountRows := unit.days != 1 && r.is(i, "last previous next")
	return periodMatch(i, at+1, dateOfTime(first), dateOfTime(last)).doubtedIf(mayCountRows)
}

// timeAgo reads "3 days ago" as a day, and "two months ago" as that whole month.
func (r literalReader) timeAgo(i int) calendarMatch {
	n, ok := r.wholeAt(i, longestReach)
	if !ok && r.is(i, "a") {
		n, ok = Literal{To: i + 1, Number: 1}, true
	}
	unit, isUnit := calendarUnits[r.word(n.To)]
	if !ok || !isUnit || !r.is(n.To+1, "ago") {
		return calendarMatch{}
	}
	// "More than two months ago" counts from a day.
	if unit.months == 0 || r.is(i-1, "than over least") {
		return dateMatch(i, n.To+2, dateOfTime(unit.add(r.today, -int(n.Number))))
	}
	first, last := unit.around(r.today, -int(n.Number))
	return periodMatch(i, n.To+2, first, last)
}
