package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tabask/tabask/internal/text"
)

// Sizes that a scale can span without overflow.
const (
	smallestValue = 1e-300
	largestValue  = 1e300
)

// Origin is what is known of a column besides its text.
type Origin struct {
	// Computed values are in plain digits. Others are cells as a file spells them.
	Computed bool
	Order    Order
}

// Order is the way that a ranking's values run.
type Order int

// The orders. Unordered values may run any way.
const (
	Unordered Order = iota
	Rising
	Falling
)

// ReadMeasure fails unless the cells are blanks and at least two amounts of one unit, whose proportions are beyond doubt.
func ReadMeasure(name string, cells []string, origin Origin) (Measure, error) {
	read := readSpelled
	if origin.Computed {
		read = readComputed
	}
	m, ok := read(cells, origin)
	filled := 0
	for _, v := range m.Values {
		if !math.IsNaN(v) {
			filled++
			ok = ok && (v == 0 || smallestValue < math.Abs(v) && math.Abs(v) < largestValue)
		}
	}
	if !ok || filled < 2 {
		return Measure{}, fmt.Errorf("the values of %q are not amounts that can share a scale", name)
	}
	m.Name = name
	return m, nil
}

func readComputed(cells []string, _ Origin) (m Measure, ok bool) {
	for _, cell := range cells {
		v, err := strconv.ParseFloat(cell, 64)
		if cell == "" {
			v = math.NaN()
		} else if err != nil {
			return Measure{}, false
		}
		m.Values = append(m.Values, v)
	}
	return m, true
}

// readSpelled tries both decimal marks, since a few cells may not show which the table has.
func readSpelled(cells []string, origin Origin) (m Measure, ok bool) {
	var readings [][]float64
	for _, mark := range []byte{'.', ','} {
		if values, ok := readAmounts(cells, mark); ok && origin.Order.holds(values) {
			readings = append(readings, values)
		}
	}
	if len(readings) == 0 {
		return Measure{}, false
	}
	m = Measure{Values: readings[0], Labels: cells}
	var ratios []float64
	for i, v := range readings[len(readings)-1] {
		if v != 0 && !math.IsNaN(v) {
			ratios = append(ratios, v/m.Values[i])
		}
	}
	m.Relative = len(ratios) > 0 && ratios[0] != 1
	return m, !slices.ContainsFunc(ratios, func(ratio float64) bool { return math.Abs(ratio/ratios[0]-1) > 1e-9 })
}

func readAmounts(cells []string, decimalMark byte) (values []float64, ok bool) {
	var first *text.CellNumber
	onlyYears := true
	for _, cell := range cells {
		if text.BlankCell(cell) || text.MissingCell(cell) {
			values = append(values, math.NaN())
			continue
		}
		n := text.ReadCellNumber(cell, text.CellStyle{DecimalComma: decimalMark == ','})
		if first == nil {
			first = &n
		}
		if mark := text.ReadCellMarks(cell).Decimal; mark != 0 && mark != decimalMark ||
			n.Shape != text.CellQuantity || n.Hedged || n.Bracketed ||
			n.Unit != first.Unit || n.Currency != first.Currency || n.Percent != first.Percent {
			return nil, false
		}
		values, onlyYears = append(values, n.Value), onlyYears && n.Year
	}
	return values, !onlyYears
}

func (o Order) holds(values []float64) bool {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if o == Falling {
		slices.Reverse(values)
	}
	return o == Unordered || slices.IsSorted(values)
}
