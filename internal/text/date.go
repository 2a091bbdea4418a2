package text

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Date is a calendar date of which any part may be unknown, and is then 0.
type Date struct {
	Year       int16
	Month, Day uint8
	Clock      int32 // seconds since midnight plus one, so that 0 is none
}

// IsZero reports whether nothing is known of the date.
func (d Date) IsZero() bool { return d == Date{} }

// String gives the ISO form, as far as the last known part and with x for the unknown
// parts before it: 2024, 2024-03, xxxx-03-05, 2024-03-05T14:30:00.
func (d Date) String() string {
	s := formatDatePart(int(d.Year), 4)
	if d.Month != 0 || d.Day != 0 || d.Clock != 0 {
		s += "-" + formatDatePart(int(d.Month), 2)
	}
	if d.Day != 0 || d.Clock != 0 {
		s += "-" + formatDatePart(int(d.Day), 2)
	}
	if d.Clock != 0 {
		seconds := d.Clock - 1
		s += fmt.Sprintf("T%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return s
}

func formatDatePart(value, width int) string {
	if value == 0 {
		return "xxxx"[:width]
	}
	digits := strconv.Itoa(value)
	return "000"[:max(0, width-len(digits))] + digits
}

// ParseISO is the inverse of [Date.String]. It refuses days that no calendar has.
func ParseISO(s string) (Date, bool) {
	day, clock, hasClock := strings.Cut(s, "T")
	var parts [3]int
	for i, field := range strings.SplitN(day, "-", len(parts)) {
		// A malformed field reads as unknown, and fails the comparison below.
		if value, err := strconv.Atoi(field); err == nil {
			parts[i] = value
		}
	}
	date, ok := calendarDate(parts[0], parts[1], parts[2])
	if at, err := time.Parse(time.TimeOnly, clock); hasClock && err == nil {
		date.Clock = int32(at.Hour()*3600+at.Minute()*60+at.Second()) + 1
	}
	if !ok || date.String() != s {
		return Date{}, false
	}
	return date, true
}

// calendarDate builds a date whose known parts can occur together.
func calendarDate(year, month, day int) (Date, bool) {
	if year < 0 || year > 9999 || month < 0 || month > 12 || day < 0 || day > monthLength(year, month) {
		return Date{}, false
	}
	return Date{Year: int16(year), Month: uint8(month), Day: uint8(day)}, true
}

// monthLength is the most days a month can have. Year 0 is a leap year and month 0 is
// December, which suits unknown parts.
func monthLength(year, month int) int {
	return time.Date(year, time.Month(month+1), 0, 0, 0, 0, 0, time.UTC).Day()
}

var monthsByName = map[string]uint8{
	"january": 1, "february": 2, "march": 3, "april": 4, "may": 5, "june": 6, "july": 7,
	"august": 8, "september": 9, "october": 10, "november": 11, "december": 12,
	"jan": 1, "feb": 2, "mar": 3, "apr": 4, "jun": 6, "jul": 7,
	"aug": 8, "sep": 9, "sept": 9, "oct": 10, "nov": 11, "dec": 12,
}

// MonthNumber reads a folded month name or its abbreviation. January is 1.
func MonthNumber(word string) (uint8, bool) {
	month, ok := monthsByName[word]
	return month, ok
}
