package logic

import (
	"math"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// matchingOrTotals falls back on the total rows whose label passes the test.
// It never mixes them with body rows: "North" and "North total" would add up twice.
func (r *Runner) matchingOrTotals(f *field, test func(code uint32) bool) *set {
	wanted := byCode(f, false, test)
	s := r.withCodes(f, wanted)
	if len(s.items) == 0 && f.column != nil {
		s.items = filter(r.table.Totals(), func(row int32) bool { return wanted[f.codes[row]] && r.isLabel(f.column, row) })
	}
	return s
}

// isLabel reports whether a total row's cell in c says "total" or, if none does, is its first words.
func (r *Runner) isLabel(c *table.Column, row int32) bool {
	saysTotal := func(c *table.Column) bool { return strings.Contains(text.Fold(c.Text(c.Codes[row])), "total") }
	if slices.ContainsFunc(r.table.Columns, saysTotal) {
		return saysTotal(c)
	}
	first := slices.IndexFunc(r.table.Columns, func(c *table.Column) bool {
		return !c.Blank(c.Codes[row]) && math.IsNaN(c.Number(c.Codes[row]))
	})
	return first >= 0 && r.table.Columns[first] == c
}
