package table

import (
	"math"
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// Tally counts some cells, and keeps the first as an example.
type Tally struct {
	Cells   int
	Example string
}

func (t *Tally) add(cell string) {
	if t.Cells++; t.Cells == 1 {
		t.Example = cell
	}
}

// Gaps are the cells of a column that do not give a sum all that they say.
type Gaps struct {
	Blank Tally
	// Unreadable cells hold text but no number. Partial ones hold more than a number: "12 or 13".
	Unreadable, Partial Tally
}

// HasGaps reports whether any of the column's cells may be a gap.
func (c *Column) HasGaps() bool { return c.blanks != nil || !c.plain || !c.Kind.Numeric() }

// GapsIn looks at the column's cells in some sets of rows.
func (c *Column) GapsIn(batches ...[]int32) Gaps {
	var gaps Gaps
	if !c.HasGaps() {
		return gaps
	}
	for _, rows := range batches {
		for _, row := range rows {
			switch code := c.Codes[row]; {
			case c.Blank(code):
				gaps.Blank.add(c.Text(code))
			case c.Kind == Date:
				if c.Date(code).IsZero() {
					gaps.Unreadable.add(c.Text(code))
				}
			case math.IsNaN(c.Number(code)):
				gaps.Unreadable.add(c.Text(code))
			case c.Kind == Number && !c.isExact(code) && math.Abs(c.Number(code)) < maxExact:
				gaps.Partial.add(c.Text(code))
			}
		}
	}
	return gaps
}

// isInexact reports whether a cell has a number that may not be its amount: "approx 40", "12,5O", "1 or 2".
// A remark in brackets leaves the amount clear.
func isInexact(spelled string, cell *text.CellNumber) bool {
	switch cell.Shape {
	case text.CellWords, text.CellCode:
		return false
	case text.CellQuantity:
		return cell.Hedged || cell.Unit != "" && strings.Trim(cell.Unit, "oi") == "" // letters for 0 and 1
	}
	amount, _, remark := strings.Cut(spelled, "(")
	if !remark {
		return true
	}
	before := text.ReadCellNumber(amount, text.CellStyle{})
	return before.Shape != text.CellQuantity || isInexact(amount, &before)
}

// InexactIn finds the cells of a file's amounts that are rough or look mistyped, in some sets of rows.
func (c *Column) InexactIn(batches func() [][]int32) (cells Tally) {
	if c.inexact == nil || !c.table.FromFile() || c.Kind != Number && (c.Kind != Mixed || !c.IsSumOfMoney()) {
		return cells
	}
	for _, rows := range batches() {
		for _, row := range rows {
			if code := c.Codes[row]; c.inexact[code] {
				cells.add(c.Text(code))
			}
		}
	}
	return cells
}
