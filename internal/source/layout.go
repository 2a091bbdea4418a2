package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// headRows is how many of a file's first rows are looked at to find its header.
const headRows = 50

// begin finds the header among a file's first rows, and starts a table.
// The caller adds every row from head[first] on.
func begin(name string, head [][]string, settings table.Settings) (b *table.Builder, first int, err error) {
	g := newGrid(head)
	start := g.nextFilled(0)
	if start == len(head) {
		return nil, 0, ErrEmpty
	}
	switch row := settings.HeaderRow; {
	case row == table.NoHeader:
		first = start
	case row > len(head):
		return nil, 0, fmt.Errorf("row %d can't be the header: it must be among the first %d rows", row, len(head))
	case row > 0 && g.filled[row-1] == 0:
		return nil, 0, fmt.Errorf("row %d can't be the header: it is empty", row)
	case row > 0:
		start, first = row-1, row
	default:
		start, first = g.findHeader()
	}
	names := joinHeader(head[start:first])
	if start == first {
		names = make([]string, len(slices.MaxFunc(head, func(a, b []string) int { return len(a) - len(b) })))
	}
	nameSides(names, head[first:])
	if err := settings.CheckNames(names); err != nil {
		return nil, 0, err
	}
	settings.Layout = &table.Layout{Above: cloneRows(head[:start]), Header: cloneRows(head[start:first])}
	for i, row := range head[first:] {
		if len(row) == 0 {
			settings.Layout.AfterEmptyLine = append(settings.Layout.AfterEmptyLine, i-len(settings.Layout.AfterEmptyLine))
		}
	}
	if b, err = table.NewBuilder(name, names); err == nil {
		b.Settings = settings
	}
	return b, first, err
}

// cloneRows lets go of the reader's buffers.
func cloneRows(rows [][]string) [][]string {
	clones := make([][]string, len(rows))
	for i, row := range rows {
		for _, cell := range row {
			clones[i] = append(clones[i], strings.Clone(cell))
		}
	}
	return clones
}

// joinHeader names each column by its cells from the top down. Above a name, a blank
// continues the group on its left, as a merged cell does once it is saved as text.
func joinHeader(rows [][]string) []string {
	var names []string
	for _, row := range rows {
		names = append(names, make([]string, max(len(row)-len(names), 0))...)
	}
	last := make([]string, len(names))
	for i, row := range rows {
		group := ""
		for col := range names {
			cell := table.CellAt(row, col)
			switch {
			case !slices.ContainsFunc(rows[i+1:], func(lower []string) bool { return table.CellAt(lower, col) != "" }):
				group = ""
			case cell != "":
				group = cell
			default:
				cell = group
			}
			switch {
			case cell == last[col], cell == "", names[col] != "" && text.BlankCell(cell):
				continue
			case names[col] == "":
				names[col] = cell
			case isUnit(cell):
				names[col] += " (" + strings.Trim(cell, "()[] ") + ")"
			default:
				names[col] += " " + cell
			}
			last[col] = cell
		}
	}
	return cloneRows([][]string{names})[0]
}

// nameSides tells the two Goals of "Home, Goals, Away, Goals" apart by the columns before them,
// if those are two sides: columns that have names in common.
func nameSides(names []string, rows [][]string) {
	written, places := slices.Clone(names), map[string][]int{}
	for col, name := range names {
		places[name] = append(places[name], col)
	}
	for name, cols := range places {
		if name == "" || len(cols) != 2 || cols[0] == 0 {
			continue
		}
		left, right := cols[0]-1, cols[1]-1
		if len(places[written[left]]) == 1 && len(places[written[right]]) == 1 && shareAName(rows, left, right) {
			names[cols[0]], names[cols[1]] = written[left]+" "+name, written[right]+" "+name
		}
	}
}

func shareAName(rows [][]string, a, b int) bool {
	return slices.ContainsFunc(rows, func(row []string) bool {
		cell := table.CellAt(row, a)
		return table.SortOf(cell) == table.WordCell && slices.ContainsFunc(rows, func(other []string) bool { return table.CellAt(other, b) == cell })
	})
}
