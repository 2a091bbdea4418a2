package table

import (
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// survey counts a column's distinct values by what they prove about its style.
type survey struct {
	filled                 int
	points, commas         int
	openPoints, openCommas int // "1.234" and "1,234"
	bare, hundreds, long   int // numbers without marks; those of three digits; those of more
	dollars                int // open numbers in a currency that is written with a decimal point
	slashes, fractions     int
	clocks, onFives, hours int // h:mm cells; those on a five-minute mark; those from 13:00 on
	paddedHours            int
	orders                 [text.CellYearSpan + 1]int
	header                 headerHints
}

func (c *Column) survey() survey {
	s := survey{header: readHeader(c.Name)}
	for code := range c.size() {
		if !c.Blank(code) {
			s.add(c.Text(code))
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
	s.filled++
	marks := text.ReadCellMarks(cell)
	if marks.Digits > 0 && (marks.Plain || !hasPunctuation(cell)) {
		s.bare++
		s.hundreds += count(marks.Digits == 3)
		s.long += count(marks.Digits > 3)
		return
	}
	s.points += count(marks.Decimal == '.')
	s.commas += count(marks.Decimal == ',')
	if marks.Open != 0 {
		s.openPoints += count(marks.Open == '.')
		s.openCommas += count(marks.Open == ',')
		s.dollars += count(strings.ContainsAny(cell, "$£¥₹") && !strings.Contains(cell, "R$"))
	}
	if marks.Decimal == '.' && !s.header.date || !hasPunctuation(cell) {
		return // "25.3" says nothing about dates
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

// chooseStyles gives each column its style, and notes the grounds for its decimal mark and date order.
func (t *Table) chooseStyles(surveys []survey) {
	customs := t.customs(surveys)
	for i, s := range surveys {
		c := t.Columns[i]
		kind, forced := t.Settings.Kinds[strings.ToLower(c.Name)]
		expectDates := s.header.date && !forced || kind == Date
		c.style = text.CellStyle{
			Fractions:   s.slashes > 0 && s.fractions == s.slashes && !expectDates,
			Clock:       s.tellsTimeOfDay(),
			YearMonth:   s.orders[text.CellYearMonth] > s.orders[text.CellYearSpan] && !s.header.season || kind == Date,
			ExpectDates: expectDates,
			ExpectTimes: s.header.time && !expectDates || kind == Duration,
		}
		c.forced, c.forcedKind = forced, kind
		c.style.DecimalComma, c.decimalGrounds = customs.decimalComma(s)
		c.style.DayFirst, c.dateGrounds = customs.dayFirst(s)
	}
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
	counted, money      bool // a count of things, and an amount of money
}

func readHeader(name string) headerHints {
	var h headerHints
	for _, word := range nameWords(name) {
		h.counted, h.money = h.counted || countedWords[word], h.money || moneyWords[word]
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
	h.money = h.money || strings.ContainsAny(name, "$£€¥")
	h.counted = h.counted && !hasWord(name, "price", "cost", "value", "amount", "rate", "per", "average", "avg", "mean", "thousand", "million")
	return h
}

// nameWords splits a column's name into folded words, in the singular.
func nameWords(name string) []string {
	words := strings.FieldsFunc(text.Fold(text.SplitName(name)), func(r rune) bool { return r < 'a' || r > 'z' })
	for i, word := range words {
		if !strings.HasSuffix(word, "ss") {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

var (
	countedWords = wordSet(`count number population inhabitant resident people attendance capacity seat vote visitor visit
		view click download user customer employee student member passenger unit piece copie order`)
	moneyWords = wordSet(`amount amt price cost salary wage pay paid payment revenue sale income profit loss expense spend
		spent budget balance fee tax vat rent total subtotal debit credit charge refund turnover gross net award funding value
		money prize earning`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
