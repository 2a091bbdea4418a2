package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// CellStyle settles what a single cell leaves open. A table chooses one for each column.
type CellStyle struct {
	DecimalComma bool // "1.234" is over a thousand and "1,234" is under two
	Fractions    bool // "3/4" is 0.75, not a pair
	Clock        bool // "14:30" is a time of day, not minutes and seconds
	DayFirst     bool // "3/4/2019" is in April
	YearMonth    bool // "2011-12" is a month, not a season
	ExpectDates  bool // "9/12", "3-4-19" and "20190304" are dates
	ExpectTimes  bool // "1.23.45" is 1:23.45
}

// BlankCell reports whether a cell is empty or holds a placeholder such as "-" or "N/A".
func BlankCell(s string) bool {
	s = strings.TrimSpace(s)
	if s == "" {
		return true
	}
	if cellDigit(s[0]) || len(s) > 12 {
		return false
	}
	switch s {
	case "N/A", "n/a", "N/a", "#N/A", "n.a.", "N.A.", "null", "NULL", "Null", "(null)", `\N`,
		"NaN", "nan", "NaT", "<NA>", "(blank)", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?":
		return true
	}
	return strings.Trim(s, "-‐‑‒–—―−?.…_ ") == ""
}

// MissingCell reports whether a cell says that its value is missing. Such a word is a blank
// among numbers or dates, but may be a value among text: "NA" is also North America.
func MissingCell(s string) bool {
	if len(s) > 16 || s == "" || cellDigit(s[0]) {
		return false
	}
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "na", "none", "nil", "unknown", "unk", "missing", "tba", "tbd", "tbc", "n/k", "n.d.",
		"no data", "not available", "not applicable", "not known", "$-", "$ -":
		return true
	}
	return false
}

// CellParts splits a cell into its list items or parts, as spelled: "Lyon, France", lines,
// "A / B" and "Name (GER)". A cell that has none is its own only part.
func CellParts(s string) []string {
	var parts []string
	start, inBrackets := 0, false
	cut := func(end int) {
		if part := strings.TrimSpace(s[start:end]); part != "" {
			parts = append(parts, part)
		}
		start = end + 1
	}
	for i := range len(s) {
		switch {
		case inBrackets:
			if inBrackets = s[i] != ')'; !inBrackets {
				cut(i)
			}
		case s[i] == '(' && i > 0 && (s[i-1] == ' ' || s[i-1] >= utf8.RuneSelf || i == start) && strings.Contains(s[i:], ")"):
			cut(i)
			inBrackets = true
		case cellSeparates(s, i):
			cut(i)
		}
	}
	cut(len(s))
	if len(parts) < 2 {
		return []string{strings.TrimSpace(s)}
	}
	return parts
}

func cellSeparates(s string, i int) bool {
	before, after := cellAt(s, i-1), cellAt(s, i+1)
	switch s[i] {
	case '\n', ';', '|':
		return true
	case ',':
		rest := strings.TrimLeft(s[i+1:], " ")
		if cellDigit(before) && (cellDigit(after) || cellRun(rest, 0) == 4 && cellHasMonth(s[:i])) {
			return false
		}
		switch strings.TrimSuffix(rest, ".") {
		case "Jr", "Sr", "Inc", "Ltd", "LLC":
			return false
		}
		return true
	case '/':
		if before == ' ' || after == ' ' {
			return true
		}
		// "Guard/Forward" is a list; "km/h", "N/A", "1/2" and a web address are not.
		return cellLetter(before) && cellLetter(cellAt(s, i-2)) && cellLetter(after) &&
			cellLetter(cellAt(s, i+2)) && !strings.Contains(s, "://")
	}
	return false
}

func cellHasMonth(s string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(s)) {
		if _, ok := MonthNumber(strings.TrimSuffix(word, ".")); ok {
			return true
		}
	}
	return false
}

// cellClean lowers the case, drops footnote marks and spells dashes, spaces, quotes and
// fractions in ASCII. Unlike Fold it keeps line breaks, which part numbers, and "5½" apart from "51/2".
func cellClean(s string) string {
	if !cellNeedsRewrite(s) {
		return strings.ToLower(strings.TrimSpace(s))
	}
	var b strings.Builder
	b.Grow(len(s))
	skipTo := 0
	for i, r := range s {
		if r == '[' && (i > 0 || cellAt(s, 1+cellRun(s, 1)) == ']' && cellRun(s, 1) < 4) {
			skipTo = i + strings.IndexByte(s[i:], ']') + 1
			if skipTo > i {
				continue
			}
		}
		if i < skipTo {
			continue
		}
		r = narrow(r)
		if plain, ok := cellSpellings[r]; ok {
			b.WriteString(plain)
		} else {
			b.WriteRune(unicode.ToLower(r))
		}
	}
	return strings.TrimSpace(b.String())
}

func cellNeedsRewrite(s string) bool {
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || c == '[' || c == '*' || c == '^' {
			return true
		}
	}
	return false
}

// cellOtherDigits are the signs outside ASCII that cellClean turns into digits.
const cellOtherDigits = "½⅓⅔¼¾⅛⅜⅝⅞０１２３４５６７８９"

var cellSpellings = map[rune]string{
	'‐': "-", '‑': "-", '‒': "-", '–': "-", '—': "-", '―': "-", '−': "-",
	'\u00a0': " ", '\u2007': " ", '\u2009': " ", '\u202f': " ", '\u200b': "", '\u200e': "", '\ufeff': "",
	'’': "'", '′': "'", '”': `"`, '″': `"`, '×': "x", '≈': "~", '≤': "<", '≥': ">",
	'*': "", '^': "", '†': "", '‡': "", '§': "", '♦': "", '•': " ",
	'¹': "", '²': "", '³': "", '⁴': "", '⁵': "", '⁶': "", '⁷': "", '⁸': "", '⁹': "", '⁰': "",
	// The fraction slash stays, as it marks a fraction beyond doubt.
	'½': " 1⁄2", '⅓': " 1⁄3", '⅔': " 2⁄3", '¼': " 1⁄4", '¾': " 3⁄4",
	'⅛': " 1⁄8", '⅜': " 3⁄8", '⅝': " 5⁄8", '⅞': " 7⁄8",
}

func cellDigit(c byte) bool  { return c-'0' < 10 }
func cellLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// cellAt is s[i], or 0 outside the string.
func cellAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// cellRun counts the digits that start at i.
func cellRun(s string, i int) int {
	n := 0
	for i+n < len(s) && cellDigit(s[i+n]) {
		n++
	}
	return n
}

// cellInt reads the digits that s starts with. Its value is sound for up to 18 of them.
func cellInt(s string) (value, digits int, rest string) {
	for digits < len(s) && cellDigit(s[digits]) {
		value = value*10 + int(s[digits]-'0')
		digits++
	}
	return value, digits, s[digits:]
}

// cellWord splits off the letters that s starts with.
func cellWord(s string) (word, rest string) {
	n := 0
	for n < len(s) && cellLetter(s[n]) {
		n++
	}
	return s[:n], s[n:]
}

func cellSkipSpace(s string) string {
	for s != "" && s[0] == ' ' {
		s = s[1:]
	}
	return s
}

func cellFirstDigit(s string) int {
	for i := range len(s) {
		if cellDigit(s[i]) {
			return i
		}
	}
	return -1
}
