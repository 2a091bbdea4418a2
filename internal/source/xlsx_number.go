package source

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/nfp"
)

// numberFormat is what a cell's format says that its number means. How it rounds is ignored.
type numberFormat struct {
	shows meaning
	// digits is the width to which a code such as 00042 is padded.
	digits int
	// prefix and suffix are a currency or a unit.
	prefix, suffix string
}

type meaning uint8

const (
	showsNumber meaning = iota
	showsPercent
	showsTime
	showsElapsed
	showsDate
)

// builtInFormat follows ECMA-376 part 1, 18.8.30, with its East Asian and Thai formats.
func builtInFormat(id int) numberFormat {
	between := func(low, high int) bool { return low <= id && id <= high }
	switch {
	case between(9, 10), between(67, 68):
		return numberFormat{shows: showsPercent}
	case id == 46, id == 79:
		return numberFormat{shows: showsElapsed}
	case between(18, 21), between(32, 33), between(45, 47), between(75, 76), between(78, 80):
		return numberFormat{shows: showsTime}
	case between(14, 22), between(27, 36), between(50, 58), between(71, 81):
		return numberFormat{shows: showsDate}
	}
	return numberFormat{}
}

// parseNumberFormat reads the first section of a format, which is for positive numbers.
func parseNumberFormat(code string) (f numberFormat) {
	const longestCode = 1024 // Excel allows 255 characters
	parser := nfp.NumberFormatParser()
	sections := parser.Parse(code[:min(len(code), longestCode)])
	if len(sections) == 0 {
		return f
	}
	var letters, pattern string
	decorated := len(sections[0].Items) > 1
	for _, token := range sections[0].Items {
		switch token.TType {
		case nfp.TokenTypeElapsedDateTimes:
			return numberFormat{shows: showsElapsed}
		case nfp.TokenTypeDateTimes:
			letters += strings.ToLower(token.TValue)
		case nfp.TokenTypePercent:
			f.shows = showsPercent
		case nfp.TokenTypeLiteral, nfp.TokenTypeCurrencyLanguage:
			if pattern == "" {
				f.prefix += literalOf(token)
			} else {
				f.suffix += literalOf(token)
			}
		case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder,
			nfp.TokenTypeDecimalPoint, nfp.TokenTypeThousandsSeparator, nfp.TokenTypeGeneral:
			decorated = decorated && f.suffix == "" // text among the digits is a mask, as for a telephone number
			pattern += token.TValue
		case nfp.TokenTypeCondition, nfp.TokenTypeFraction, nfp.TokenTypeExponential:
			decorated = false
		}
	}
	switch {
	case strings.ContainsAny(letters, "hs") && !strings.ContainsAny(letters, "yd"):
		return numberFormat{shows: showsTime}
	case letters != "":
		return numberFormat{shows: showsDate}
	case strings.Trim(pattern, "0") == "":
		f.digits = len(pattern)
	}
	// A comma after the digits shows thousands, and the "K" beside it is not the stored number's unit.
	scaled := strings.HasSuffix(pattern, ",") || strings.HasPrefix(f.suffix, ",")
	if !decorated || pattern == "" || f.shows == showsPercent {
		f.prefix, f.suffix = "", ""
	} else if scaled {
		f.suffix = ""
	}
	const padding = " \u00a0()+"
	f.prefix, f.suffix = strings.TrimLeft(f.prefix, padding+"-"), strings.TrimRight(f.suffix, padding+"-")
	return f
}

func literalOf(token nfp.Token) string {
	if token.TType == nfp.TokenTypeLiteral {
		return token.TValue
	}
	for _, part := range token.Parts {
		if part.Token.TType == nfp.TokenSubTypeCurrencyString {
			return part.Token.TValue
		}
	}
	return ""
}

func (f numberFormat) spell(stored string, e epoch, numbers *speller) string {
	const lastDay = 2_958_465 // 31 December 9999
	value, err := strconv.ParseFloat(stored, 64)
	switch {
	case err != nil || math.IsNaN(value):
		return stored
	case f.shows == showsPercent:
		return numbers.number(plainFloat(value*100)) + "%"
	case f.shows == showsDate && 1 <= value && value <= lastDay,
		f.shows == showsTime && 366 < value && value <= lastDay:
		return spellMoment(e.moment(value))
	case f.shows != showsNumber && math.Abs(value) <= lastDay:
		return spellDays(value)
	}
	digits, sign := strings.TrimPrefix(stored, "-"), ""
	if strings.Trim(digits, "0123456789") != "" { // an integer keeps digits that a float would lose
		digits = plainFloat(math.Abs(value))
	}
	if value < 0 {
		sign = "-"
	}
	if len(digits) < f.digits && !strings.Contains(digits, ".") {
		digits = strings.Repeat("0", f.digits-len(digits)) + digits
	}
	return sign + f.prefix + numbers.number(digits) + f.suffix
}

// epoch says from when a workbook counts days.
type epoch struct{ from1904 bool }

func (e epoch) moment(days float64) time.Time {
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if e.from1904 {
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	} else if days < 60 { // Excel counts a 29 February 1900
		days++
	}
	return time.UnixMilli(start.UnixMilli() + milliseconds(days)).UTC()
}

func milliseconds(days float64) int64 { return int64(math.Round(days * 24 * 60 * 60 * 1000)) }

// spellDays writes a time of day or a duration, always with hours, minutes and seconds.
func spellDays(days float64) string {
	ms := milliseconds(math.Abs(days))
	clock := fmt.Sprintf("%02d", ms/3_600_000) + time.UnixMilli(ms).UTC().Format(":04:05.999")
	if days < 0 {
		return "-" + clock
	}
	return clock
}
