package table

import (
	"math"
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// census counts a column's rows by how their cells read. Blanks, words for a missing
// value and total labels have no say in the column's kind.
type census struct {
	rows, values int
	shapes       [text.CellMixed + 1]int
	units        map[string]int

	years, modernYears     int
	percent, money, clocks int
	bracketed              int
	narrowest, widest      int // of the cells' text
}

// analyse decides the column's kind and fills in its views.
func (c *Column) analyse() {
	style := c.style
	if c.forcedKind == Date || !c.forced && c.holdsDates(style) {
		c.readDates(style)
		return
	}
	hints := readHeader(c.Name)
	n, shapes := c.readNumbers(style, hints)
	switch {
	case !c.forced:
		c.Kind = n.kind(hints)
	case c.forcedKind == Text:
		c.Kind = n.textKind()
	default:
		c.Kind = c.forcedKind
		if c.numbers == nil && c.Size() > 0 {
			setView(&c.numbers, c.Size(), math.NaN(), 0, math.NaN())
		}
	}
	if !c.Kind.Numeric() {
		c.plain, c.units = true, unitTally{}
		return
	}
	c.percent, c.money = n.percent*2 > n.rows, n.money*2 > n.rows
	c.clock = c.Kind == Duration && (style.Clock || n.clocks*2 > n.rows)
	c.blankMissing()
	c.units.settle(n.rows)
	c.plain = c.Kind == Number || c.Kind == Year
	// "(3)" is a loss among other amounts, but a seed or a remark when every cell has brackets.
	unsigned := c.Kind == Year || n.bracketed == n.rows && c.decimals == 0 && !c.money && !hints.amount
	for code := range c.size() {
		if c.Blank(code) {
			continue
		}
		if unsigned && n.bracketed > 0 {
			c.numbers[code] = math.Abs(c.numbers[code])
		}
		if c.Kind == Year {
			c.readYear(code, style)
		}
		c.refine(code, shapes[code], hints)
	}
}

// maxExact is where whole numbers outgrow the digits that a float64 always holds.
const maxExact = 1e15

// refine revises a cell's reading now that the column's kind is known.
func (c *Column) refine(code uint32, shape text.CellShape, hints headerHints) {
	switch {
	case shape == text.CellCode && math.Abs(c.numbers[code]) >= maxExact: // its neighbours have the same number
	case (c.Kind == Number || c.Kind == Year) && (shape == text.CellQuantity || shape == text.CellCode):
		setView(&c.exact, c.Size(), false, code, true)
		if shape == text.CellQuantity {
			return
		}
	case c.Kind == Duration && shape == text.CellHeight: // 5' 10" in a race
		c.numbers[code], c.seconds[code] = math.Floor(c.numbers[code])*60+c.seconds[code], math.NaN()
	case hints.height && shape == text.CellPair && c.numbers[code] < 9 && c.seconds[code] < 12: // "6-2"
		c.numbers[code] += c.seconds[code] / 12
	}
	c.plain = false
}

func (c *Column) readNumbers(style text.CellStyle, hints headerHints) (census, []text.CellShape) {
	n := census{narrowest: math.MaxInt}
	shapes := make([]text.CellShape, c.Size())
	for code := range c.size() {
		if c.Blank(code) {
			continue
		}
		spelled := c.Text(code)
		if value, decimals, ok := text.PlainAmount(spelled); ok && (decimals == 0 || !style.DecimalComma) {
			setView(&c.numbers, c.Size(), math.NaN(), code, value)
			shapes[code], c.decimals = text.CellQuantity, max(c.decimals, decimals)
			n.addShape(text.CellQuantity, len(spelled), c.Count(code))
			continue
		}
		cell := text.ReadCellNumber(spelled, style)
		if hints.par && spelled == "E" { // even par in golf
			cell.Value, cell.Shape = 0, text.CellMixed
		}
		shapes[code] = cell.Shape
		if !math.IsNaN(cell.Value) {
			setView(&c.numbers, c.Size(), math.NaN(), code, cell.Value)
			c.decimals = max(c.decimals, cell.Decimals)
		} else {
			cell.Shape, shapes[code] = text.CellWords, text.CellWords
		}
		if !math.IsNaN(cell.Second) {
			setView(&c.seconds, c.Size(), math.NaN(), code, cell.Second)
		}
		if cell.Unit != "" || cell.Currency != "" || cell.Percent {
			c.units.add(c, code, &cell)
		}
		if isInexact(spelled, &cell) {
			setView(&c.inexact, c.Size(), false, code, true)
		}
		if cell.Shape == text.CellQuantity || !abstains(spelled) {
			n.add(&cell, len(spelled), c.Count(code))
		}
	}
	return n, shapes
}

func abstains(cell string) bool { return text.MissingCell(cell) || readLabel(cell) >= closingLabel }

// blankMissing turns "unknown" and "TBD" into blanks, once the column is known not to be text.
func (c *Column) blankMissing() {
	for code := range c.size() {
		if math.IsNaN(c.Number(code)) && text.MissingCell(c.Text(code)) {
			setView(&c.blanks, c.Size(), false, code, true)
		}
	}
}

// maxUnits bounds the tally; a column with more units than this has no single one.
const maxUnits = 8

func (n *census) addShape(shape text.CellShape, width, rows int) {
	n.rows += rows
	n.values++
	n.shapes[shape] += rows
	n.narrowest, n.widest = min(n.narrowest, width), max(n.widest, width)
}

func (n *census) add(cell *text.CellNumber, width, rows int) {
	n.addShape(cell.Shape, width, rows)
	n.years += rows * count(cell.Year)
	n.modernYears += rows * count(cell.Year && math.Abs(cell.Value) >= 1700 && cell.Value <= 2060)
	n.percent += rows * count(cell.Percent)
	n.money += rows * count(cell.Money)
	n.clocks += rows * count(cell.Clock)
	n.bracketed += rows * count(cell.Bracketed)
	if cell.Unit != "" && cell.Shape == text.CellQuantity && len(n.units) < maxUnits {
		if n.units == nil {
			n.units = map[string]int{}
		}
		n.units[strings.TrimSuffix(cell.Unit, "s")] += rows
	}
}

func (n *census) kind(hints headerHints) Kind {
	most := func(rows int) bool { return rows*2 > n.rows }
	quantities, codes, durations := n.shapes[text.CellQuantity], n.shapes[text.CellCode], n.shapes[text.CellDuration]
	numbered := n.rows - n.shapes[text.CellWords] - n.shapes[text.CellLabel]
	if n.widest <= 2 && !hints.code { // "01" to "12" count tracks or months
		quantities, codes = quantities+codes, 0
	}
	switch {
	case hints.contact && !most(quantities):
		return n.textKind()
	case codes > 0 && most(quantities+codes) && (codes*20 >= n.rows || n.narrowest == n.widest || hints.code):
		return n.textKind()
	case n.holdsYears(hints):
		return Year
	case most(durations), durations*4 > n.rows && most(durations+quantities): // "59.8" among "1:00.2"
		return Duration
	case most(n.shapes[text.CellPair] + n.shapes[text.CellSeason]):
		return Pair
	case most(quantities) && n.hasOneUnit():
		return Number
	case most(numbered):
		return Mixed
	}
	return n.textKind()
}

func (n *census) textKind() Kind {
	if n.rows > 0 && n.values*2 <= n.rows {
		return Category
	}
	return Text
}

// holdsYears asks for more evidence the less the name suggests years: ids and prices also run from 1000 to 2100.
func (n *census) holdsYears(hints headerHints) bool {
	switch {
	case hints.year || hints.date || n.shapes[text.CellSeason]*4 > n.rows:
		return n.years*2 > n.rows
	case hints.amount:
		return false
	}
	otherNumbers := n.shapes[text.CellQuantity] - n.years
	return n.modernYears*3 > n.rows*2 && otherNumbers*10 <= n.rows
}

// hasOneUnit tolerates a few stray suffixes, which are mostly footnotes.
func (n *census) hasOneUnit() bool {
	all, commonest := 0, 0
	for _, rows := range n.units {
		all, commonest = all+rows, max(commonest, rows)
	}
	return len(n.units) < maxUnits && (all-commonest)*10 <= n.rows
}
