package text

import (
	"strings"
	"time"
)

// cellCenturyPivot is the first two-digit year that is read as 19xx.
const cellCenturyPivot = 45

// CellDate is the reading of a cell as a date.
type CellDate struct {
	Date  Date
	Whole bool // the cell holds nothing else: no range and no remark
}

// ReadCellDate finds a date that has at least a month. A range gives its start, and a
// time zone is ignored. The Date is zero if the cell has none, or is mostly other words.
func ReadCellDate(s string, style CellStyle) CellDate {
	if len(s) == len(time.DateOnly) && s[4] == '-' {
		if date, rest := cellScanDigitDate(s, style); !date.IsZero() && rest == "" {
			return CellDate{Date: date, Whole: true}
		}
	}
	s = cellClean(s)
	if word, rest := cellWord(s); cellWeekdays[word] {
		s = strings.TrimLeft(rest, "., ")
	}
	date, rest := cellScanDigitDate(s, style)
	if date.IsZero() || date.Year == 0 && cellHasMonth(rest) { // "4-7 Feb" is four days
		return cellReadNamedDate(s, style)
	}
	if t, after, ok := cellScanTime(strings.TrimLeft(strings.TrimPrefix(rest, " at"), "t, "), true); ok {
		date.Clock, rest = cellClockOf(t), cellSkipZone(after)
	}
	return CellDate{Date: date, Whole: rest == ""}
}

func cellClockOf(t cellTime) int32 {
	if t.seconds >= 24*3600 {
		return 0
	}
	return int32(t.seconds) + 1
}

func cellSkipZone(s string) string {
	word, rest := cellWord(cellSkipSpace(s))
	if word != "" && word != "z" && word != "utc" && (len(word) > 4 || !strings.HasSuffix(word, "t")) {
		return s
	}
	if rest = cellSkipSpace(rest); cellAt(rest, 0) == '+' || cellAt(rest, 0) == '-' {
		return strings.TrimLeft(rest[1:], "0123456789:")
	}
	return rest
}

// cellFields are up to three runs of digits with the same separator between them.
type cellFields struct {
	value, width [3]int
	count        int
	separator    byte
}

func cellScanFields(s string) (cellFields, string) {
	var f cellFields
	for {
		f.value[f.count], f.width[f.count], s = cellInt(s)
		f.count++
		mark := cellAt(s, 0)
		if f.count == 3 || mark != '-' && mark != '/' && mark != '.' || f.count == 2 && mark != f.separator {
			return f, s
		}
		next := s[1:]
		if mark == '.' {
			next = cellSkipSpace(next) // "5. 3. 2019"
		}
		if cellRun(next, 0) == 0 {
			return f, s
		}
		f.separator, s = mark, next
	}
}

// cellScanDigitDate reads the date in digits that s starts with.
func cellScanDigitDate(s string, style CellStyle) (Date, string) {
	f, rest := cellScanFields(s)
	if f.width[0] == 0 || cellAt(rest, 0) == f.separator && cellDigit(cellAt(rest, 1)) && f.width[2] != 4 {
		return Date{}, s
	}
	a, b, c := f.value[0], f.value[1], f.value[2]
	short := f.width[0] <= 2 && f.width[1] <= 2
	switch f.count {
	case 1:
		if f.width[0] == 8 && style.ExpectDates {
			return cellFullDate(a/10000, a/100%100, a%100), rest
		}
	case 2:
		switch {
		case f.width[0] == 4 && f.width[1] <= 2 && style.YearMonth && f.separator != '.':
			return cellMakeDate(a, b, 0), rest
		case f.width[0] <= 2 && f.width[1] == 4 && b >= 1800 && b <= 2100 && (f.separator == '/' || style.ExpectDates):
			return cellMakeDate(b, a, 0), rest
		case short && style.ExpectDates:
			return cellOrderedDate(0, a, b, style.DayFirst), rest
		}
	default:
		// Without padding, "10-5-11" is more likely wins, losses and draws, and "1.2.10" a version.
		datelike := f.separator == '/' || style.ExpectDates || f.width[0] == 2 && f.width[1] == 2
		switch {
		case f.width[0] == 4 && f.width[1] <= 2 && f.width[2] <= 2 && a >= 1000:
			return cellFullDate(a, b, c), rest
		case short && f.width[2] == 4 && c >= 1000:
			return cellOrderedDate(c, a, b, style.DayFirst), rest
		case short && f.width[2] == 2 && datelike:
			return cellOrderedDate(cellFullYear(c), a, b, style.DayFirst), rest
		}
	}
	return Date{}, s
}

// cellOrderedDate follows the column's order unless only the other one makes a date.
func cellOrderedDate(year, first, second int, dayFirst bool) Date {
	if first > 12 || dayFirst && second <= 12 {
		first, second = second, first
	}
	return cellFullDate(year, first, second)
}

func cellFullDate(year, month, day int) Date {
	if day == 0 {
		return Date{}
	}
	return cellMakeDate(year, month, day)
}

// cellMakeDate returns the zero Date for a day that no calendar has.
func cellMakeDate(year, month, day int) Date {
	if month < 1 || month > 12 || year < 0 || year > 9999 || day < 0 || day > 31 {
		return Date{}
	}
	// Year 0 is a leap year, which allows a February 29 of no year.
	if day > 28 && time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Day() != day {
		return Date{}
	}
	return Date{Year: int16(year), Month: uint8(month), Day: uint8(day)}
}

func cellFullYear(twoDigits int) int {
	if twoDigits < cellCenturyPivot {
		return 2000 + twoDigits
	}
	return 1900 + twoDigits
}

// CellDateOrder is what one cell tells about how its column writes dates in digits.
type CellDateOrder uint8

// What a cell can tell.
const (
	CellOrderUnknown CellDateOrder = iota
	CellDayFirst                   // "25/3/2019"
	CellMonthFirst                 // "3/25/2019"
	CellDotted                     // "3.4.2019", which by custom has the day first
	CellYearMonth                  // "2019-03"
	CellYearSpan                   // "2019-20", "2003-04"
)

// ReadCellDateOrder looks at the digits that a cell starts with.
func ReadCellDateOrder(s string) CellDateOrder {
	if word, rest := cellWord(s); word != "" && cellWeekdays[strings.ToLower(word)] {
		s = rest
	}
	f, rest := cellScanFields(strings.TrimLeft(s, "., "))
	a, b := f.value[0], f.value[1]
	switch {
	case f.count == 2 && f.width[0] == 4 && f.width[1] <= 2 && f.separator != '.':
		if b < 1 || b > 12 || b == (a+1)%100 || rest != "" {
			return CellYearSpan
		}
		return CellYearMonth
	case f.count < 2 || f.width[0] == 0 || a > 31 || b > 31:
		return CellOrderUnknown
	case a > 12 && b <= 12:
		return CellDayFirst
	case b > 12 && a <= 12:
		return CellMonthFirst
	case f.separator == '.':
		return CellDotted
	}
	return CellOrderUnknown
}
