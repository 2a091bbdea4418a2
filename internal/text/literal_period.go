package text

import "strings"

// monthsMatch is the period of count months from the first, in a year that may be unknown.
func monthsMatch(from, to, year, first, count int) calendarMatch {
	start, _ := calendarDate(year, first, 0)
	end, _ := calendarDate(year, first+count-1, 0)
	return periodMatch(from, to, start, end)
}

func yearsMatch(from, to, first, count int) calendarMatch {
	start, _ := calendarDate(max(first, 1), 0, 0)
	end, _ := calendarDate(first+count-1, 0, 0)
	return periodMatch(from, to, start, end)
}

// yearPartMonths gives the length of a quarter and a half.
var yearPartMonths = map[string]int{"q": 3, "qtr": 3, "quarter": 3, "quarters": 3, "h": 6, "half": 6}

// partOfYear reads quarters and halves: "Q2 2023", "2023-Q2", "first half of 2020".
// Spelled out and with no year, they may be parts of a match instead.
func (r literalReader) partOfYear(from int) calendarMatch {
	i := from
	year, yearLeads := r.yearAt(i)
	if !yearLeads {
		year = 0
	} else if i++; !r.continues(i) {
		return calendarMatch{}
	}
	index, months, end := r.yearPartAt(i)
	if index < 1 || index*months > 12 {
		return calendarMatch{}
	}
	if closing, after := r.trailingYear(end); closing != 0 {
		if yearLeads {
			return calendarMatch{}
		}
		year, end = closing, after
	}
	ofTheYear := r.is(end, "of") && r.is(end+1, "the") && r.is(end+2, "year")
	if year == 0 && (r.is(i, "last final") && !ofTheYear || r.is(i+1, "q h")) {
		return calendarMatch{}
	}
	if year == 0 && ofTheYear {
		end += 3
	}
	return monthsMatch(from, end, year, (index-1)*months+1, months).doubtedIf(year == 0 && !ofTheYear && !r.is(i, "q"))
}

// yearPartAt reads "q2", "quarter 2", "2q", "second quarter" or "last half". The index is 0 if there is none.
func (r literalReader) yearPartAt(i int) (index, months, end int) {
	if months, ok := yearPartMonths[r.word(i)]; ok {
		_, followsYear := r.yearAt(i - 1)
		isCode := r.touches(i+1) && (followsYear || !r.touches(i)) // not the h of "1h2m"
		if n, ok := r.wholeAt(i+1, 4); ok && !n.Ordinal && (isCode || r.is(i, "quarter qtr")) {
			return int(n.Number), months, n.To
		}
		return 0, 0, i
	}
	months, ok := yearPartMonths[r.word(i+1)]
	if !ok || !r.continues(i+1) || r.is(i+2, "final finals") {
		return 0, 0, i
	}
	if r.is(i, "last final") {
		return 12 / months, months, i + 2
	}
	if n, ok := r.wholeAt(i, 4); ok && (n.Ordinal || r.is(i+1, "q h") && r.touches(i+1)) {
		return int(n.Number), months, i + 2
	}
	return 0, 0, i
}

// monthsOfYear reads "first three months of 2020" and "last month of 2020".
func (r literalReader) monthsOfYear(i int) calendarMatch {
	if !r.is(i, "first last final") {
		return calendarMatch{}
	}
	count, unit := 1, i+1
	if n, ok := r.wholeAt(unit, 12); ok {
		count, unit = int(n.Number), n.To
	}
	year, end := r.trailingYear(unit + 1)
	if !r.is(unit, "month months") || year == 0 {
		return calendarMatch{}
	}
	if r.is(i, "first") {
		return monthsMatch(i, end, year, 1, count)
	}
	return monthsMatch(i, end, year, 13-count, count)
}

var decadeWords = map[string]int{
	"twenties": 20, "thirties": 30, "forties": 40, "fifties": 50,
	"sixties": 60, "seventies": 70, "eighties": 80, "nineties": 90,
}

// decade reads "1990s", "80's" and "nineties", but not the age in "their 30s".
func (r literalReader) decade(i int) calendarMatch {
	start, ok := decadeWords[r.word(i)]
	if word := r.word(i); digitAt(word, 0) && strings.HasSuffix(word, "s") {
		start, ok = int(r.tokens[i].Number), true
	}
	if !ok || r.is(i-1, "their his her than under over") {
		return calendarMatch{}
	}
	if start < 100 {
		if start = r.fullYear(start); start > r.today.Year() {
			start -= 100
		}
	}
	switch {
	case start < 1000 || start >= 2200:
		return calendarMatch{}
	case start%100 != 0 || start >= 2000:
		return yearsMatch(i, i+1, start, 10)
	}
	// "The 1900s" are a century or its first decade.
	match := yearsMatch(i, i+1, start, 100)
	match.readings = append(match.readings, yearsMatch(i, i+1, start, 10).readings...)
	return match
}

// century reads "19th century" in the everyday sense, as 1800 to 1899.
func (r literalReader) century(i int) calendarMatch {
	n, ok := r.wholeAt(i, 22)
	if !ok || !n.Ordinal || !r.is(n.To, "century") || r.is(n.To+1, "bc bce") {
		return calendarMatch{}
	}
	return yearsMatch(i, n.To+1, (int(n.Number)-1)*100, 100)
}
