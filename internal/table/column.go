package table

import (
	"math"
	"strings"
	"sync"

	"github.com/tabask/tabask/internal/text"
)

// Kind is what most of a column's cells are.
type Kind uint8

// The kinds of column.
const (
	Text     Kind = iota
	Category      // text whose values repeat
	Number        // numbers, perhaps with a currency, percent sign, ordinal suffix or one unit
	Year          // years or seasons: "1990-91"
	Date          // dates that have months
	Duration      // "1:23.4" and times of day, in seconds
	Pair          // "3-1", "W 21-14"
	Mixed         // text that holds a number: "12 (3rd)", "Round 4", "5 ft 11 in"
)

func (k Kind) String() string {
	return [...]string{"text", "category", "number", "year", "date", "duration", "pair", "mixed"}[k]
}

// Numeric reports whether the column compares and sorts by its cells' numbers.
func (k Kind) Numeric() bool { return k >= Number && k != Date }

// Column holds each distinct spelling once. Most methods take the code of a spelling.
type Column struct {
	Name  string
	Kind  Kind
	Codes []uint32 // for each row, the code of its spelling

	guesses
	table  *Table
	values string // all spellings, end to end
	ends   []int
	counts []int32

	// Views by code. Each is nil if no cell has it.
	blanks           []bool
	exact            []bool // the number or date is all that the cell says
	numbers, seconds []float64
	dates            []text.Date

	rowYears []int16 // for each row, the year that a yearless date sorts in

	plain, percent, money, clock bool
	decimals                     int

	sameOnce sync.Once
	same     []uint32 // nil if every spelling is a value of its own

	profileOnce sync.Once
	profile     Profile

	derivedOnce sync.Once
	derived     any
}

// Derived is what derive made on the first call. The executor keeps there what it has worked out
// about the column's values, so that it lives as long as the column and serves every question.
func (c *Column) Derived(derive func() any) any {
	c.derivedOnce.Do(func() { c.derived = derive() })
	return c.derived
}

func (c *Column) setValues(values string, ends []int) {
	c.values, c.ends, c.counts = values, ends, make([]int32, len(ends)-1)
	for _, code := range c.Codes {
		c.counts[code]++
	}
	for code := range c.size() {
		if text.BlankCell(c.Text(code)) {
			setView(&c.blanks, c.Size(), false, code, true)
		}
	}
}

// setView stores a value in a view, first making the view of size absent values if need be.
func setView[T any](view *[]T, size int, absent T, code uint32, value T) {
	if *view == nil {
		*view = make([]T, size)
		for i := range *view {
			(*view)[i] = absent
		}
	}
	(*view)[code] = value
}

// Size is the number of codes.
func (c *Column) Size() int { return len(c.counts) }

func (c *Column) size() uint32 { return uint32(len(c.counts)) }

// Text is the cell as the file spells it.
func (c *Column) Text(code uint32) string { return c.values[c.ends[code]:c.ends[code+1]] }

// Count is the number of rows with this spelling, total rows included.
func (c *Column) Count(code uint32) int { return int(c.counts[code]) }

// Blank reports whether the cell is empty or a placeholder such as "-" or "N/A".
func (c *Column) Blank(code uint32) bool { return c.blanks != nil && c.blanks[code] }

// Number is the cell's first number. It is NaN if there is none, and in a Date column.
func (c *Column) Number(code uint32) float64 {
	if c.numbers == nil {
		return math.NaN()
	}
	return c.numbers[code]
}

// Numbers is Number for every code, or nil if no cell has one. Callers must not change it.
func (c *Column) Numbers() []float64 { return c.numbers }

// Second is the cell's second number, or NaN: 1 in "3-1" and 1994 in "1990-94".
func (c *Column) Second(code uint32) float64 {
	if c.seconds == nil {
		return math.NaN()
	}
	return c.seconds[code]
}

// Date is the cell's date in a Date or Year column, and otherwise zero.
func (c *Column) Date(code uint32) text.Date {
	if c.dates == nil {
		return text.Date{}
	}
	return c.dates[code]
}

// Parts lists the cell's items or parts as spelled. A cell that has none is its own only part.
func (c *Column) Parts(code uint32) []string {
	if c.isExact(code) {
		return []string{strings.TrimSpace(c.Text(code))}
	}
	return text.CellParts(c.Text(code))
}

// Key is what a row sorts by. It is NaN for blanks and in Text and Category columns.
// The keys of dates rise with time, but their differences mean nothing.
func (c *Column) Key(row int) float64 {
	code := c.Codes[row]
	switch c.Kind {
	case Text, Category:
		return math.NaN()
	case Date:
		date := c.dates[code]
		if date.IsZero() {
			return math.NaN()
		}
		if c.rowYears != nil {
			date.Year = c.rowYears[row]
		}
		return dateKey(date)
	default:
		return c.Number(code)
	}
}

func dateKey(d text.Date) float64 {
	const clockValues = 24*3600 + 1
	return float64(((int64(d.Year)*13+int64(d.Month))*32+int64(d.Day))*clockValues + int64(d.Clock))
}

// Plain reports whether every non-blank cell is wholly of the column's kind: a number,
// a full date or any text. A typed SQL column would then hold the same values.
func (c *Column) Plain() bool { return c.plain }

// Decimals is the most decimal places that any of the column's numbers is written with.
func (c *Column) Decimals() int { return c.decimals }

func (c *Column) isExact(code uint32) bool { return c.exact != nil && c.exact[code] }
