package dataset

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
)

// maxColumnOrders is how many orders of a result's columns are considered: all those of seven.
const maxColumnOrders = 5040

// rowsAnswer is an answer that is compared row by row.
type rowsAnswer struct {
	want         [][]wantedCell
	ordered      bool // the rows must come in the answer's order
	keepRepeats  bool
	takesMeasure bool // a list or a name, which may have a number beside it
}

// cell is a value as it is compared.
type cell struct {
	text   string  // case folded, spaces collapsed
	amount float64 // NaN if it is no number
}

type wantedCell struct {
	cell
	tolerance float64
	cutOff    bool // the number may have been cut off at two decimals
}

func newRowsAnswer(e Example) *rowsAnswer {
	// DataBench keeps repeats in its lists, and truncates its numbers.
	dataBench := strings.HasPrefix(e.ID, "databench")
	a := &rowsAnswer{ordered: e.Kind == "top_n" || e.Kind == "sort", keepRepeats: dataBench || e.Kind == "top_n"}
	seen := rowSet{}
	for _, row := range e.Answer {
		if !a.keepRepeats && !seen.add(row) {
			continue
		}
		wanted := make([]wantedCell, len(row))
		for i, s := range row {
			wanted[i] = newWantedCell(s, dataBench)
			a.takesMeasure = a.takesMeasure || math.IsNaN(parseAmount(s)) && s != "yes" && s != "no"
		}
		a.want = append(a.want, wanted)
	}
	a.takesMeasure = a.takesMeasure || len(a.want) > 1
	return a
}

func newCell(s string) cell {
	if isASCII(s) {
		return cell{collapseSpace(strings.ToLower(s)), parseAmount(s)}
	}
	return cell{collapseSpace(cases.Fold().String(s)), parseAmount(s)}
}

func newWantedCell(s string, truncated bool) wantedCell {
	want := wantedCell{cell: newCell(s), tolerance: 1e-6}
	if len(s) > 1 && s[0] == '0' && isDigit(s[1]) {
		want.amount = math.NaN() // a zero-padded code is text
	}
	_, fraction, _ := strings.Cut(s, ".")
	decimals := utf8.RuneCountInString(fraction)
	if decimals > 1 {
		want.tolerance = 0.51 * math.Pow10(-decimals)
	}
	want.tolerance = max(want.tolerance, 1e-9*math.Abs(want.amount))
	want.cutOff = truncated && decimals > 0
	return want
}

func (w wantedCell) matches(got cell) bool {
	gap := math.Abs(w.amount - got.amount)
	if gap <= w.tolerance || w.text == got.text {
		return true
	}
	lost := math.Abs(got.amount) - math.Abs(w.amount)
	return w.cutOff && (gap <= 0.0051 || 0 <= lost && lost < 0.01 && w.amount*got.amount >= 0)
}

func rowMatches(want []wantedCell, got []cell) bool {
	return slices.EqualFunc(want, got, wantedCell.matches)
}

func (a *rowsAnswer) matches(got Rows, allowMeasure bool) bool {
	length := got.Len()
	if len(a.want) == 0 {
		return length == 0
	}
	if length < len(a.want) || a.keepRepeats && length > len(a.want) {
		return false
	}
	spare := got.Width() - len(a.want[0])
	if spare != 0 && (spare != 1 || !allowMeasure || !a.takesMeasure) {
		return false
	}
	search := columnSearch{answer: a, got: got, first: make([]cell, got.Width()), budget: maxColumnOrders}
	for col := range search.first {
		search.first[col] = newCell(got.Cell(0, col))
	}
	return search.extend(make([]int, 0, len(a.want[0])))
}

// columnSearch looks for the result's columns that stand for the answer's. The
// first row alone rules out nearly every choice.
type columnSearch struct {
	answer *rowsAnswer
	got    Rows
	first  []cell
	budget int // orders left to consider, those ruled out included
}

func (s *columnSearch) extend(columns []int) bool {
	next, width := len(columns), len(s.answer.want[0])
	if next == width {
		s.budget--
		return s.answer.matchesColumns(s.got, columns) && restIsNumeric(s.got, columns)
	}
	for col, first := range s.first {
		if s.budget <= 0 {
			break
		}
		if slices.Contains(columns, col) {
			continue
		}
		if !slices.ContainsFunc(s.answer.want, func(row []wantedCell) bool { return row[next].matches(first) }) {
			s.budget -= countOrders(len(s.first)-next-1, width-next-1)
		} else if s.extend(append(columns, col)) {
			return true
		}
	}
	return false
}

// countOrders returns the ways to pick k of n columns, up to maxColumnOrders.
func countOrders(n, k int) int {
	orders := 1
	for i := range k {
		orders = min(orders*(n-i), maxColumnOrders)
	}
	return orders
}

func (a *rowsAnswer) matchesColumns(got Rows, columns []int) bool {
	var rows [][]cell
	seen := rowSet{}
	spelled := make([]string, len(columns))
	for r := range got.Len() {
		for i, col := range columns {
			spelled[i] = got.Cell(r, col)
		}
		if !a.keepRepeats && !seen.add(spelled) {
			continue
		}
		row := make([]cell, len(columns))
		for i, s := range spelled {
			row[i] = newCell(s)
		}
		if !a.canHold(len(rows), row) {
			return false
		}
		rows = append(rows, row)
	}
	return len(rows) == len(a.want) && (slices.EqualFunc(a.want, rows, rowMatches) || a.pairsOff(rows))
}

// canHold reports whether a right result can have this row at this position.
func (a *rowsAnswer) canHold(position int, row []cell) bool {
	if position >= len(a.want) {
		return false
	}
	return rowMatches(a.want[position], row) ||
		!a.ordered && slices.ContainsFunc(a.want, func(want []wantedCell) bool { return rowMatches(want, row) })
}

// pairsOff gives each wanted row the first unused row that matches it.
func (a *rowsAnswer) pairsOff(rows [][]cell) bool {
	for _, want := range a.want {
		i := slices.IndexFunc(rows, func(row []cell) bool { return rowMatches(want, row) })
		if i < 0 {
			return false
		}
		rows = slices.Delete(rows, i, i+1)
	}
	return true
}

// restIsNumeric reports whether the cells outside columns are numbers or empty.
func restIsNumeric(got Rows, columns []int) bool {
	for col := range got.Width() {
		if slices.Contains(columns, col) {
			continue
		}
		for row := range got.Len() {
			if s := got.Cell(row, col); s != "" && math.IsNaN(parseAmount(s)) {
				return false
			}
		}
	}
	return true
}

type rowSet map[string]bool

// add reports whether the row is new to the set.
func (set rowSet) add(row []string) bool {
	key := row[0]
	if len(row) > 1 {
		var joined []byte
		for _, s := range row {
			joined = append(append(strconv.AppendInt(joined, int64(len(s)), 10), ':'), s...)
		}
		key = string(joined)
	}
	if set[key] {
		return false
	}
	set[key] = true
	return true
}
