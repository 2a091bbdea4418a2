package text

import (
	"math"
	"strings"
)

var (
	cardinalWords = numberWordsBelowHundred(
		`zero one two three four five six seven eight nine ten
		eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`,
		`twenty thirty forty fifty sixty seventy eighty ninety`)
	ordinalWords = numberWordsBelowHundred(
		`zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
		twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`,
		`twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth`)
	frequencyWords = map[string]float64{"once": 1, "twice": 2, "thrice": 3}
)

func numberWordsBelowHundred(belowTwenty, tens string) map[string]float64 {
	values := make(map[string]float64)
	for i, word := range strings.Fields(belowTwenty) {
		values[word] = float64(i)
	}
	for i, word := range strings.Fields(tens) {
		values[word] = float64(20 + 10*i)
	}
	return values
}

// spelledAt reads a number in words.
func (r literalReader) spelledAt(i int) (Literal, bool) {
	n := Literal{From: i, To: i + 1, Spelled: true}
	if times, ok := frequencyWords[r.word(i)]; ok {
		n.Number = times
		return n, true
	}
	if r.is(i, "hundredth thousandth") {
		n.Number, n.Ordinal = math.Pow10(scalePowers[strings.TrimSuffix(r.word(i), "th")]), true
		return n, true
	}
	if r.is(i, "half") {
		n.Number, n.To = 0.5, r.skip(i+1, "a")
		whole := r.withScales(n)
		return whole, whole.To > n.To
	}
	if r.isIdiom(i) {
		return Literal{}, false
	}
	n, ok := r.spelledCount(i)
	if ok && !n.Ordinal {
		n = r.withScales(r.withHalf(r.withSpelledDecimals(n)))
	}
	return n, ok
}

// isIdiom spots number words that count nothing: "which one", "per second", "5 second".
func (r literalReader) isIdiom(i int) bool {
	switch r.word(i) {
	case "one":
		return r.is(i-1, "which no each every that this") && scalePowers[r.word(i+1)] == 0 ||
			r.is(i-1, "the") && (r.is(i+1, "with that who which where in from") || !r.has(i+1))
	case "second":
		return r.is(i-1, "per one 1") && !r.is(i+1, "place round") || r.mark(i) == "-" && startsNumeral(r.word(i-1))
	}
	return false
}

// spelledCount reads groups with falling scales: "two thousand and five".
func (r literalReader) spelledCount(from int) (Literal, bool) {
	total, ok := r.belowThousand(from)
	if !ok {
		return Literal{}, false
	}
	done, group, lastPower := 0.0, total.Number, math.MaxInt
	for !total.Ordinal && r.continues(total.To) {
		power := scalePowers[r.word(total.To)]
		if power < 3 || power >= lastPower {
			break
		}
		done, group, lastPower = done+group*math.Pow10(power), 0, power
		total.To++
		next, ok := r.belowThousand(r.skip(total.To, "and"))
		if !ok || scalePowers[r.word(next.To)] >= power || r.endsRangeStart(from, total.To) {
			break
		}
		group, total.To, total.Ordinal = next.Number, next.To, next.Ordinal
	}
	total.Number = done + group
	return total, true
}

// endsRangeStart reports whether token i is the only "and" of a "between" before from.
func (r literalReader) endsRangeStart(from, i int) bool {
	if !r.is(from-1, "between") || !r.is(i, "and") {
		return false
	}
	next, ok := r.belowHundred(i + 1)
	return !ok || !r.is(next.To, "and")
}

func (r literalReader) belowThousand(i int) (Literal, bool) {
	n, ok := r.belowHundred(i)
	if isScale := scalePowers[r.word(i+1)] > 0 || r.is(i+1, "dozen"); isScale && r.is(i, "a") {
		n, ok = Literal{From: i, To: i + 1, Number: 1, Spelled: true}, true
	}
	if !ok || n.Ordinal || !r.is(n.To, "hundred") {
		return n, ok
	}
	n.Number, n.To = n.Number*100, n.To+1
	rest, ok := r.belowHundred(r.skip(n.To, "and"))
	if ok && r.continues(n.To) && !r.is(rest.To, "hundred") {
		n.Number, n.To, n.Ordinal = n.Number+rest.Number, rest.To, rest.Ordinal
	}
	return n, true
}

func (r literalReader) belowHundred(i int) (Literal, bool) {
	n, ok := r.numberWord(i)
	if ok && !n.Ordinal && n.Number >= 20 && r.continues(i+1) {
		if ones, ok := r.numberWord(i + 1); ok && 1 <= ones.Number && ones.Number <= 9 {
			n.Number, n.To, n.Ordinal = n.Number+ones.Number, ones.To, ones.Ordinal
		}
	}
	return n, ok
}

func (r literalReader) numberWord(i int) (Literal, bool) {
	cardinal, isCardinal := cardinalWords[r.word(i)]
	ordinal, isOrdinal := ordinalWords[r.word(i)]
	n := Literal{From: i, To: i + 1, Number: max(cardinal, ordinal), Ordinal: isOrdinal, Spelled: true}
	return n, isCardinal || isOrdinal
}

// withSpelledDecimals reads "point two five".
func (r literalReader) withSpelledDecimals(n Literal) Literal {
	if !r.is(n.To, "point") {
		return n
	}
	digits, divisor := n.Number, 1.0
	for i := n.To + 1; ; i++ {
		digit, ok := cardinalWords[r.word(i)]
		if !ok || digit > 9 {
			return n
		}
		digits, divisor = digits*10+digit, divisor*10
		n.Number, n.To = digits/divisor, i+1
	}
}
