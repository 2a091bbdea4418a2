package table

import (
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// CellSort is as much of a cell's kind as tells a name from a value.
type CellSort uint8

// The sorts of cell. Those after WordCell are values.
const (
	BlankCell CellSort = iota
	WordCell
	YearCell
	DateCell
	NumberCell
)

// SortOf judges a cell alone, before its column has a style.
func SortOf(cell string) CellSort {
	if text.BlankCell(cell) || text.MissingCell(cell) {
		return BlankCell
	}
	if d := text.ReadCellDate(cell, text.CellStyle{}); d.Whole && d.Date.Day != 0 && d.Date.Year != 0 {
		return DateCell
	}
	switch n := text.ReadCellNumber(cell, text.CellStyle{}); {
	case n.Shape != text.CellQuantity && n.Shape != text.CellCode:
		return WordCell
	case n.Year:
		return YearCell
	case n.Unit != "" || !n.Money && strings.ContainsAny(cell, "dhtT"): // "100m" and "1st" name columns too
		return WordCell
	}
	return NumberCell
}

// sortIn is the sort that most of a column's cells have in some rows, or BlankCell if they have none.
func (c *Column) sortIn(start, end int) CellSort {
	var counts [NumberCell + 1]int
	best := BlankCell
	for row := start; row < end; row++ {
		if sort := SortOf(c.cell(row)); sort != BlankCell {
			if counts[sort]++; counts[sort] > counts[best] {
				best = sort
			}
		}
	}
	return best
}
