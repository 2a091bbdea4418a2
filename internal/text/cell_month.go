package text

import "strings"

// cellDateWords gathers the parts of a date whose month is spelled out.
type cellDateWords struct {
	year, month, day int
	clock            int32
	others           int // words and numbers that are no part of the date
	rangeMonth       int // the month in which a range ends
}

// cellMaxRemark is how many other words may come before a date is complete; more make the cell prose.
const cellMaxRemark = 5

func cellReadNamedDate(s string, style CellStyle) CellDate {
	var d cellDateWords
	for rest := s; rest != ""; {
		if d.others > cellMaxRemark {
			if d.year == 0 || d.month == 0 {
				return CellDate{}
			}
			break
		}
		switch {
		case cellDigit(rest[0]):
			rest = d.number(s[:len(s)-len(rest)], rest, style)
		case cellLetter(rest[0]):
			var word string
			word, rest = cellWord(rest)
			d.word(word)
		default:
			rest = rest[1:]
		}
	}
	onlyMonth := d.year == 0 && d.day == 0
	if onlyMonth && d.others > 0 && (d.others > 1 || d.rangeMonth == 0) {
		return CellDate{}
	}
	date := cellMakeDate(d.year, d.month, d.day)
	if date.IsZero() {
		return CellDate{}
	}
	date.Clock = d.clock
	return CellDate{Date: date, Whole: d.others == 0}
}

func (d *cellDateWords) word(word string) {
	month, isMonth := MonthNumber(word)
	switch {
	case isMonth && d.month == 0:
		d.month = int(month)
	case isMonth:
		d.others++
		if d.year == 0 {
			d.rangeMonth = int(month)
		}
	case !cellWeekdays[word] && !cellDateFillers[word]:
		d.others++
	}
}

// number takes the digits that s starts with as the time, the day or the year.
func (d *cellDateWords) number(before, s string, style CellStyle) string {
	if t, rest, ok := cellScanTime(s, true); ok {
		if d.clock == 0 && d.others == 0 {
			d.clock = cellClockOf(t)
		}
		return cellSkipZone(rest)
	}
	if date, rest := cellScanDigitDate(s, style); d.month == 0 && date.Day != 0 && date.Year != 0 && strings.HasSuffix(before, " ") {
		d.year, d.month, d.day = int(date.Year), int(date.Month), int(date.Day)
		return rest
	}
	value, width, rest := cellInt(s)
	mark, afterMonth := cellAt(before, len(before)-1), cellLetter(cellAt(before, len(before)-2))
	// "Mar-19", "5 Mar 19", "Mar 5, 19" and "March '19" end in a year; "March 5-19" does not.
	shortYear := width == 2 && d.month != 0 && d.year == 0 && (rest == "" || strings.Contains(rest, ":") && rest[0] == ' ') &&
		(mark == '\'' || afterMonth && (mark == '-' || value > 31 || d.day != 0 && d.others == 0) ||
			d.day != 0 && d.others == 0 && (cellLetter(mark) || strings.HasSuffix(before, ", ") || strings.Count(before, "-") == 2))
	switch {
	case shortYear:
		d.year = cellFullYear(value)
	case d.year == 0 && (width == 4 && value >= 1000 && value < 2200 || width == 3 && d.day != 0 && rest == "" && d.others == 0):
		d.year = value
		if d.rangeMonth != 0 && d.rangeMonth < d.month {
			d.year-- // "December 28 - January 3, 2020"
		}
	case d.day == 0 && width <= 2 && value >= 1 && value <= 31 && (d.month == 0 || d.others == 0) && mark != '(':
		d.day = value
	default:
		d.others++
	}
	return rest
}

var cellWeekdays = map[string]bool{
	"monday": true, "tuesday": true, "wednesday": true, "thursday": true, "friday": true, "saturday": true, "sunday": true,
	"mon": true, "tue": true, "tues": true, "wed": true, "thu": true, "thur": true, "thurs": true, "fri": true, "sat": true, "sun": true,
}

var cellDateFillers = map[string]bool{"st": true, "nd": true, "rd": true, "th": true, "of": true, "the": true, "at": true}
