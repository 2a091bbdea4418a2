package text

import (
	"math"
	"strconv"
	"strings"
)

// cellExactDigits is how many decimal digits a float64 always holds exactly.
const cellExactDigits = 15

// cellNumeral is an unsigned number as written.
type cellNumeral struct {
	value    float64
	decimals int
	width    int  // digits before the decimal mark
	integer  bool // nothing but digits
	padded   bool // "007"
	point    byte // the decimal mark that the spelling proves, if any
}

func (n cellNumeral) isYear() bool {
	return n.integer && n.width == 4 && n.value >= 1000 && n.value <= 2100
}

// cellScanNumeral reads the digits, group separators and decimals that s starts with.
// decimalComma only settles spellings like "1,234" that can be read both ways.
func cellScanNumeral(s string, decimalComma bool) (cellNumeral, string) {
	lead := cellRun(s, 0)
	n := cellNumeral{width: lead, padded: lead > 1 && s[0] == '0'}
	end, separator, groups := cellGroups(s, lead)
	mark := cellAt(s, end)
	hasDecimals := (mark == '.' || mark == ',') && mark != separator && cellDigit(cellAt(s, end+1))
	if hasDecimals && mark == ',' {
		// "1,2,3" and "1990,1991" are lists.
		places := cellRun(s, end+1)
		next := end + 1 + places
		hasDecimals = (cellAt(s, next) != ',' || !cellDigit(cellAt(s, next+1))) && (lead != 4 || places != 4)
	}
	switch {
	case hasDecimals:
		n.point = mark
	case groups == 1 && (separator == ',' && decimalComma || separator == '.' && !decimalComma):
		end, groups, hasDecimals = lead, 0, true
	case groups > 1 && separator == ',':
		n.point = '.'
	case groups > 1 && separator == '.':
		n.point = ','
	}
	if hasDecimals {
		n.decimals = cellRun(s, end+1)
		end += 1 + n.decimals
	}
	n.integer = groups == 0 && !hasDecimals
	n.value = cellDigitsValue(s[:end], n.decimals)
	return n, s[end:]
}

// cellScanPlain reads a whole cell such as "-1234.5" in one pass, as most numbers in large files are written.
func cellScanPlain(s string) (n cellNumeral, negative, ok bool) {
	if negative = cellAt(s, 0) == '-'; negative {
		s = s[1:]
	}
	whole, point := 0, len(s)
	if len(s) == 0 || len(s) > cellExactDigits {
		return n, false, false
	}
	for i := range len(s) {
		switch c := s[i]; {
		case cellDigit(c):
			whole = whole*10 + int(c-'0')
		case c == '.' && point == len(s) && i > 0 && i+1 < len(s):
			point = i
		default:
			return n, false, false
		}
	}
	n = cellNumeral{value: float64(whole), width: point, integer: point == len(s), padded: point > 1 && s[0] == '0'}
	if !n.integer {
		n.decimals = len(s) - point - 1
		n.value /= math.Pow10(n.decimals)
	}
	return n, negative, true
}

// PlainAmount reads a cell such as "-1234.5" that is no year and no code, and needs nothing but
// its value and decimal places. It takes a point for the decimal mark.
func PlainAmount(s string) (value float64, decimals int, ok bool) {
	n, negative, ok := cellScanPlain(s)
	if negative {
		n.value = 0 - n.value
	}
	return n.value, n.decimals, ok && !n.padded && !n.isYear()
}

// cellGroups follows groups of three digits, or the Indian "1,23,456", after the leading digits.
func cellGroups(s string, lead int) (end int, separator byte, groups int) {
	end = lead
	mark := cellAt(s, lead)
	if lead == 0 || lead > 3 || s[0] == '0' || mark != ',' && mark != '.' && mark != ' ' && mark != '\'' {
		return end, 0, 0
	}
	for at, count := lead, 1; cellAt(s, at) == mark; count++ {
		size := cellRun(s, at+1)
		if size != 3 && (size != 2 || mark != ',' || groups > 0) {
			break
		}
		at += 1 + size
		if size == 3 {
			end, separator, groups = at, mark, count
		}
	}
	return end, separator, groups
}

// cellDigitsValue is the value of all the digits in s, of which the last few are decimals.
func cellDigitsValue(s string, decimals int) float64 {
	if len(s) <= cellExactDigits {
		whole := 0
		for i := range len(s) {
			if cellDigit(s[i]) {
				whole = whole*10 + int(s[i]-'0')
			}
		}
		return float64(whole) / math.Pow10(decimals)
	}
	digits := make([]byte, 0, 32)
	for i := range len(s) {
		if i == len(s)-decimals {
			digits = append(digits, '.')
		}
		if cellDigit(s[i]) {
			digits = append(digits, s[i])
		}
	}
	value, err := strconv.ParseFloat(string(digits), 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// shift multiplies by a power of ten in decimal, so that 4.35 million is exactly 4350000.
func (n *cellNumeral) shift(power int) {
	value, err := strconv.ParseFloat(strconv.FormatFloat(n.value, 'f', -1, 64)+"e"+strconv.Itoa(power), 64)
	if err != nil {
		value = math.NaN()
	}
	n.value, n.decimals, n.integer, n.padded = value, max(n.decimals-power, 0), false, false
}

// exponent applies the "e-5" or "x10-5" that s may start with.
func (n *cellNumeral) exponent(s string) string {
	rest, ok := strings.CutPrefix(s, "e")
	if !ok && !n.integer {
		if rest, ok = strings.CutPrefix(cellSkipSpace(s), "x"); ok {
			rest, ok = strings.CutPrefix(cellSkipSpace(rest), "10")
		}
	}
	if !ok {
		return s
	}
	sign := cellAt(rest, 0)
	if sign == '-' || sign == '+' {
		rest = rest[1:]
	}
	power, digits, rest := cellInt(rest)
	if digits == 0 || digits > 3 || power > 300 || cellLetter(cellAt(rest, 0)) || n.width > 1 && n.integer {
		return s
	}
	if sign == '-' {
		power = -power
	}
	n.shift(power)
	return rest
}

// fraction applies the " 1/2" of a mixed number, or the "/2" that makes n a numerator.
func (n *cellNumeral) fraction(s string, plainSlash bool) string {
	if !n.integer || s == "" {
		return s
	}
	whole, top, rest := 0.0, n.value, s
	if numerator, digits, after := cellInt(strings.TrimLeft(s, " +")); digits > 0 && digits < 3 {
		whole, top, rest, plainSlash = n.value, float64(numerator), after, true
	}
	rest, certain := strings.CutPrefix(rest, "⁄")
	if !certain {
		if !plainSlash || cellAt(rest, 0) != '/' {
			return s
		}
		rest = rest[1:]
	}
	bottom, digits, rest := cellInt(rest)
	if digits > 3 || bottom == 0 || !certain && (top >= float64(bottom) || cellAt(rest, 0) == '/') {
		return s
	}
	n.value, n.integer, n.padded = whole+top/float64(bottom), false, false
	_, places, _ := strings.Cut(strconv.FormatFloat(n.value, 'f', -1, 64), ".")
	n.decimals = len(places)
	return rest
}

// CellMarks is what the first number in a cell shows of how numbers are written.
type CellMarks struct {
	Decimal byte // '.' or ',' if the number can only be read with that decimal mark
	Open    byte // the mark in "1,234" or "1.234", which can be read both ways
	Digits  int  // of a number that has no marks
	Plain   bool // the cell is only digits, with perhaps a minus and a point
}

// ReadCellMarks looks at a cell's first number.
func ReadCellMarks(s string) CellMarks {
	if n, _, ok := cellScanPlain(s); ok && n.integer {
		return CellMarks{Digits: n.width, Plain: true}
	} else if ok && n.decimals != 3 {
		return CellMarks{Decimal: '.', Plain: true}
	}
	at := cellFirstDigit(s)
	if at < 0 {
		return CellMarks{}
	}
	n, rest := cellScanNumeral(s[at:], false)
	switch {
	case len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') && cellDigit(rest[1]):
		return CellMarks{} // a date, a version or a list
	case n.point != 0:
		return CellMarks{Decimal: n.point}
	case n.integer:
		return CellMarks{Digits: n.width}
	}
	if mark := cellAt(s, at+n.width); mark == '.' || mark == ',' {
		return CellMarks{Open: mark}
	}
	return CellMarks{}
}

// CellFraction reports whether a cell has a slash between digits, and whether that
// makes a fraction as people write them: "3/8", but not "5/1" or "7/23".
func CellFraction(s string) (slash, likely bool) {
	top, digits, rest := cellInt(strings.TrimSpace(s))
	if digits == 0 || cellAt(rest, 0) != '/' {
		return false, false
	}
	bottom, _, _ := cellInt(rest[1:])
	halved := bottom <= 64 && bottom&(bottom-1) == 0 && top%2 == 1
	return true, top > 0 && top < bottom && (halved || bottom == 3)
}
