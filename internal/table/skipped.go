package table

import "math"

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
