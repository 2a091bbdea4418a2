package table

import (
	"math"

	"github.com/tabask/tabask/internal/text"
)

// sampleSize is how many values are enough to judge a share.
const sampleSize = 1000

// holdsDates judges by a sample, so that other columns are not read twice.
func (c *Column) holdsDates(style text.CellStyle) bool {
	var rows, dates, years int
	for code := uint32(0); code < c.size(); code += c.size()/sampleSize + 1 {
		cell := c.Text(code)
		if c.Blank(code) || abstains(cell) {
			continue
		}
		rows += c.Count(code)
		if !text.ReadCellDate(cell, style).Date.IsZero() {
			dates += c.Count(code)
		} else if text.ReadCellNumber(cell, style).Year {
			years += c.Count(code)
		}
	}
	return dates*2 > rows || dates*3 > rows && (style.ExpectDates || (dates+years)*3 > rows*2)
}

func (c *Column) readDates(style text.CellStyle) {
	c.Kind, c.plain = Date, true
	c.dates, c.exact = make([]text.Date, c.Size()), make([]bool, c.Size())
	c.blankMissing()
	var yearless, withYear bool
	for code := range c.size() {
		if c.Blank(code) {
			continue
		}
		cell := text.ReadCellDate(c.Text(code), style)
		if cell.Date.IsZero() {
			if n := text.ReadCellNumber(c.Text(code), style); n.Year {
				cell.Date.Year = int16(math.Abs(n.Value))
			}
		}
		date := cell.Date
		c.dates[code], c.exact[code] = date, cell.Whole
		c.plain = c.plain && cell.Whole && date.Year != 0 && date.Day != 0
		c.clock = c.clock || date.Clock > 1 // exports pad plain dates with midnight
		yearless = yearless || date.Year == 0 && date.Month != 0
		withYear = withYear || date.Year != 0
	}
	switch {
	case yearless && withYear:
		c.carryYears()
	case yearless:
		c.wrapSeason()
	}
}

// readYear gives a cell of a Year column its date, and a full date among years its year as the number.
func (c *Column) readYear(code uint32, style text.CellStyle) {
	var date text.Date
	if cell := c.Text(code); len(cell) > len("1990") {
		date = text.ReadCellDate(cell, style).Date
	}
	switch year := c.numbers[code]; {
	case date.Year != 0:
		c.numbers[code] = float64(date.Year)
		if c.seconds != nil {
			c.seconds[code] = math.NaN()
		}
	case year >= 100 && year <= 9999 && year == math.Floor(year):
		date = text.Date{Year: int16(year)}
	default:
		return
	}
	setView(&c.dates, c.Size(), text.Date{}, code, date)
}

// newYearDrop is how far the month must fall between rows to mean a new year rather than a rescheduled game.
const newYearDrop = 6

// carryYears sorts a yearless date in the year of the dates before it.
func (c *Column) carryYears() {
	var last text.Date
	for _, date := range c.dates {
		if last.Year = date.Year; last.Year != 0 {
			break
		}
	}
	c.rowYears = make([]int16, len(c.Codes))
	for row, code := range c.Codes {
		date := c.dates[code]
		if date.IsZero() {
			continue
		}
		if date.Year == 0 {
			date.Year = last.Year + int16(count(date.Month+newYearDrop <= last.Month))
		}
		c.rowYears[row], last = date.Year, date
	}
}

// wrapSeason keeps the yearless dates of one season rising over New Year. Dates that
// are shuffled, or that run through the months several times, keep calendar order.
func (c *Column) wrapSeason() {
	var first, last text.Date
	var steps, back, wraps, wrapRow int
	for row, code := range c.Codes {
		date := c.dates[code]
		switch {
		case date.IsZero():
			continue
		case first.IsZero():
			first = date
		case date.Month+newYearDrop <= last.Month:
			wraps, wrapRow = wraps+1, row
		case date.Month < last.Month:
			back++
		}
		steps, last = steps+1, date
	}
	if wraps != 1 || back*8 > steps || last.Month > first.Month {
		return
	}
	c.rowYears = make([]int16, len(c.Codes))
	for row := wrapRow; row < len(c.rowYears); row++ {
		c.rowYears[row] = 1
	}
}
