package text

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// numbersAt returns the readings of the number at token i. The first has the shortest span.
func (r literalReader) numbersAt(i int) []Literal {
	if clock, ok := r.timeOfDay(i); ok {
		return []Literal{clock}
	}
	n, ok := r.amountAt(i)
	switch {
	case !ok:
		return r.unitDuration(i)
	case n.Duration:
		return r.colonReadings(n)
	case n.Ordinal || n.Money || n.Percent:
		return []Literal{n}
	}
	if duration, ok := r.durationFrom(n); ok {
		return []Literal{n, duration}
	}
	if power, ok := suffixPowers[r.word(n.To)]; ok && r.touches(n.To) {
		// Without a currency, "100m" is as likely a race and "4b" a seat.
		return []Literal{n, scaled(n, power)}
	}
	return []Literal{n}
}

// amountAt reads a quantity with its sign, currency and percent.
func (r literalReader) amountAt(from int) (Literal, bool) {
	i := from
	// After anything but a comparison, "minus" subtracts.
	if r.is(i, "negative") || r.is(i, "minus") && r.is(i-1, "than of is was at to and above below over under") {
		i++
	}
	negative := i > from || r.hasMinus(i)
	money := r.is(i, "$ usd eur gbp")
	if money {
		i++
		negative = negative || r.hasMinus(i)
	}
	n, ok := r.quantityAt(i)
	if !ok || n.Ordinal && i > from {
		return Literal{}, false
	}
	n.From = from
	n.Money = money || r.followsCurrencySign(i)
	if power, ok := suffixPowers[r.word(n.To)]; ok && r.touches(n.To) && (n.Money || r.is(n.To+1, currencyWords)) {
		n = scaled(n, power)
	}
	if negative && !n.Ordinal && n.Number != 0 {
		n.Number = -n.Number
	}
	return r.withTrailingUnit(n), true
}

const currencyWords = "dollar dollars euro euros usd eur gbp"

func (r literalReader) withTrailingUnit(n Literal) Literal {
	switch {
	case n.Ordinal || n.Duration:
	case r.is(n.To, "% percent pct"):
		n.Percent, n.To = true, n.To+1
	case r.is(n.To, "per") && r.is(n.To+1, "cent"):
		n.Percent, n.To = true, n.To+2
	case r.is(n.To, currencyWords), r.is(n.To, "$") && r.touches(n.To) && !r.touches(n.To+1):
		n.Money, n.To = true, n.To+1
	default:
		sign, _ := utf8.DecodeRuneInString(r.mark(n.To))
		last, _ := utf8.DecodeLastRuneInString(r.gap(n.To))
		leadsNext := isCurrencySign(last) && r.has(n.To)
		n.Money = n.Money || isCurrencySign(sign) && !leadsNext
	}
	return n
}

// followsCurrencySign finds signs such as € and £, which are no tokens. One that stands
// apart after another number belongs to that number.
func (r literalReader) followsCurrencySign(i int) bool {
	if !startsNumeral(r.word(i - 1)) {
		return strings.ContainsFunc(r.gap(i), isCurrencySign)
	}
	last, _ := utf8.DecodeLastRuneInString(r.gap(i))
	return isCurrencySign(last)
}

func isCurrencySign(r rune) bool { return unicode.Is(unicode.Sc, r) }

// hasMinus tells the sign in "below -3" from the dashes in "3-1", "F-16" and "total - 3".
func (r literalReader) hasMinus(i int) bool {
	gap := strings.TrimRightFunc(r.gap(i), isCurrencySign)
	last, size := utf8.DecodeLastRuneInString(gap)
	if last != '-' && last != '−' && last != '–' || !startsNumeral(r.word(i)) && !r.is(i, "$") {
		return false
	}
	before := gap[:len(gap)-size]
	if startsNumeral(r.word(i - 1)) {
		return strings.Contains(before, ",")
	}
	return i == 0 || r.is(i-1, "$ < > = <= >= !=") || before != "" && !strings.HasSuffix(before, "-")
}

var (
	scalePowers  = map[string]int{"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
	suffixPowers = map[string]int{"m": 6, "b": 9}
	// These abbreviations are never a unit, so they need no currency.
	plainSuffixPowers = map[string]int{"k": 3, "mn": 6, "mln": 6, "bn": 9}
)

// scaled takes the next token as a power of ten. It moves the decimal point, because
// multiplying leaves noise: 4.1 * 1e6 is 4099999.9999999995.
func scaled(n Literal, power int) Literal {
	shifted := strconv.FormatFloat(n.Number, 'f', -1, 64) + "e" + strconv.Itoa(power)
	if value, err := strconv.ParseFloat(shifted, 64); err == nil {
		n.Number, n.To = value, n.To+1
	}
	return n
}

// quantityAt reads an unsigned number in digits or words, with its scale.
func (r literalReader) quantityAt(i int) (Literal, bool) {
	if !r.has(i) {
		return Literal{}, false
	}
	token := r.tokens[i]
	if math.IsNaN(token.Number) {
		return r.spelledAt(i)
	}
	n := Literal{From: i, To: i + 1, Number: token.Number}
	n.Ordinal = isOrdinalSuffix(strings.TrimLeft(token.Text, "0123456789,"))
	n.Duration = strings.Contains(token.Text, ":")
	if n.Ordinal || n.Duration {
		return n, true
	}
	if power, ok := plainSuffixPowers[r.word(n.To)]; ok && (r.touches(n.To) || power > 3) {
		return scaled(n, power), true
	}
	return r.withScales(r.withHalf(n)), true
}

func (r literalReader) withHalf(n Literal) Literal {
	if r.is(n.To, "and") && r.is(n.To+1, "a") && r.is(n.To+2, "half") {
		n.Number, n.To = n.Number+0.5, n.To+3
	}
	return n
}

func (r literalReader) withScales(n Literal) Literal {
	if r.is(n.To, "dozen") {
		n.Number, n.To = n.Number*12, n.To+1
	}
	for last := 0; r.continues(n.To) && scalePowers[r.word(n.To)] > last; {
		last = scalePowers[r.word(n.To)]
		n = scaled(n, last)
	}
	return n
}
