package source

import (
	"math"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// maxHeaderRows is the most rows that are joined into a header.
const maxHeaderRows = 3

// grid is a file's first rows, which may be ragged.
type grid struct {
	rows   [][]string
	filled []int // by row: its cells that are not empty
	widest int   // the most of those
}

func newGrid(rows [][]string) grid {
	g := grid{rows: rows, filled: make([]int, len(rows))}
	for i, row := range rows {
		for col := range row {
			if table.CellAt(row, col) != "" {
				g.filled[i]++
			}
		}
		// The commas of a footnote such as "Source: ledger, bank" make no columns.
		if i > 0 && g.filled[i-1] == 0 && g.widest > 1 && g.filled[i] > g.widest && strings.Contains(row[0], ": ") {
			g.filled[i] = 1
		}
		g.widest = max(g.widest, g.filled[i])
	}
	return g
}

// nextFilled is the first row from this one on that is not empty, or the number of rows.
func (g grid) nextFilled(row int) int {
	for row < len(g.rows) && g.filled[row] == 0 {
		row++
	}
	return row
}

// findHeader returns the header as rows[start:end], which is empty if the table has none.
func (g grid) findHeader() (start, end int) {
	start = g.nextFilled(0)
	below := start
	for below < len(g.rows) && g.isPreamble(below) {
		below = g.nextFilled(below + 1)
	}
	// A header that leaves most columns unnamed looks like a title, but no other header follows it.
	if below > start && below < len(g.rows) &&
		(g.couldName(below) || g.filled[below-1] == 0 || len(g.rows[start]) < g.filled[below]) {
		start = below
	}
	if g.isData(start) {
		return start, start
	}
	end = start + 1
	for end-start < maxHeaderRows && g.groups(end-1) {
		end++
	}
	if end-start > 1 && onlySections(g.rows[end-2], g.rows[end-1]) {
		start = end - 1
	}
	if end-start > 1 && g.namesRowLabels(start, end) || g.givesUnits(end) {
		end++
	}
	return start, end
}

// onlySections reports whether the upper of two header rows merely parts the whole table into
// sections, while the lower gives each column a name of its own.
func onlySections(upper, lower []string) bool {
	seen := map[string]bool{}
	for col := range max(len(lower), len(upper)) {
		name, above := table.CellAt(lower, col), table.CellAt(upper, col)
		if name == "" && above == "" && col > 0 {
			continue
		}
		if name == "" || name == above || seen[name] || len(seen) == 0 && above == "" || table.SortOf(name) != table.WordCell || isUnit(name) {
			return false
		}
		seen[name] = true
	}
	return true
}

// namesRowLabels reports whether the row under a header only names the columns that the header
// leaves blank, as in a pivot table.
func (g grid) namesRowLabels(start, row int) bool {
	if row+1 >= len(g.rows) || g.filled[row] == 0 {
		return false
	}
	for col, name := range joinHeader(g.rows[start:row]) {
		if name != "" && table.CellAt(g.rows[row], col) != "" {
			return false
		}
	}
	return true
}

// givesUnits reports whether a row has nothing but units, over columns of numbers.
func (g grid) givesUnits(row int) bool {
	if row >= len(g.rows) {
		return false
	}
	units := 0
	for col, cell := range g.rows[row] {
		if text.BlankCell(cell) {
			continue
		}
		if !isUnit(cell) || g.sortBelow(row, col) <= table.WordCell {
			return false
		}
		units++
	}
	return units > 0
}

func isUnit(cell string) bool {
	cell = strings.Trim(cell, "()[] ")
	_, unit := text.CellUnit(cell)
	_, currency := text.CellCurrency(cell)
	return unit || currency
}

// isPreamble reports whether a row looks like a title, a note or a "Printed:, 5 March" above the table.
func (g grid) isPreamble(row int) bool {
	cells := slices.DeleteFunc(slices.Clone(g.rows[row]), func(cell string) bool { return strings.TrimSpace(cell) == "" })
	switch {
	case g.widest < 2:
		return row+1 < len(g.rows) && g.filled[row+1] == 0 && g.isLoneTitle(row)
	case len(slices.Compact(cells)) == 1: // a merged title fills every cell
		return g.filled[row] == 1 || g.filled[row] == g.widest && (g.widest > 2 || g.couldName(row+1)) || !g.groups(row)
	case g.groups(row):
		return false
	case g.filled[row] == g.widest:
		return g.widest == 2 && strings.HasSuffix(table.CellAt(g.rows[row], 0), ":") && !strings.HasSuffix(table.CellAt(g.rows[row], 1), ":")
	}
	short := len(g.rows[row]) < g.widest
	next := g.nextFilled(row + 1)
	return g.filled[row]*2 <= g.widest || next < len(g.rows) && (g.startsTable(next) || (short || next > row+1) && g.isPreamble(next))
}

// startsTable reports whether a row is a full header that stands over values of another sort, or after a gap.
func (g grid) startsTable(row int) bool {
	if g.filled[row] < g.widest || !g.couldName(row) {
		return false
	}
	return g.filled[row-1] == 0 || g.contrasts(row) > 0
}

// isLoneTitle tells a title over a single column from a header over a blank cell.
func (g grid) isLoneTitle(row int) bool {
	next := g.nextFilled(row + 1)
	return next < len(g.rows) && g.couldName(next) && g.contrasts(next) > 0
}

// couldName reports whether none of a row's cells is a value like those below it.
func (g grid) couldName(row int) bool {
	if row >= len(g.rows) {
		return false
	}
	for col, cell := range g.rows[row] {
		if sort := table.SortOf(cell); sort > table.WordCell && sort == g.sortBelow(row, col) {
			return false
		}
	}
	return true
}

// contrasts counts a row's cells that stand over numbers or dates without being such.
func (g grid) contrasts(row int) int {
	n := 0
	for col, cell := range g.rows[row] {
		if sort, below := table.SortOf(cell), g.sortBelow(row, col); sort != table.BlankCell && below > table.WordCell && sort != below {
			n++
		}
	}
	return n
}

// groups reports whether a row's cells head groups of columns, which the next row names one by one.
func (g grid) groups(row int) bool {
	if row+2 >= len(g.rows) || g.filled[row+1] < 2 {
		return false
	}
	upper, lower := g.rows[row], g.rows[row+1]
	var spans, stacked, spread, gap, resumes bool
	group := ""
	for col := range max(len(upper), len(lower)) {
		above, below := table.CellAt(upper, col), table.CellAt(lower, col)
		resumes, gap = resumes || gap && above != "", gap || above == "" && below != ""
		stacked = stacked || above != "" && (below == above || below == "" && table.CellAt(g.rows[row+2], col) != "")
		if group != "" && (above == "" || above == group) && below != "" && table.CellAt(lower, col-1) != "" {
			spans, spread = true, spread || above != ""
		}
		if above != "" {
			group = above
		}
	}
	// Cells that only fill the start of the row are a note, unless a name goes through both rows.
	if !spans || !stacked && !spread && !resumes {
		return false
	}
	return g.couldName(row+1) && (g.contrasts(row+1) > 1 || spread && stacked && g.repeatsAbove(row+1))
}

// repeatsAbove reports whether a cell of the row is that above it, as a cell merged downwards is.
func (g grid) repeatsAbove(row int) bool {
	for col := range g.rows[row] {
		if cell := table.CellAt(g.rows[row], col); cell != "" && cell == table.CellAt(g.rows[row-1], col) {
			return true
		}
	}
	return false
}

// isData reports whether a would-be header is just like the rows below it, with amounts or dates of its own.
func (g grid) isData(row int) bool {
	var numbers []float64
	dated := false
	for col, cell := range g.rows[row] {
		sort := table.SortOf(cell)
		if sort != g.sortBelow(row, col) {
			return false
		}
		dated = dated || sort == table.DateCell
		if sort == table.NumberCell {
			numbers = append(numbers, text.ReadCellNumber(cell, text.CellStyle{}).Value)
		}
	}
	// Columns may be named 1, 2, 3 or 10, 20, 30.
	counting := len(numbers) > 1 && slices.IsSorted(numbers) && !slices.ContainsFunc(numbers, func(x float64) bool { return x != math.Floor(x) })
	return dated || len(numbers) > 0 && !counting && (len(numbers) > 1 || numbers[0] > 1)
}

// sortBelow is the commonest sort among the next few values of a column.
func (g grid) sortBelow(row, col int) table.CellSort {
	const enough = 8
	var counts [table.NumberCell + 1]int
	best, seen := table.BlankCell, 0
	for _, cells := range g.rows[row+1:] {
		sort := table.SortOf(table.CellAt(cells, col))
		if sort == table.BlankCell {
			continue
		}
		if counts[sort]++; counts[sort] >= counts[best] {
			best = sort
		}
		if seen++; seen == enough {
			break
		}
	}
	return best
}
