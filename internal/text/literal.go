package text

import (
	"math"
	"strings"
	"time"
)

// LiteralKind says which fields of a Literal hold its value.
type LiteralKind uint8

// The kinds of literal.
const (
	NumberLiteral LiteralKind = iota // Number and its flags
	DateLiteral                      // Date
	PeriodLiteral                    // Date to Until, inclusive
)

// Literal is a number, date or period that a question spells out.
type Literal struct {
	From, To int // token span [From, To)
	Kind     LiteralKind
	Number   float64

	Ordinal  bool // "third", "3rd"
	Spelled  bool // written in words
	Percent  bool // Number is 50 for "50%"
	Money    bool
	Duration bool // Number is in seconds; a time of day counts from midnight

	Date, Until Date
}

// Literals finds the numbers, dates and periods among a question's tokens, in order of
// From. Words with several readings give a literal for each, so spans may overlap:
// "3/4/2019" is two dates, and "second quarter" is a period and an ordinal. A bare year
// is only a number. Phrases such as "last month" are read against now.
func Literals(question string, tokens []Token, now time.Time) []Literal {
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	r := literalReader{question: question, tokens: tokens, today: today}
	var literals []Literal
	// The ends of the last date and the last duration, whose tails are not read again.
	dateEnd, durationEnd := 0, 0
	for i := 0; i < len(tokens); {
		if match := r.calendarAt(i); i >= dateEnd && match.found() {
			literals = append(literals, match.readings...)
			dateEnd = match.readings[0].To
			if !match.doubtful {
				i = dateEnd
				continue
			}
		}
		numbers := r.numbersAt(i)
		if len(numbers) == 0 {
			i++
			continue
		}
		if i < durationEnd {
			numbers = numbers[:1]
		}
		literals = append(literals, numbers...)
		if last := numbers[len(numbers)-1]; last.Duration {
			durationEnd = max(durationEnd, last.To)
		}
		i = numbers[0].To
	}
	return r.shareYears(r.shareMonths(literals))
}

// literalReader holds a question for the rules. Its accessors take any index, so that
// a rule can look ahead and behind without checking bounds.
type literalReader struct {
	question string
	tokens   []Token
	today    time.Time
}

// calendarMatch holds the readings of one date or period phrase.
type calendarMatch struct {
	readings []Literal
	doubtful bool // the words may be no date at all, so their numbers are read too
}

func (m calendarMatch) found() bool { return len(m.readings) > 0 }

func (m calendarMatch) doubtedIf(doubtful bool) calendarMatch {
	m.doubtful = doubtful
	return m
}

func dateMatch(from, to int, dates ...Date) calendarMatch {
	var match calendarMatch
	for _, date := range dates {
		match.readings = append(match.readings, Literal{From: from, To: to, Kind: DateLiteral, Date: date})
	}
	return match
}

func periodMatch(from, to int, first, last Date) calendarMatch {
	return calendarMatch{readings: []Literal{{From: from, To: to, Kind: PeriodLiteral, Date: first, Until: last}}}
}

// calendarAt applies the first date or period rule that matches at token i.
func (r literalReader) calendarAt(i int) calendarMatch {
	for _, rule := range [...]func(int) calendarMatch{
		r.yearFirstDigits, r.yearLastDigits, r.shortDigits,
		r.partOfYear, r.monthsOfYear, r.decade, r.century,
		r.dayThenMonth, r.yearThenMonth, r.monthThenDay,
		r.nearbyDay, r.nearbyMonth, r.toDate, r.nearbyPeriod, r.rollingPeriod, r.timeAgo,
	} {
		if match := rule(i); match.found() {
			return match
		}
	}
	return calendarMatch{}
}

func (r literalReader) has(i int) bool { return 0 <= i && i < len(r.tokens) }

func (r literalReader) word(i int) string {
	if !r.has(i) {
		return ""
	}
	return r.tokens[i].Text
}

// is reports whether token i is one of the space-separated words.
func (r literalReader) is(i int, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if word == r.word(i) {
			return true
		}
	}
	return false
}

// skip steps over token i if it is one of the words.
func (r literalReader) skip(i int, words string) int {
	if r.is(i, words) {
		return i + 1
	}
	return i
}

// gap is what stands, as written, between token i and the one before.
func (r literalReader) gap(i int) string {
	start, end := 0, len(r.question)
	if r.has(i - 1) {
		start = r.tokens[i-1].End
	}
	if r.has(i) {
		end = r.tokens[i].Start
	}
	return r.question[start:end]
}

// mark is the folded punctuation before token i, or "" if there is only space.
func (r literalReader) mark(i int) string { return Fold(r.gap(i)) }

// touches reports whether token i follows the one before with nothing between.
func (r literalReader) touches(i int) bool { return r.has(i) && r.has(i-1) && r.gap(i) == "" }

// continues reports whether only a space or a hyphen stands before token i.
func (r literalReader) continues(i int) bool {
	mark := r.mark(i)
	return r.has(i) && (mark == "" || mark == "-")
}

// digits reads a token of nothing but digits, with a length in the given range.
func (r literalReader) digits(i, shortest, longest int) (int, bool) {
	word := r.word(i)
	if len(word) < shortest || len(word) > longest || endOfDigits(word, 0) != len(word) {
		return 0, false
	}
	return int(r.tokens[i].Number), true
}

// wholeAt reads a count or an ordinal from 1 to limit, in digits or words.
func (r literalReader) wholeAt(i, limit int) (Literal, bool) {
	n, ok := r.quantityAt(i)
	whole := n.Number == math.Trunc(n.Number) && 1 <= n.Number && n.Number <= float64(limit)
	return n, ok && whole && !n.Duration && !r.is(i, "once twice thrice") && !r.is(n.To, "% percent")
}
