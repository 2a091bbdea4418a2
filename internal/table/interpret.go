package table

import (
	"github.com/tabask/tabask/internal/parallel"
	"github.com/tabask/tabask/internal/text"
)

// guesses records what was assumed in reading a column.
type guesses struct {
	style                       text.CellStyle
	decimalGrounds, dateGrounds Grounds
	// doubt is what the file leaves open, and doubtful is a cell that shows it.
	doubt    Doubt
	doubtful uint32

	forced     bool
	forcedKind Kind

	units      unitTally
	unitColumn *Column // names each row's currency or unit

	merges   []int32 // by row: the merged cell that covers it, from 1; nil if there is none
	inexact  []bool  // by code: the cell's number is rough or looks mistyped; nil if none is
	inSerial bool    // the file has dates as a spreadsheet's serial numbers
}

// interpret reads the values of columns whose dictionaries are complete.
func (t *Table) interpret(settings Settings) {
	t.Settings = settings
	if settings.Layout != nil {
		t.markMerges()
		t.removeClutter()
	}
	surveys := make([]survey, len(t.Columns))
	parallel.For(len(t.Columns), func(i int) {
		t.Columns[i].spellSerialDates()
		surveys[i] = t.Columns[i].survey()
	})
	t.chooseStyles(surveys)
	parallel.For(len(t.Columns), func(i int) {
		t.Columns[i].analyse()
		t.Columns[i].findDoubt()
	})
	t.findUnitColumns()
	t.setAsideTotals()
}
