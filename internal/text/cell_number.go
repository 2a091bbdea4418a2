package text

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// CellShape says how a cell holds its number.
type CellShape uint8

// The shapes of a cell.
const (
	CellWords    CellShape = iota // no number
	CellQuantity                  // wholly a number: "$1,200", "12 kg", "3rd"
	CellCode                      // digits that name something: "00742"
	CellLabel                     // a number inside an identifier or prose: "ORD-1001"
	CellDuration                  // "1:23.4", "2h 5m", "3 pm"; in seconds
	CellPair                      // "3-1", "W 21-14"
	CellSeason                    // "1990-91"
	CellHeight                    // "5 ft 11 in"; in feet, with the inches as the second number
	CellMixed                     // a number among a few words: "Round 4"
)

// CellNumber is the numeric reading of a cell.
type CellNumber struct {
	Value, Second float64 // NaN if absent
	Unit          string  // the word after a quantity, in lower case
	Currency      string  // its sign, code or name, in lower case
	Decimals      int
	Shape         CellShape

	Percent, Money bool
	Year           bool // Value is spelled like a year
	Bracketed      bool // negative only because it is in brackets
	Hedged         bool // only near Value: "approx 40", "<5"
	Clock          bool // has am or pm
}

// ReadCellNumber finds the first and second number of a cell.
func ReadCellNumber(s string, style CellStyle) CellNumber {
	if n, negative, ok := cellScanPlain(s); ok && (n.integer || !style.DecimalComma) {
		return cellQuantity(n, negative)
	}
	first := cellFirstDigit(s)
	if first < 0 && (!cellNeedsRewrite(s) || !strings.ContainsAny(s, cellOtherDigits)) {
		return cellNoNumber()
	}
	if first == 0 || first == 1 && s[0] == '-' {
		if n, rest := cellScanNumeral(s[first:], style.DecimalComma); rest == "" {
			return cellQuantity(n, first == 1)
		}
	}
	clean := cellClean(s)
	at := cellFirstDigit(clean)
	if at < 0 {
		return cellNoNumber()
	}
	if cellAt(clean, at-1) == '.' && !cellLetter(cellAt(clean, at-2)) && cellAt(clean, at-2) != '.' {
		at-- // ".500"
	}
	before, from := clean[:at], clean[at:]
	if cell, ok := cellReadTime(before, from, style); ok {
		return cell
	}
	lead := cellReadLead(before)
	n, rest := cellScanNumeral(from, style.DecimalComma)
	rest = n.fraction(n.exponent(rest), style.Fractions)
	rest = n.scale(rest, lead.money, s)
	if cell, ok := cellReadHeight(n, rest); ok && before == "" {
		return cell
	}
	if cell, ok := cellReadQuantity(lead, n, rest); ok {
		return cell
	}
	return cellReadMixed(before, lead, n, rest, style)
}

func cellNoNumber() CellNumber { return CellNumber{Value: math.NaN(), Second: math.NaN()} }

func cellQuantity(n cellNumeral, negative bool) CellNumber {
	cell := CellNumber{Value: n.value, Second: math.NaN(), Decimals: n.decimals, Shape: CellQuantity, Year: n.isYear() && !negative}
	if negative {
		cell.Value = 0 - n.value // never the negative zero
	}
	if n.integer && (n.padded && n.value > 0 && !negative || n.width > cellExactDigits) {
		cell.Shape = CellCode
	}
	return cell
}

// cellLead is what stands before a number.
type cellLead struct {
	negative, money, bracket, tied bool
	hedged                         bool
	currency                       string
	words                          bool // something that is no part of a number
}

func cellReadLead(s string) cellLead {
	var lead cellLead
	if s == "t" || s == "t-" {
		return cellLead{tied: true}
	}
	for rest := s; rest != ""; {
		if after, ok := cellCutCurrency(rest); ok {
			lead.money, lead.currency, rest = true, rest[:len(rest)-len(after)], after
			continue
		}
		word, after := cellWord(rest)
		switch {
		case word == "" && strings.IndexByte("-(+ ~<>=#", rest[0]) >= 0:
			lead.negative = lead.negative || rest[0] == '-'
			lead.bracket = lead.bracket || rest[0] == '('
			lead.hedged = lead.hedged || strings.IndexByte("~<>", rest[0]) >= 0
			rest = rest[1:]
		case cellHedges[word] && (cellAt(after, 0) == '.' || cellAt(after, 0) == ' ' && len(word) > 2):
			rest, lead.hedged = after[1:], lead.hedged || word != "no"
		default:
			last, _ := utf8.DecodeLastRuneInString(s)
			negative := strings.HasSuffix(s, " -") || strings.HasSuffix(s, "(-")
			return cellLead{words: true, money: unicode.Is(unicode.Sc, last), negative: negative}
		}
	}
	return lead
}

// cellCutCurrency removes a leading "$", "US$" or "EUR".
func cellCutCurrency(s string) (string, bool) {
	word, rest := cellWord(s)
	if sign, size := utf8.DecodeRuneInString(rest); len(word) <= 3 && unicode.Is(unicode.Sc, sign) {
		return rest[size:], true
	}
	if cellCurrencies[word] && cellAt(rest, 0) != '-' {
		return strings.TrimPrefix(rest, "."), true
	}
	return s, false
}

// scale applies the "million" or "k" that s may start with. Single letters are also
// metres, seats and suffixes, so they need a currency or the capital of "1.2M".
func (n *cellNumeral) scale(s string, money bool, spelled string) string {
	word, rest := cellWord(cellSkipSpace(s))
	power, ok := cellScales[word]
	if !ok {
		return s
	}
	if len(word) == 1 || word == "mm" {
		_, moneyAfter := cellCutCurrency(cellSkipSpace(rest))
		glued := s[0] != ' ' && rest == ""
		short := word == "k" || strings.HasSuffix(spelled, "M") && word == "m" || strings.HasSuffix(spelled, "B") && !n.integer
		if !money && !moneyAfter && (!glued || !short) {
			return s
		}
	}
	n.shift(power)
	return rest
}

// cellReadQuantity accepts a number with no more than a currency, percent sign, ordinal suffix or unit.
func cellReadQuantity(lead cellLead, n cellNumeral, rest string) (CellNumber, bool) {
	if lead.words || lead.tied && (!n.integer || n.width > 2 || n.padded) {
		return CellNumber{}, false
	}
	cell := cellQuantity(n, lead.negative)
	cell.Hedged = lead.hedged
	if lead.bracket {
		inside, after, closed := strings.Cut(rest, ")")
		if !closed {
			return cell, false
		}
		rest, cell.Value, cell.Bracketed = inside+after, 0-n.value, !lead.negative
	}
	if rest == "-" && n.decimals > 0 {
		rest, cell.Value = "", 0-n.value
	}
	rest = strings.TrimRight(cellSkipSpace(rest), ".+=#! ")
	after, moneyAfter := cellCutCurrency(rest)
	cell.Money = lead.money || moneyAfter && after == ""
	if cell.Currency = lead.currency; moneyAfter && after == "" {
		cell.Currency = rest // "$5 CAD"
	}
	switch rest {
	case "", ",-":
	case "%", "percent", "per cent":
		cell.Percent = true
	case "st", "nd", "rd", "th", "º", "ª", "(t)", "(tie)", "(tied)", "st (tie)", "nd (tie)", "rd (tie)", "th (tie)":
	default:
		if !moneyAfter || after != "" {
			if !cellIsUnit(rest) {
				return cell, false
			}
			cell.Unit = rest
		}
	}
	if cell.Money || rest != "" {
		cell.Shape = CellQuantity
		cell.Year = cell.Year && !cell.Money && !cell.Percent && (cell.Unit == "" || cell.Unit == "s" || cell.Unit == "ad")
	}
	return cell, true
}

// cellIsUnit accepts one word, such as "kg", "km/h", "°c" or "m2", and "sq mi".
func cellIsUnit(s string) bool {
	s = strings.TrimPrefix(s, "sq ")
	if len(s) > 1 && (strings.HasSuffix(s, "m2") || strings.HasSuffix(s, "m3")) {
		s = s[:len(s)-1]
	}
	for _, r := range s {
		if !unicode.IsLetter(r) && !strings.ContainsRune(`/°"'`, r) {
			return false
		}
	}
	return len(s) <= 12
}

// cellReadHeight reads the rest of "5 ft 11 in" or `5'11"`.
func cellReadHeight(feet cellNumeral, s string) (CellNumber, bool) {
	word, rest := cellWord(cellSkipSpace(s))
	if word == "" && cellAt(rest, 0) == '\'' {
		rest = rest[1:]
	} else if word != "ft" && word != "feet" && word != "foot" {
		return CellNumber{}, false
	}
	rest = strings.TrimLeft(rest, " .,")
	if !feet.integer || cellRun(rest, 0) == 0 {
		return CellNumber{}, false
	}
	inches, rest := cellScanNumeral(rest, false)
	inches.fraction(rest, false)
	return CellNumber{Value: feet.value + inches.value/12, Second: inches.value, Shape: CellHeight}, inches.value < 12
}

// cellReadMixed reads a cell that holds more than one quantity.
func cellReadMixed(before string, lead cellLead, n cellNumeral, rest string, style CellStyle) CellNumber {
	cell := cellQuantity(n, lead.negative)
	cell.Shape, cell.Money, cell.Percent = CellMixed, lead.money, cellAt(cellSkipSpace(rest), 0) == '%'
	cell.Year, cell.Currency = cell.Year && !cell.Money, lead.currency
	if word, _ := cellWord(cellSkipSpace(rest)); !lead.words && cellUnits[word] != "" {
		cell.Unit = word // "5 kg (11 lb)"
	}
	inWord := lead.words && before[len(before)-1] != ' ' && before[len(before)-1] != '('
	if at := cellSecondNumber(rest); at >= 0 {
		second, after := cellScanNumeral(rest[at:], style.DecimalComma)
		after = second.scale(second.fraction(after, false), lead.money, "")
		cell.Second = second.value
		joint := strings.TrimSpace(rest[:at])
		switch joint {
		case "-", "/", ":", "x", "to":
			switch {
			case inWord && len(before) > 1, second.width > 2 && cellAt(after, 0) == '-', second.padded && second.width > 2:
				cell.Shape, cell.Year = CellLabel, false // "INV-2024-001", "555-123-4567"
				return cell
			case cell.Year && (second.isYear() || second.integer && second.width <= 2):
				cell.Shape, cell.Second = CellSeason, cellSeasonEnd(n.value, second)
			default:
				cell.Shape = CellPair
			}
		case "(-":
			cell.Second = 0 - second.value
		case ".":
			cell.Shape = CellLabel // a version or an address
		}
	}
	switch wordsBefore, wordsAfter := strings.Count(before, " "), strings.Count(rest, " "); {
	case cell.Shape == CellMixed && inWord && !lead.money && (n.width > 2 || n.padded || strings.Contains(rest, "@")):
		cell.Shape = CellLabel
		cell.Year = cell.Year && before == "fy"
	case wordsBefore > 3, lead.words && wordsBefore+wordsAfter > 6, cellLetter(cellAt(rest, 0)) && len(rest) > 12 && wordsAfter == 0:
		cell.Shape, cell.Year = CellLabel, false
	case lead.words && wordsBefore+wordsAfter > 2:
		cell.Year = false
	}
	return cell
}

// cellSecondNumber finds the next digit that is not the power in "km2".
func cellSecondNumber(s string) int {
	for i := range len(s) {
		power := cellAt(s, i-1) == 'm' && (s[i] == '2' || s[i] == '3') && cellRun(s, i) == 1
		if cellDigit(s[i]) && !power {
			return i
		}
	}
	return -1
}

// cellSeasonEnd completes the "00" of "1999-00".
func cellSeasonEnd(start float64, end cellNumeral) float64 {
	if end.width == 4 {
		return end.value
	}
	span := math.Pow10(end.width)
	year := start - math.Mod(start, span) + end.value
	if year < start {
		year += span
	}
	return year
}

var cellScales = map[string]int{
	"k": 3, "thousand": 3, "lakh": 5, "crore": 7, "m": 6, "mm": 6, "mn": 6, "mil": 6, "mio": 6, "million": 6, "millions": 6,
	"b": 9, "bn": 9, "billion": 9, "billions": 9, "tn": 12, "trillion": 12,
}

var cellHedges = map[string]bool{
	"c": true, "ca": true, "circa": true, "approx": true, "about": true, "est": true, "no": true,
}

var cellCurrencies = map[string]bool{
	"usd": true, "eur": true, "gbp": true, "jpy": true, "chf": true, "cad": true, "aud": true, "nzd": true,
	"cny": true, "rmb": true, "inr": true, "sek": true, "nok": true, "dkk": true, "pln": true, "czk": true,
	"brl": true, "mxn": true, "zar": true, "hkd": true, "sgd": true, "krw": true, "aed": true, "rs": true,
	"kr": true, "dollars": true, "euro": true, "euros": true, "yen": true,
}
