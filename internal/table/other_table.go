package table

import (
	"slices"
	"strings"
)

const (
	// typicalRows is how many rows show what sort of cell a column has.
	typicalRows = 8
	// maxNameCount is how often a column may have a cell that is a name in some lower header.
	maxNameCount = 3
	maxTitleRows = 2
)

// findOtherTable records a second table under the first, and returns the row at which it starts, or else the number of rows.
func (t *Table) findOtherTable() int {
	if len(t.Columns) < 2 {
		return t.rows
	}
	hints := t.wordsAmongValues()
	for row := 1; row+1 < t.rows; row++ {
		if !t.followsGap(row) && !hints(row) {
			continue
		}
		header := row
		for header+2 < t.rows && header < row+2*maxTitleRows && len(t.filledCells(header, 2)) < 2 {
			header++
		}
		if !t.headsOtherTable(header, row) {
			continue
		}
		for row > max(header-maxTitleRows, 1) && !t.followsGap(row) && len(t.filledCells(row-1, 2)) == 1 {
			row-- // its title, after an empty line that is not known
		}
		for _, c := range t.Columns {
			t.Removed.OtherHeader = append(t.Removed.OtherHeader, strings.Clone(c.cell(header)))
		}
		for lower := row; lower < t.rows; lower++ {
			t.Removed.OtherRows += count(!t.isEmptyRow(lower))
		}
		return row
	}
	return t.rows
}

func (t *Table) isEmptyRow(row int) bool {
	return !slices.ContainsFunc(t.Columns, func(c *Column) bool { return !c.Blank(c.Codes[row]) || c.cell(row) != "" })
}

func (t *Table) followsGap(row int) bool {
	return slices.Contains(t.Settings.Layout.AfterEmptyLine, row) || t.isEmptyRow(row-1)
}

// wordsAmongValues makes a quick test for rows with a word in a column of numbers or dates.
// Delimited text needs it, since its empty lines are known only among the first rows.
func (t *Table) wordsAmongValues() func(row int) bool {
	var valued []*Column
	for _, c := range t.Columns {
		if (t.Origin.Format == "CSV" || t.Origin.Format == "TSV") && c.sortIn(0, min(t.rows, typicalRows)) > WordCell && c.hasRareWord() {
			valued = append(valued, c)
		}
	}
	return func(row int) bool {
		return slices.ContainsFunc(valued, func(c *Column) bool { return c.isRareWord(c.Codes[row]) })
	}
}

func (c *Column) hasRareWord() bool {
	for code := range c.size() {
		if c.isRareWord(code) {
			return true
		}
	}
	return false
}

func (c *Column) isRareWord(code uint32) bool {
	cell := c.Text(code)
	return cell != "" && cell[0] >= 'A' && c.Count(code) <= maxNameCount && !strings.ContainsAny(cell, "0123456789")
}

// headerSigns count the cells of a row that suggest a header.
type headerSigns struct {
	underValues int // words in a column that had numbers or dates
	amounts     int // those of them that are usual names of amounts
	overValues  int // words over a number or date, in a column that had none
	shared      int // names that the first table has too
	unused      int // columns that were filled, and are empty in this row and the next
	years       int
}

// headsOtherTable reports whether a row is a new header, after a table that stops before end.
func (t *Table) headsOtherTable(row, end int) bool {
	if !t.holdsOnlyNames(row) || len(t.filledCells(row+1, 2)) < 2 {
		return false
	}
	s := t.headerSigns(row, end)
	switch {
	case s.years > 0 && s.shared == 0: // as likely amounts
		return false
	case t.followsGap(end):
		return s.underValues+s.overValues+s.shared > 0
	}
	return s.underValues > 0 && (s.overValues+s.shared > 0 || s.amounts > 1 || s.amounts > 0 && s.unused > 0)
}

var statusWords = wordSet("absent pending cancelled canceled postponed closed void free waived refund refunded paid unpaid yes no dnf dns dnp dsq")

// holdsOnlyNames reports whether a row has several different names, and is neither the header again nor a total.
func (t *Table) holdsOnlyNames(row int) bool {
	var names []string
	for _, c := range t.Columns {
		name := strings.ToLower(c.cell(row))
		if name == "" {
			continue
		}
		if c.Count(c.Codes[row]) > maxNameCount || statusWords[name] || slices.Contains(names, name) {
			return false
		}
		if sort := SortOf(name); sort != WordCell && sort != YearCell {
			return false
		}
		names = append(names, name)
	}
	return len(names) > 1 && readLabel(names[0]) < closingLabel &&
		!slices.ContainsFunc(t.Settings.Layout.Header, func(header []string) bool { return t.repeats(row, header) })
}

func (t *Table) headerSigns(row, end int) (s headerSigns) {
	for _, c := range t.Columns {
		name, above, below := c.cell(row), c.sortIn(max(end-typicalRows, 0), end), SortOf(c.cell(row+1))
		switch {
		case name == "":
			s.unused += count(above != BlankCell && below == BlankCell)
		case SortOf(name) == YearCell:
			s.years++
		default:
			hints := readHeader(name)
			s.underValues += count(above > WordCell)
			s.amounts += count(above > WordCell && (hints.amount || hints.money || hints.counted))
			s.overValues += count(above <= WordCell && below > WordCell)
			s.shared += count(slices.ContainsFunc(t.Columns, func(other *Column) bool { return strings.EqualFold(other.Name, name) }))
		}
	}
	return s
}
