package dataset

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Answers are read here and not by package text, so that a change to how
// tabask reads cells can't change what counts as right.

// parseFloat reads a finite decimal number.
func parseFloat(s string) (float64, bool) {
	s = strings.TrimSpace(s)
	if s == "" || strings.ContainsFunc(s, func(r rune) bool { return !isNumeral(r) }) {
		return 0, false
	}
	number, err := strconv.ParseFloat(s, 64)
	return number, err == nil
}

func isNumeral(r rune) bool {
	return '0' <= r && r <= '9' || r == '.' || r == '-' || r == '+' || r == 'e' || r == 'E'
}

// parseAmount reads a number as a cell may spell it: 1,257.98 or $5 or
// 360,00 US$. It returns NaN for anything else.
func parseAmount(s string) float64 {
	plain := make([]byte, 0, 32)
	for i, r := range s {
		switch {
		case r == ',' && startsWithThousands(s[i+1:]):
		case r == ',' || isNumeral(r):
			plain = append(plain, byte(r))
		case r == '$' || r == '€' || r == '£' || r == '%' || isSpace(r):
		case strings.HasPrefix(s[i:], "US$") || i > 0 && strings.HasPrefix(s[i-1:], "US$"):
		default:
			return math.NaN()
		}
	}
	for decimals := 1; decimals <= 2; decimals++ {
		if comma := len(plain) - decimals - 1; comma >= 0 && plain[comma] == ',' && allDigits(string(plain[comma+1:])) {
			plain[comma] = '.'
		}
	}
	if number, ok := parseFloat(string(plain)); ok {
		return number
	}
	return math.NaN()
}

// startsWithThousands reports whether s starts with three digits that end a word.
func startsWithThousands(s string) bool {
	if len(s) < 3 || !allDigits(s[:3]) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(s[3:])
	return !unicode.IsLetter(next) && !unicode.IsDigit(next)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func allDigits(s string) bool { return strings.TrimLeft(s, "0123456789") == "" }

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// isSpace includes the four ASCII separators, as the official evaluator's Python does.
func isSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }

func trimSpace(s string) string { return strings.TrimFunc(s, isSpace) }

func collapseSpace(s string) string {
	afterSpace := true
	for _, r := range s {
		if r != ' ' && isSpace(r) || r == ' ' && afterSpace {
			return strings.Join(strings.FieldsFunc(s, isSpace), " ")
		}
		afterSpace = r == ' '
	}
	return strings.TrimSuffix(s, " ")
}
