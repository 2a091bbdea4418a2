package table

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/tabask/tabask/internal/parallel"
)

// label is how strongly a cell's words suggest a total row. Words alone never settle it:
// Total is also an oil company and a kind of eclipse.
type label uint8

const (
	noLabel      label = iota
	openingLabel       // "Total revenue", but also "Total Recall"
	vagueLabel         // "Overall", "Career"
	closingLabel       // "North total", "Total for 2023"
	exactLabel         // "Total", "Grand total:", "Totals (12 nations)"
)

func readLabel(cell string) label {
	if len(cell) < len("sum") || len(cell) > 60 {
		return noLabel
	}
	if !strings.Contains(cell, "otal") && !strings.Contains(cell, "OTAL") {
		if cell[0] > '9' && len(cell) < 16 && isVagueLabel(strings.Trim(cell, ":* ")) {
			return vagueLabel
		}
		return noLabel
	}
	cell, _, _ = strings.Cut(strings.ToLower(cell), "(")
	cell, _, _ = strings.Cut(cell, "[")
	words := strings.FieldsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) > 1 && (words[0] == "grand" || words[0] == "sub" || words[0] == "overall") {
		words = words[1:]
	}
	switch {
	case len(words) == 0 || len(words) > 6:
		return noLabel
	case isTotalWord(words[len(words)-1]) && len(words) == 1:
		return exactLabel
	case isTotalWord(words[len(words)-1]):
		return closingLabel
	case !isTotalWord(words[0]):
		return noLabel
	case words[0] != "total" || words[1] == "for" || words[1] == "of" || words[1] == "all" || words[1][0] <= '9':
		return closingLabel
	}
	return openingLabel
}

func isTotalWord(word string) bool {
	word = strings.TrimSuffix(word, "s")
	return word == "total" || word == "subtotal"
}

func isVagueLabel(cell string) bool {
	return isOneOf(cell, "overall", "career", "sum", "all", "combined", "summe", "gesamt", "somme", "suma", "totaal") || isMeanLabel(cell)
}

func isMeanLabel(cell string) bool { return isOneOf(cell, "average", "avg", "mean") }

func isOneOf(cell string, words ...string) bool {
	for _, word := range words {
		if len(cell) == len(word) && strings.EqualFold(cell, word) {
			return true
		}
	}
	return false
}

// totalFinder walks down a table, keeping the sums that a total row would show.
type totalFinder struct {
	table    *Table
	labels   [][]label // by column and code; nil for a column without labels
	measures []*Column // the Number columns
	details  []*Column // other columns that ordinary rows fill in

	// By measure: the sums over all unlabelled rows, the body rows so far, and those since the last total.
	whole, above, section []sum
}

type sum struct {
	value float64
	terms int // that are not zero
	cells int
}

func (t *Table) setAsideTotals() {
	var f *totalFinder
	if !t.Settings.KeepTotals {
		f = newTotalFinder(t)
	}
	t.body = make([]int32, 0, t.rows)
	for row := range t.rows {
		if f != nil && f.visit(row) {
			t.totals = append(t.totals, int32(row))
		} else {
			t.body = append(t.body, int32(row))
		}
	}
}

// newTotalFinder returns nil if no cell could label a total.
func newTotalFinder(t *Table) *totalFinder {
	f := &totalFinder{table: t, labels: make([][]label, len(t.Columns))}
	parallel.For(len(t.Columns), func(i int) {
		c := t.Columns[i]
		for code := range c.size() {
			if c.isExact(code) {
				continue
			}
			if l := readLabel(c.Text(code)); l != noLabel {
				setView(&f.labels[i], c.Size(), noLabel, code, l)
			}
		}
	})
	labelled := false
	for i, c := range t.Columns {
		labelled = labelled || f.labels[i] != nil
		if c.Kind == Number {
			f.measures = append(f.measures, c)
		} else if c.blankRows()*2 < t.rows {
			f.details = append(f.details, c)
		}
	}
	if !labelled && !f.isBareLastRow(t.rows-1) {
		return nil
	}
	f.whole, f.above, f.section = make([]sum, len(f.measures)), make([]sum, len(f.measures)), make([]sum, len(f.measures))
	for row := range t.rows {
		if _, l := f.label(row); l == noLabel {
			f.add(f.whole, row)
		}
	}
	return f
}

func (c *Column) blankRows() int {
	rows := 0
	for code, blank := range c.blanks {
		rows += count(blank) * int(c.counts[code])
	}
	return rows
}

// label finds the row's strongest label. It must stand among the first few filled cells.
func (f *totalFinder) label(row int) (column int, best label) {
	filled := 0
	for i, c := range f.table.Columns {
		code := c.Codes[row]
		if f.labels[i] != nil && f.labels[i][code] > best {
			column, best = i, f.labels[i][code]
		}
		if filled += count(!c.Blank(code)); filled == 3 {
			break
		}
	}
	return column, best
}

func (f *totalFinder) add(sums []sum, row int) {
	for i, c := range f.measures {
		if value := c.Key(row); !math.IsNaN(value) && !c.continuesMerge(row) {
			sums[i].value += value
			sums[i].cells++
			sums[i].terms += count(value != 0)
		}
	}
}

// visit reports whether the next row is a total.
func (f *totalFinder) visit(row int) bool {
	if column, l := f.label(row); l != noLabel && f.isTotal(row, column, l) || l == noLabel && f.isBareTotal(row) {
		clear(f.section)
		return true
	}
	f.add(f.above, row)
	f.add(f.section, row)
	return false
}

// isBareLastRow reports whether a row ends the table and has nothing but numbers, unlike the others.
func (f *totalFinder) isBareLastRow(row int) bool {
	return row == f.table.rows-1 && row > 1 && len(f.details) > 0 &&
		!slices.ContainsFunc(f.details, func(c *Column) bool { return !c.Blank(c.Codes[row]) })
}

// isBareTotal finds the sums that a spreadsheet has under its columns, with no label.
func (f *totalFinder) isBareTotal(row int) bool {
	if !f.isBareLastRow(row) {
		return false
	}
	matched, compared, terms := f.compareSums(row, false)
	return matched*2 > compared && terms > 1
}

func (f *totalFinder) isTotal(row, column int, l label) bool {
	c := f.table.Columns[column]
	code := c.Codes[row]
	details, empty := f.countDetails(row, c)
	sparse := empty*2 > details
	// A label among years, or one that a merged cell spread over its neighbour, names no ordinary row.
	misplaced := c.Kind != Text && c.Kind != Category && c.Kind != Mixed || f.spills(row, column)
	last := row == f.table.rows-1 && row > 0
	mean := isMeanLabel(strings.Trim(c.Text(code), ":* "))
	matched, compared, terms := f.compareSums(row, mean)
	addsUp := matched > 0 && matched*2 >= compared
	if mean {
		return addsUp && terms > 1 && (sparse || misplaced || details == 0) && c.Count(code) == 1
	}
	switch l {
	case exactLabel:
		alone := c.Count(code) == 1 && (empty > 0 || details == 0)
		return misplaced || sparse || addsUp && (terms > 1 || details <= 1) || matched > 0 && terms > 2 || last && alone ||
			!strings.EqualFold(strings.TrimSpace(c.Text(code)), "total")
	case closingLabel:
		return misplaced || sparse || addsUp && (terms > 1 || details == 0) || last && details == 0
	case vagueLabel:
		return misplaced && (last && column == 0 || sparse || addsUp) && c.Count(code) <= 2 || addsUp && terms > 1 && (sparse || last && details == 0)
	default:
		return misplaced || addsUp && (sparse && terms > 1 || details == 0 && terms*matched > 2)
	}
}

// countDetails counts the cells that would describe an ordinary row, and those that this row leaves empty.
func (f *totalFinder) countDetails(row int, labelled *Column) (details, empty int) {
	name := labelled.Text(labelled.Codes[row])
	for _, c := range f.details {
		code := c.Codes[row]
		switch {
		case c == labelled:
		case c.Blank(code) || c.Text(code) == name:
			details, empty = details+1, empty+1
		case c.Kind < Duration: // times, scores and measurements have totals too
			details++
		}
	}
	return details, empty
}

func (f *totalFinder) spills(row, column int) bool {
	columns := f.table.Columns
	if column+1 == len(columns) {
		return false
	}
	c, next := columns[column], columns[column+1]
	if c.Text(c.Codes[row]) != next.Text(next.Codes[row]) {
		return false
	}
	// Two columns that agree on the row above as well are just alike.
	above := max(row-1, 0)
	return next.Kind.Numeric() || c.Text(c.Codes[above]) != next.Text(next.Codes[above])
}

// compareSums counts the row's non-zero numbers, and those of them that are the sum, or the mean,
// of other rows. terms is the most rows that such a sum has.
func (f *totalFinder) compareSums(row int, mean bool) (matched, compared, terms int) {
	for i, c := range f.measures {
		value := c.Key(row)
		if math.IsNaN(value) || value == 0 {
			continue
		}
		compared++
		most := 0
		for _, s := range [...]sum{f.section[i], f.above[i], f.whole[i]} {
			// Rounded terms may miss their total in the last place.
			expected, slack := s.value, min(math.Abs(value)/1000, float64(s.terms)*math.Pow10(-c.decimals))
			if mean {
				expected, slack = s.value/float64(s.cells), math.Pow10(-c.decimals)/2
			}
			if math.Abs(expected-value) <= slack {
				most = max(most, s.terms)
			}
		}
		matched, terms = matched+count(most > 0), max(terms, most)
	}
	return matched, compared, terms
}
