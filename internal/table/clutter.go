package table

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tabask/tabask/internal/parallel"
)

// Removed is what a file held below its header that is not data.
type Removed struct {
	EmptyRows, RepeatedHeaders, EmptyColumns int
	// Notes are the lines under the table.
	Notes []string
	// Headings are the labels of the sections into which the rows were parted.
	Headings []string
	// OtherHeader heads a second table, lower down. OtherRows counts the filled rows from its title on.
	OtherHeader []string
	OtherRows   int
}

// maxNoteRows is how far above the end of a file notes may start.
const maxNoteRows = 50

// codeFence ends a table that was copied from a chat or a README.
const codeFence = "```"

// removeClutter takes out the rows and columns that only lay the table out.
func (t *Table) removeClutter() {
	t.removeClutterRows()
	t.removeEmptyColumns()
}

func (t *Table) removeClutterRows() {
	end := t.findNotes(t.findOtherTable())
	var dropped []int
	if len(t.Columns) > 1 { // in a single column, an empty row is a blank cell
		for row, code := range t.Columns[0].Codes[:end] {
			if t.Columns[0].Blank(code) && t.filledCells(row, 1) == nil {
				dropped = append(dropped, row)
			}
		}
	}
	t.Removed.EmptyRows += len(dropped)
	for _, header := range t.Settings.Layout.Header {
		repeats := t.rowsLike(header, end)
		t.Removed.RepeatedHeaders += len(repeats)
		dropped = append(dropped, repeats...)
	}
	dropped = append(dropped, t.findHeadings(end)...)
	if len(dropped) == 0 && end == t.rows {
		return
	}
	slices.Sort(dropped)
	dropped = slices.Compact(dropped)
	parallel.For(len(t.Columns), func(i int) { t.Columns[i].removeRows(dropped, end) })
	t.rows = end - len(dropped)
}

// removeEmptyColumns takes out the columns that have neither a name nor a cell.
func (t *Table) removeEmptyColumns() {
	var kept []*Column
	for i, c := range t.Columns {
		named := slices.ContainsFunc(t.Settings.Layout.Header, func(row []string) bool { return CellAt(row, i) != "" })
		if named || !c.isEmpty() {
			kept = append(kept, c)
		}
	}
	if len(kept) == 0 {
		return
	}
	t.Removed.EmptyColumns, t.Columns = len(t.Columns)-len(kept), kept
	clear(t.index)
	for i, c := range kept {
		t.index[c.Name] = i
	}
}

// CellAt is a cell of a ragged row, without stray spaces.
func CellAt(row []string, col int) string {
	if col >= len(row) {
		return ""
	}
	return strings.TrimSpace(row[col])
}

// cell is a row's text without stray spaces.
func (c *Column) cell(row int) string { return strings.TrimSpace(c.Text(c.Codes[row])) }

func (c *Column) isEmpty() bool {
	for code := range c.size() {
		if strings.TrimSpace(c.Text(code)) != "" {
			return false
		}
	}
	return true
}

// filledCells lists a row's first cells that are not empty. A cell merged over several columns comes once.
func (t *Table) filledCells(row, limit int) []string {
	var cells []string
	for _, c := range t.Columns {
		if cell := c.cell(row); cell != "" && (cells == nil || cell != cells[len(cells)-1]) {
			if cells = append(cells, cell); len(cells) == limit {
				break
			}
		}
	}
	return cells
}

// rowsLike finds the rows before end that repeat a row of the header, as each page of a report does.
func (t *Table) rowsLike(header []string, end int) []int {
	var probe *Column
	var name string
	for i, c := range t.Columns {
		if cell := CellAt(header, i); cell != "" && (probe == nil || c.Size() < probe.Size()) {
			probe, name = c, cell
		}
	}
	if probe == nil || len(t.Columns) == 1 {
		return nil
	}
	var matches []bool
	for code := range probe.size() {
		if isName(probe.Text(code), name) {
			setView(&matches, probe.Size(), false, code, true)
		}
	}
	var rows []int
	for row := 0; row < end && matches != nil; row++ {
		if matches[probe.Codes[row]] && t.repeats(row, header) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (t *Table) repeats(row int, header []string) bool {
	for i, c := range t.Columns {
		if !isName(c.cell(row), CellAt(header, i)) {
			return false
		}
	}
	return true
}

// isName allows for files that were joined end to end, which keep their byte-order marks.
func isName(cell, name string) bool {
	return strings.EqualFold(strings.TrimSpace(strings.TrimPrefix(cell, "\ufeff")), name)
}

// findNotes records the notes that end the first rows, and returns the row at which they start.
func (t *Table) findNotes(rows int) (end int) {
	tail := rows
	for tail > 1 && rows-tail < maxNoteRows && t.couldBeNote(tail-1) {
		tail--
	}
	for end = tail; end < rows; end++ {
		if cells := t.filledCells(end, 1); cells != nil && t.startsNotes(end, tail, cells[0]) {
			break
		}
	}
	for row := end; row < rows; row++ {
		if cells := t.filledCells(row, 2); cells != nil {
			t.Removed.Notes = append(t.Removed.Notes, strings.Clone(strings.Join(cells, " ")))
		} else {
			t.Removed.EmptyRows++
		}
	}
	return end
}

func (t *Table) couldBeNote(row int) bool {
	cells := t.filledCells(row, 3)
	return len(cells) < 2 || len(cells) == 2 && strings.HasSuffix(cells[0], ":") && opensNote(cells[0])
}

// startsNotes tells a note from a last record that has only its name filled in. The rows before tail are data.
func (t *Table) startsNotes(row, tail int, cell string) bool {
	// A note starts at the table's left edge, or in the margin.
	at := slices.IndexFunc(t.Columns, func(c *Column) bool { return c.cell(row) != "" || c.cell(0) != "" })
	first := t.Columns[at]
	if !strings.ContainsFunc(cell, unicode.IsLetter) && cell != codeFence || first.cell(row) != cell {
		return false
	}
	var longest, worded int
	var sparse bool
	for above := max(tail-sampleSize, 0); above < tail; above++ {
		value := first.cell(above)
		if opensNote(value) {
			return false
		}
		if readLabel(value) < closingLabel && !strings.EqualFold(value, first.Name) {
			longest, worded = max(longest, len(value)), worded+count(strings.ContainsFunc(value, unicode.IsLetter))
		}
		sparse = sparse || len(t.filledCells(above, 2)) == 1
	}
	afterGap, words := t.filledCells(row-1, 1) == nil, len(strings.Fields(cell))
	if opensNote(cell) {
		return afterGap || len(t.Columns) > 1
	}
	return !sparse && words > 1 && (worded == 0 || afterGap && (words > 3 || len(cell) > longest) || words > 4 && len(cell) > 2*longest)
}

var noteWords = wordSet("source sources note notes footnote generated exported printed downloaded prepared updated copyright confidential")

// opensNote reports whether a cell starts as "Source: ONS", "* estimated" and "Generated on" do.
func opensNote(cell string) bool {
	if strings.IndexAny(cell, "*†©") == 0 || strings.HasPrefix(cell, "# ") || cell == codeFence {
		return true
	}
	word, rest, _ := strings.Cut(strings.ToLower(cell), " ")
	word, _, colon := strings.Cut(word, ":")
	next, _, _ := strings.Cut(rest, " ")
	return noteWords[word] && (colon || next == "on" || next == "by" || next == "at" || next == "from" || strings.HasSuffix(next, ":"))
}

// removeRows drops the listed rows and those from end on, and the values that only they had.
func (c *Column) removeRows(dropped []int, end int) {
	c.Codes = without(c.Codes[:end], dropped)
	if c.merges != nil {
		c.merges = without(c.merges[:end], dropped)
	}
	c.respell(func(cell string) string { return cell })
}

// without removes the items at some ascending places.
func without[T any](items []T, places []int) []T {
	kept := items[:0]
	for i, item := range items {
		if len(places) > 0 && places[0] == i {
			places = places[1:]
		} else {
			kept = append(kept, item)
		}
	}
	return kept
}

// respell makes the dictionary anew from the values that the rows have.
func (c *Column) respell(spell func(cell string) string) {
	var values dictionary
	renumbered := make([]uint32, c.Size()) // the new code plus one
	for row, code := range c.Codes {
		if renumbered[code] == 0 {
			renumbered[code] = values.code(spell(c.Text(code))) + 1
		}
		c.Codes[row] = renumbered[code] - 1
	}
	c.blanks = nil
	c.setValues(values.freeze())
}
