package table

import (
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// survey counts a column's distinct values by what they prove about its style.
type survey struct {
	filled                 int
	points, commas         int
	slashes, fractions     int
	clocks, onFives, hours int // h:mm cells; those on a five-minute mark; those from 13:00 on
	paddedHours            int
	orders                 [text.CellYearSpan + 1]int
	header                 headerHints
}

func (c *Column) survey() survey {
	s := survey{header: readHeader(c.Name)}
	for code := range c.size() {
		if c.Blank(code) {
			continue
		}
		s.filled++
		if cell := c.Text(code); hasPunctuation(cell) {
			s.add(cell)
		}
	}
	return s
}

func hasPunctuation(cell string) bool {
	for i := range len(cell) {
		if c := cell[i]; c >= ',' && c <= '/' || c == ':' {
			return true
		}
	}
	return false
}

func (s *survey) add(cell string) {
	switch text.CellDecimalMark(cell) {
	case '.':
		s.points++
		if !s.header.date {
			return // "25.3" says nothing about dates
		}
	case ',':
		s.commas++
	}
	s.orders[text.ReadCellDateOrder(cell)]++
	if slash, likely := text.CellFraction(cell); slash {
		s.slashes++
		s.fractions += count(likely)
	}
	if hour, minute, ok := text.CellClock(cell); ok {
		s.clocks++
		s.onFives += count(minute%5 == 0)
		s.hours += count(hour > 12)
		s.paddedHours += count(cell[0] == '0')
	}
}

// chooseStyles lets each column's own cells decide. Where they leave the decimal mark or
// the day-month order open, the column follows the rest of the table if that is of one mind.
func chooseStyles(surveys []survey) []text.CellStyle {
	var points, commas, dayFirst, monthFirst bool
	for _, s := range surveys {
		points = points || s.points > 0
		commas = commas || s.commas*2 > s.filled
		if s.header.date || s.slashes*2 > s.filled {
			dayFirst = dayFirst || s.orders[text.CellDayFirst] > 0
			monthFirst = monthFirst || s.orders[text.CellMonthFirst] > 0
		}
	}
	styles := make([]text.CellStyle, len(surveys))
	for i, s := range surveys {
		days, months := s.orders[text.CellDayFirst], s.orders[text.CellMonthFirst]
		styles[i] = text.CellStyle{
			DecimalComma: s.commas > s.points || commas && !points,
			Fractions:    s.slashes > 0 && s.fractions == s.slashes && !s.header.date,
			Clock:        s.tellsTimeOfDay(),
			DayFirst:     days > months || days == months && (s.orders[text.CellDotted] > 0 || dayFirst && !monthFirst),
			YearMonth:    s.orders[text.CellYearMonth] > s.orders[text.CellYearSpan] && !s.header.season,
			ExpectDates:  s.header.date,
			ExpectTimes:  s.header.time && !s.header.date,
		}
	}
	return styles
}

// tellsTimeOfDay separates a timetable's "14:30" from a song's "3:45".
func (s *survey) tellsTimeOfDay() bool {
	if s.clocks == 0 || s.clocks*10 < s.filled*9 || s.header.length {
		return false
	}
	dayLong := s.hours > 0 && s.hours < s.clocks && (s.clocks >= 60 || s.header.time && s.paddedHours > 0)
	return s.header.clock || dayLong || s.onFives == s.clocks && (s.clocks > 2 || s.hours > 0)
}

// headerHints are what a column's name suggests. They only settle what the cells leave open.
type headerHints struct {
	date, year, season  bool
	time, clock, length bool
	height, par, amount bool
	code, contact       bool
}

func readHeader(name string) headerHints {
	var h headerHints
	words := strings.FieldsFunc(text.Fold(text.SplitName(name)), func(r rune) bool { return r < 'a' || r > 'z' })
	for _, word := range words {
		if !strings.HasSuffix(word, "ss") {
			word = strings.TrimSuffix(word, "s")
		}
		switch word {
		case "date", "dob", "birthday", "birthdate":
			h.date = true
		case "year", "yr", "founded", "built", "established", "born", "died", "opened", "reign":
			h.year = true
		case "season", "term", "tenure":
			h.year, h.season = true, true
		case "start", "end", "departure", "depart", "arrival", "arrive", "kickoff", "kick", "clock", "open", "close", "timeslot", "local":
			h.clock = true
		case "length", "duration", "runtime", "elapsed", "lap", "pace":
			h.length = true
		case "height", "ht":
			h.height = true
		case "time":
			h.time = true
		case "par":
			h.par = true
		case "address", "street", "phone", "telephone", "mobile", "fax", "email", "postal", "postcode", "zip", "isbn", "url":
			h.contact, h.code, h.amount = true, true, true
		case "id", "code", "sku":
			h.code, h.amount = true, true
		case "no", "number", "amount", "price", "cost", "salary", "total", "count", "qty", "quantity",
			"point", "score", "rating", "sale", "revenue", "population", "capacity", "attendance", "vote", "weight", "rent", "elevation":
			h.amount = true
		}
	}
	return h
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
