package table

import (
	"slices"
	"strings"
)

// findHeadings records the section headings among the rows before end, and returns their rows.
func (t *Table) findHeadings(end int) []int {
	if t.Settings.KeepTotals {
		return nil
	}
	rows := slices.DeleteFunc(t.Settings.Layout.Banners, func(row int) bool { return row >= end })
	t.Settings.Layout.Banners = nil
	if len(rows) == 0 { // a sheet that merges its headings merges them all
		rows = t.unmergedHeadings(end)
	}
	for _, row := range rows {
		t.Removed.Headings = append(t.Removed.Headings, strings.Clone(strings.Join(t.filledCells(row, 1), "")))
	}
	return rows
}

// unmergedHeadings tells headings from records that have only their first cell. Without a sign, a row is a record.
func (t *Table) unmergedHeadings(end int) (headings []int) {
	columns := slices.DeleteFunc(slices.Clone(t.Columns), (*Column).isEmpty)
	if len(columns) < 2 {
		return nil
	}
	s := sections{table: t, first: columns[0], rest: columns[1:], end: end}
	if s.findLoneRows(); len(s.lone) == 0 || !s.sampleRecords() {
		return nil
	}
	parted := s.partsTheTable()
	for _, row := range s.lone {
		label := s.first.cell(row)
		switch {
		case readLabel(label) != noLabel || s.first.Blank(s.first.Codes[row]) || !s.headsRecords(row):
		case parted || s.standsOut(row):
			headings = append(headings, row)
		case len(s.rest) > 1:
			t.BareRecords.add(strings.Clone(label))
		}
	}
	return headings
}

// sections is a search for headings in the first column of the rows before end.
type sections struct {
	table *Table
	first *Column
	rest  []*Column
	end   int
	lone  []int // the rows that have only their first cell

	// Of the first cells of a sample of the other rows: their sorts, and whether any is in capitals.
	sorts    [NumberCell + 1]int
	capitals bool
}

func (s *sections) findLoneRows() {
	if slices.ContainsFunc(s.rest, func(c *Column) bool { return c.blanks == nil }) {
		return
	}
	for row := range s.end {
		if !s.isRecord(row) && s.first.cell(row) != "" {
			s.lone = append(s.lone, row)
		}
	}
}

func (s *sections) isRecord(row int) bool {
	return row < s.end && slices.ContainsFunc(s.rest, func(c *Column) bool { return c.cell(row) != "" })
}

// sampleRecords reports whether the records are so well filled that a lone cell stands apart.
func (s *sections) sampleRecords() bool {
	records, filled := 0, 0
	for row := 0; row < s.end && records < sampleSize; row++ {
		if !s.isRecord(row) {
			continue
		}
		records++
		for _, c := range s.rest {
			filled += count(c.cell(row) != "")
		}
		if cell := s.first.cell(row); readLabel(cell) == noLabel {
			s.sorts[SortOf(cell)]++
			s.capitals = s.capitals || inCapitals(cell)
		}
	}
	return len(s.lone)*2 <= s.end && filled*3 >= records*len(s.rest)*2
}

func inCapitals(cell string) bool { return cell == strings.ToUpper(cell) }

// headsRecords allows for an empty row or a lesser heading between a heading and its records.
func (s *sections) headsRecords(row int) bool { return s.isRecord(row+1) || s.isRecord(row+2) }

// partsTheTable reports whether lone rows open the table and each of several runs of records.
func (s *sections) partsTheTable() bool {
	if len(s.lone) < 2 || len(s.rest) < 2 || s.lone[0] > 1 || s.isRecord(0) || s.end < 3*len(s.lone) {
		return false
	}
	return !slices.ContainsFunc(s.lone, func(row int) bool { return !s.isRecord(row+1) || s.first.Count(s.first.Codes[row]) > 1 })
}

// standsOut reports whether a lone cell is unlike the first cell of a record.
func (s *sections) standsOut(row int) bool {
	label := s.first.cell(row)
	words, values := s.sorts[WordCell], s.sorts[YearCell]+s.sorts[DateCell]+s.sorts[NumberCell]
	switch sort := SortOf(label); {
	case words+values == 0: // the column has only headings
		return true
	case sort != WordCell:
		return values == 0 && (sort == YearCell || sort == DateCell)
	case words == 0:
		return strings.Contains(label, " ") || !strings.ContainsAny(label, "0123456789") // "17b" is an id
	}
	const longestInitials = 4
	setOff := row > 0 && s.table.followsGap(row) && !s.table.followsGap(row+1) && s.isRecord(row+1)
	return strings.HasSuffix(label, ":") || len(s.rest) > 1 && (setOff || !s.capitals && inCapitals(label) && len(label) > longestInitials)
}
