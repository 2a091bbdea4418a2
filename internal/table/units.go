package table

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/tabask/tabask/internal/text"
)

// Unit is a currency or a unit of measure. The zero value is none.
type Unit struct {
	Name  string
	Money bool
}

// unitTally numbers the units that a column's cells are written in.
type unitTally struct {
	ids   []uint8 // by code: the place in found, from 1
	found []foundUnit
	// spelled and last are the latest cell's unit, which the next is likely to share.
	spelled string
	last    uint8
}

type foundUnit struct {
	Unit
	rows  int
	known bool
}

func (u *unitTally) add(c *Column, code uint32, cell *text.CellNumber) {
	spelled := cell.Unit
	if cell.Currency != "" {
		spelled = cell.Currency
	} else if cell.Percent {
		spelled = "%"
	}
	if spelled != u.spelled {
		var unit foundUnit
		if unit.Money = cell.Currency != ""; unit.Money {
			unit.Name, unit.known = text.CellCurrency(spelled)
		} else {
			unit.Name, unit.known = text.CellUnit(spelled)
		}
		at := slices.IndexFunc(u.found, func(f foundUnit) bool { return f.Unit == unit.Unit })
		if at < 0 {
			if at = len(u.found); at == math.MaxUint8 {
				return
			}
			u.found = append(u.found, unit)
		}
		u.spelled, u.last = spelled, uint8(at+1)
	}
	u.found[u.last-1].rows += c.Count(code)
	setView(&u.ids, c.Size(), 0, code, u.last)
}

// settle forgets suffixes that are more likely footnotes or remarks than units: "12a", "3 est".
func (u *unitTally) settle(rows int) {
	suffixed := 0
	for _, f := range u.found {
		suffixed += f.rows
	}
	for i, f := range u.found {
		short := len(f.Name) < 2 && !f.Money && f.Name != "%"
		if !f.known && len(f.Name) < 3 || (short || !f.known) && suffixed*2 <= rows {
			u.found[i].Unit = Unit{}
		}
	}
}

// Units lists the currencies and units that the column's cells are written in.
func (c *Column) Units() []Unit {
	var units []Unit
	for _, f := range c.units.found {
		if f.Name != "" {
			units = append(units, f.Unit)
		}
	}
	return units
}

// Currencies lists those of the column's amounts, as its cells, a Currency column or its name give them.
func (c *Column) Currencies() []string {
	var names []string
	for _, unit := range c.UnitsIn(c.table.body, maxNamedUnits) {
		if unit.Money {
			names = append(names, unit.Name)
		}
	}
	if names == nil && c.Kind.Numeric() {
		return text.CellCurrenciesIn(c.Name)
	}
	return names
}

// UnitColumn is the column that names each row's currency or unit for this one, or nil.
func (c *Column) UnitColumn() *Column { return c.unitColumn }

// UnitsIn lists the different units of the column's numbers in some rows, up to a limit.
func (c *Column) UnitsIn(rows []int32, limit int) []Unit {
	by, unitOf := c, func(code uint32) Unit {
		if id := c.units.ids[code]; id != 0 {
			return c.units.found[id-1].Unit
		}
		return Unit{}
	}
	switch {
	case c.unitColumn != nil:
		by, unitOf = c.unitColumn, c.unitColumn.namedUnit
	case c.units.ids == nil:
		return nil
	case len(c.units.found) == 1:
		return c.Units()
	}
	var units []Unit
	for _, row := range rows {
		if math.IsNaN(c.Number(c.Codes[row])) {
			continue
		}
		if unit := unitOf(by.Codes[row]); unit.Name != "" && !slices.Contains(units, unit) {
			if units = append(units, unit); len(units) == limit {
				break
			}
		}
	}
	return units
}

// namedUnit is the unit that a cell of a Currency or Unit column names.
func (c *Column) namedUnit(code uint32) Unit { return c.units.found[code].Unit }

// maxNamedUnits is more than there are currencies.
const maxNamedUnits = 500

// findUnitColumns ties each Currency or Unit column to the amounts that it speaks of.
func (t *Table) findUnitColumns() {
	for i, c := range t.Columns {
		money, ok := c.readNamedUnits()
		if !ok {
			continue
		}
		var named, beside []*Column
		for j, amounts := range t.Columns {
			if amounts.Kind != Number || amounts.Units() != nil || namesUnit(amounts.Name) {
				continue
			}
			hints := readHeader(amounts.Name)
			measured := slices.ContainsFunc(nameWords(amounts.Name), func(w string) bool { return measuredWords[w] })
			switch {
			case money && hints.money && !hints.counted, !money && measured:
				named = append(named, amounts)
			case hints.code || money && (hints.counted || measured) || !money && hasWord(amounts.Name, "price", "cost"):
			case j == i-1 || j == i+1:
				beside = append(beside, amounts)
			}
		}
		if named == nil {
			named = beside
		}
		for _, amounts := range named {
			// Of several such columns, as in "Price, Currency, Fee, Fee currency", the nearest holds.
			at := t.index[amounts.Name]
			if old := amounts.unitColumn; old == nil || abs(at-i) <= abs(at-t.index[old.Name]) {
				amounts.unitColumn = c
			}
		}
	}
}

var measuredWords = wordSet("quantity qty weight mass volume length distance size dose stock reading result measurement")

func abs(n int) int { return max(n, -n) }

func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(nameWords(name), func(word string) bool { return slices.Contains(words, word) })
}

// namesUnit reports whether a column's name gives its unit, as "Amount USD" and "Weight (kg)" do.
func namesUnit(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool { return r == '%' || unicode.Is(unicode.Sc, r) }) ||
		slices.ContainsFunc(nameWords(name), func(word string) bool {
			_, currency := text.CellCurrency(word)
			_, unit := text.CellUnit(word)
			return currency || unit && word != "in" && len(word) > 1 || word == "rate" || word == "pct"
		})
}

// readNamedUnits reports whether the column's cells name currencies or units, and if so records them.
// A column called Unit may as well hold flats or regiments, so its cells have a say.
func (c *Column) readNamedUnits() (money, ok bool) {
	if c.Kind != Text && c.Kind != Category || c.Size() > maxNamedUnits {
		return false, false
	}
	var rows, currencies, units int
	for code := range c.size() {
		if !c.Blank(code) {
			_, currency := text.CellCurrency(c.Text(code))
			_, unit := text.CellUnit(c.Text(code))
			rows, currencies, units = rows+c.Count(code), currencies+c.Count(code)*count(currency), units+c.Count(code)*count(unit)
		}
	}
	money = hasWord(c.Name, "currency", "ccy", "curr") || currencies*10 > rows*9
	if !money && (!hasWord(c.Name, "unit", "uom", "measure") || (units+currencies)*3 < rows) {
		return false, false
	}
	c.units.found = make([]foundUnit, c.Size())
	for code := range c.size() {
		if c.Blank(code) {
			continue
		}
		name, known := text.CellCurrency(c.Text(code))
		if !money && !known {
			name, _ = text.CellUnit(c.Text(code))
		}
		c.units.found[code].Unit = Unit{name, money || known}
	}
	return money, true
}

// IsAmount reports whether the column's numbers are worth adding up, unlike ids and ranks.
func (c *Column) IsAmount() bool {
	return c.Kind == Number && !readHeader(c.Name).code && !hasWord(c.Name, "no", "rank", "position", "index", "column")
}

// IsSumOfMoney reports whether the column's cells or its name suggest money, other than a price.
func (c *Column) IsSumOfMoney() bool {
	return (c.money || readHeader(c.Name).money) && !hasWord(c.Name, "price")
}
