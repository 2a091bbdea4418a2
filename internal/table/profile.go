package table

import (
	"math"
	"strings"
)

// Order is the direction in which a column's keys run down the table.
type Order uint8

// The orders of a column.
const (
	Unordered Order = iota
	Rising
	Falling
)

func (o Order) String() string { return [...]string{"unordered", "rising", "falling"}[o] }

// Profile sums up a column over the table's body rows.
type Profile struct {
	Kind                   Kind
	Rows, Distinct, Blanks int     // Distinct counts non-blank values by Same
	Min, Max               float64 // of the numbers, or of a Date column's years; NaN if none
	Order                  Order   // allows one step in eight against the direction

	Whole     bool    // there are numbers, and all are whole
	Percent   bool    // most cells carry a percent sign
	Money     bool    // most cells carry a currency
	HasSecond bool    // most cells have a second number
	HasParts  bool    // over a third of the cells have several parts
	HasClock  bool    // dates have times, or durations are times of day in seconds since midnight
	Words     float64 // mean words in a non-blank cell
}

// Profile is computed on first use.
func (c *Column) Profile() Profile {
	c.profileOnce.Do(func() {
		c.profile = Profile{
			Kind: c.Kind, Rows: len(c.table.body), Min: math.NaN(), Max: math.NaN(),
			Order: c.order(), Percent: c.percent, Money: c.money, HasClock: c.clock,
		}
		c.profileValues(&c.profile)
		c.profileWording(&c.profile)
	})
	return c.profile
}

func (c *Column) profileValues(p *Profile) {
	inTotals := map[uint32]int{}
	for _, row := range c.table.totals {
		inTotals[c.Codes[row]]++
	}
	seen := make([]bool, c.Size())
	seconds, fractional := 0, false
	for code := range c.size() {
		rows := c.Count(code) - inTotals[code]
		if rows == 0 || c.Blank(code) {
			p.Blanks += rows
			continue
		}
		same := c.Same(code)
		p.Distinct += count(!seen[same])
		seen[same] = true
		seconds += rows * count(!math.IsNaN(c.Second(code)))
		value := c.Number(code)
		if year := c.Date(code).Year; c.Kind == Date && year != 0 {
			value = float64(year)
		}
		if math.IsNaN(value) {
			continue
		}
		if math.IsNaN(p.Min) {
			p.Min, p.Max = value, value
		}
		p.Min, p.Max = min(p.Min, value), max(p.Max, value)
		fractional = fractional || value != math.Floor(value)
	}
	p.Whole = c.Kind != Date && !math.IsNaN(p.Min) && !fractional
	p.HasSecond = seconds*2 > p.Rows-p.Blanks
}

func (c *Column) profileWording(p *Profile) {
	body := c.table.body
	var cells, words, parted int
	for i := 0; i < len(body); i += len(body)/sampleSize + 1 {
		if code := c.Codes[body[i]]; !c.Blank(code) {
			cells++
			words += len(strings.Fields(c.Text(code)))
			parted += count(len(c.Parts(code)) > 1)
		}
	}
	p.HasParts = parted*3 > cells
	p.Words = float64(words) / float64(max(cells, 1))
}

func (c *Column) order() Order {
	if c.Kind == Text || c.Kind == Category {
		return Unordered
	}
	up, down, last := 0, 0, math.NaN()
	for _, row := range c.table.body {
		if key := c.Key(int(row)); !math.IsNaN(key) {
			up += count(key > last)
			down += count(key < last)
			last = key
		}
	}
	switch {
	case up > 1 && down*7 <= up:
		return Rising
	case down > 1 && up*7 <= down:
		return Falling
	}
	return Unordered
}
