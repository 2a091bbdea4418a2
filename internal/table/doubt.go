package table

import (
	"slices"
	"sync"

	"github.com/tabask/tabask/internal/text"
)

// Doubt is a set of things that a file leaves open.
type Doubt uint8

// What a file can leave open.
const (
	DateOrderDoubt Doubt = 1 << iota // "3/4/2025"
	DecimalDoubt                     // "1,234"

	allDoubts = DateOrderDoubt | DecimalDoubt
)

// Doubt is what the file leaves open about the column, if anything, with a cell that can be read both ways.
func (c *Column) Doubt() (doubt Doubt, cell string) {
	if c.doubt == 0 {
		return 0, ""
	}
	return c.doubt, c.Text(c.doubtful)
}

// findDoubt keeps a choice unsettled only if some cell would be read otherwise without it.
func (c *Column) findDoubt() {
	if c.Kind != Date || c.dateGrounds != FromCells && !c.doubts(DateOrderDoubt, c.dateGrounds, c.dependsOnDateOrder) {
		c.dateGrounds = Irrelevant
	}
	if _, grounds := c.DecimalMark(); grounds == Unsettled && !c.doubts(DecimalDoubt, grounds, c.dependsOnDecimalMark) {
		c.decimalGrounds = FromCells
	}
}

// doubts reports whether some cell depends on a choice, and records it if the choice is unsettled.
func (c *Column) doubts(doubt Doubt, grounds Grounds, depends func(code uint32) bool) bool {
	for code := range c.size() {
		if !c.Blank(code) && depends(code) {
			if grounds == Unsettled {
				c.doubt, c.doubtful = doubt, code
			}
			return true
		}
	}
	return false
}

func (c *Column) dependsOnDateOrder(code uint32) bool {
	date, cell := c.dates[code], c.Text(code)
	if iso := len(cell) > 4 && cell[4] == '-' && cell[1] >= '0' && cell[2] >= '0'; iso || date.Day > 12 || date.Day == date.Month {
		return false
	}
	return text.ReadCellDate(cell, otherStyle(c.style, DateOrderDoubt)).Date != text.ReadCellDate(cell, c.style).Date
}

func (c *Column) dependsOnDecimalMark(code uint32) bool {
	return text.ReadCellMarks(c.Text(code)).Open != 0
}

func otherStyle(style text.CellStyle, doubt Doubt) text.CellStyle {
	if doubt == DateOrderDoubt {
		style.DayFirst = !style.DayFirst
	} else {
		style.DecimalComma = !style.DecimalComma
	}
	return style
}

type rereading struct {
	once  sync.Once
	table *Table
}

// Reread is the table with these doubts settled the other way. It shares its cells with t,
// and is made on first use.
func (t *Table) Reread(doubts Doubt) *Table {
	r := &t.rereadings[doubts]
	r.once.Do(func() {
		r.table = &Table{
			Name: t.Name, Columns: slices.Clone(t.Columns), rows: t.rows, body: t.body, totals: t.totals, index: t.index,
		}
		for i, c := range t.Columns {
			if c.doubt&doubts == 0 {
				continue
			}
			other := &Column{
				Name: c.Name, Codes: c.Codes, table: r.table, values: c.values, ends: c.ends, counts: c.counts, blanks: slices.Clone(c.blanks),
				style: otherStyle(c.style, c.doubt), forced: true, forcedKind: c.Kind,
			}
			other.analyse()
			r.table.Columns[i] = other
		}
	})
	return r.table
}
