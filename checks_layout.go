package tabask

import (
	"fmt"
	"slices"

	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// lostHeading says that a reading ignores a word of a section heading, and so would answer for every section.
func (c *checker) lostHeading(reading parser.Candidate) string {
	if len(c.table.Removed.Headings) == 0 {
		return ""
	}
	var unused []string
	for _, word := range decide.Unused(c.question, reading) {
		unused = append(unused, text.Lemmas(word)...)
	}
	for _, heading := range c.table.Removed.Headings {
		if slices.ContainsFunc(text.Lemmas(heading), func(word string) bool { return slices.Contains(unused, word) }) {
			return fmt.Sprintf("%s is a section heading, and rows can't be picked by one; put the sections in a column", quoteCell(heading))
		}
	}
	return ""
}

// layoutNotes tell of the rows that a result has, or lacks, by a guess at the file's layout.
func (c *checker) layoutNotes(program *logic.Expr) (notes []string) {
	if removed := c.table.Removed; removed.OtherRows > 0 {
		notes = append(notes, "left out a second table lower in the file, headed "+quoteCell(joinCells(removed.OtherHeader)))
	}
	if header := upperHeader(c.table.Settings); header != "" {
		notes = append(notes, "left out rows above the header that may be a table, headed "+quoteCell(header))
	}
	countAll := logic.Call(logic.Of, logic.Call(logic.Count), logic.Call(logic.All))
	if bare := c.table.BareRecords; bare.Cells > 0 && program.Hash() == countAll.Hash() {
		notes = append(notes, fmt.Sprintf("counted %s with only a first cell, such as %s", countOf(bare.Cells, "row"), quoteCell(bare.Example)))
	}
	return notes
}

// upperHeader is the first row of what looks like a narrower table among the titles, or is empty.
func upperHeader(settings table.Settings) string {
	if settings.Layout == nil || settings.HeaderRow != 0 {
		return ""
	}
	above := settings.Layout.Above
	hasNumber := func(row []string) bool {
		return slices.ContainsFunc(row, func(cell string) bool { return table.SortOf(cell) == table.NumberCell })
	}
	for i := 0; i+2 < len(above); i++ {
		if header := joinCells(above[i]); header != "" && !hasNumber(above[i]) && hasNumber(above[i+1]) && hasNumber(above[i+2]) {
			return header
		}
	}
	return ""
}
