package chart

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// calendar numbers the periods of one length and spelling, so that neighbours differ by one.
type calendar struct {
	place func(period string) (place int, ok bool)
	spell func(place int) string
	// strides are round numbers of periods between ticks.
	strides []int
}

var (
	yearSyntax    = regexp.MustCompile(`^(1[5-9]|2[01])\d\d$`)
	quarterSyntax = regexp.MustCompile(`^(\d{4})-Q([1-4])$`)
)

func calendars() []calendar {
	years := calendar{
		place: func(period string) (int, bool) {
			year, _ := strconv.Atoi(period)
			return year, yearSyntax.MatchString(period)
		},
		spell: strconv.Itoa, strides: []int{1, 2, 5},
	}
	quarters := calendar{
		place: func(period string) (int, bool) {
			parts := quarterSyntax.FindStringSubmatch(period)
			if parts == nil {
				return 0, false
			}
			year, _ := strconv.Atoi(parts[1])
			return 4*year + int(parts[2][0]-'1'), true
		},
		spell:   func(place int) string { return fmt.Sprintf("%04d-Q%d", place/4, place%4+1) },
		strides: []int{1},
	}
	// Dates such as 3/4/2025 are missing, since the text alone doesn't say which is the month.
	return []calendar{
		years, quarters, months("2006-01"), months("Jan 2006"), months("January 2006"),
		days(time.DateOnly), days("2 Jan 2006"), days("2 January 2006"), days("Jan 2, 2006"), days("January 2, 2006"),
	}
}

func months(layout string) calendar {
	return calendar{
		place: func(period string) (int, bool) {
			t, err := time.Parse(layout, period)
			return 12*t.Year() + int(t.Month()-1), err == nil
		},
		spell: func(place int) string {
			return time.Date(place/12, time.Month(place%12+1), 1, 0, 0, 0, 0, time.UTC).Format(layout)
		},
		strides: []int{1, 2, 3, 6, 12},
	}
}

func days(layout string) calendar {
	return calendar{
		place: func(period string) (int, bool) {
			t, err := time.Parse(layout, period)
			return int(t.Unix() / secondsPerDay), err == nil
		},
		spell:   func(place int) string { return time.Unix(int64(place)*secondsPerDay, 0).UTC().Format(layout) },
		strides: []int{1, 2, 7},
	}
}

// stride is the least round number of periods that is no less than least.
func (c calendar) stride(least int) int {
	for _, stride := range c.strides {
		if stride >= least {
			return stride
		}
	}
	unit := c.strides[len(c.strides)-1]
	return (least + unit - 1) / unit * unit
}
