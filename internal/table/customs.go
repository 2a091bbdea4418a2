package table

import (
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// Grounds say why a column is read with its decimal mark or date order.
type Grounds uint8

// The grounds for a reading.
const (
	Irrelevant Grounds = iota // no cell depends on it
	FromSettings
	FromCells
	FromOtherColumns
	FromCustom // of the file's format, or of what the column's name says that it holds
	Unsettled  // the reading is only the likelier one
)

// customs are what the file as a whole shows of how it writes numbers and dates.
type customs struct {
	settings       Settings
	points, commas bool // some column of numbers proves this decimal mark
	days, months   bool // some column of dates proves this to come first
	semicolons     bool // as spreadsheets save where the decimal mark is a comma
	typed          bool // the format stores numbers as such, and they are spelled with a point
	anyLocale      bool // the format is written alike whatever the decimal mark
}

func (t *Table) customs(surveys []survey) customs {
	c := customs{settings: t.Settings, semicolons: t.Origin.Format == "CSV" && t.Origin.Part == "semicolon"}
	c.anyLocale = t.Origin.Format == "TSV" || t.Origin.Format == "CSV" && t.Origin.Part != "comma"
	c.typed = t.Origin.Format == "XLSX" || t.Origin.Format == "Parquet" || strings.HasPrefix(t.Origin.Format, "JSON")
	for _, s := range surveys {
		if numbers := s.points + s.commas + s.openPoints + s.openCommas + s.bare; numbers*2 > s.filled && !s.header.date {
			c.points = c.points || s.points > s.commas
			// A few "1,2" among whole numbers may be lists.
			c.commas = c.commas || s.commas*2 > s.filled || s.commas > s.points && c.anyLocale
		}
		if s.header.date || s.slashes*2 > s.filled {
			c.days = c.days || s.orders[text.CellDayFirst] > 0
			c.months = c.months || s.orders[text.CellMonthFirst] > 0
		}
	}
	return c
}

// decimalComma lets a column's own cells decide, then the other columns, then custom.
func (c customs) decimalComma(s survey) (bool, Grounds) {
	open := s.openPoints + s.openCommas
	switch {
	case open+s.points+s.commas == 0:
		return c.commas && !c.points, Irrelevant
	case c.settings.Decimal != 0:
		return c.settings.Decimal == ',', FromSettings
	case s.points > 0 && s.commas > 0 && min(s.points, s.commas)*10 > max(s.points, s.commas):
		return s.commas > s.points, Unsettled
	case s.points+s.commas > 0:
		return s.commas > s.points, FromCells
	case c.typed && s.openCommas == 0:
		return false, FromCustom
	case c.points != c.commas:
		return c.commas, FromOtherColumns
	case s.dollars*2 > open:
		return false, FromCustom
	case c.points || s.openPoints > 0 && s.openCommas > 0:
		return c.semicolons, Unsettled
	case s.hundreds > 0 && s.long == 0 && (s.openCommas > 0 || c.semicolons):
		return s.openPoints > 0, FromCells // "980" and "1,234" are of a size only if the mark parts thousands
	case c.semicolons:
		return true, Unsettled
	case s.openCommas > 0 && (s.header.counted || s.header.money || s.bare > 0 && !c.anyLocale || c.settings.Layout == nil),
		s.openPoints > 0 && !c.anyLocale && (!s.header.counted || c.settings.Layout == nil):
		return false, FromCustom
	}
	return false, Unsettled
}

// dayFirst decides in the same order as decimalComma.
func (c customs) dayFirst(s survey) (bool, Grounds) {
	days, months := s.orders[text.CellDayFirst], s.orders[text.CellMonthFirst]
	switch {
	case c.settings.Dates != 0:
		return c.settings.Dates == DayFirst, FromSettings
	case days > 0 && months > 0:
		return days > months, Unsettled
	case days+months > 0:
		return days > 0, FromCells
	case s.orders[text.CellDotted] > 0:
		return true, FromCustom
	case c.days != c.months:
		return c.days, FromOtherColumns
	}
	return c.semicolons || c.commas && !c.points, Unsettled
}

// DecimalMark is the mark that the column's numbers are read with, and why.
func (c *Column) DecimalMark() (byte, Grounds) {
	switch {
	case !c.Kind.Numeric() || c.Kind == Duration:
		return 0, Irrelevant
	case c.style.DecimalComma:
		return ',', c.decimalGrounds
	}
	return '.', c.decimalGrounds
}

// DateOrder is the order that the column's dates are read in, and why.
func (c *Column) DateOrder() (DateOrder, Grounds) {
	if c.style.DayFirst {
		return DayFirst, c.dateGrounds
	}
	return MonthFirst, c.dateGrounds
}
