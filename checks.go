package tabask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/table"
)

// maxNamedUnits is how many of the units in a refusal are named.
const maxNamedUnits = 4

// checker finds what in the table stands against a reading, however well it fits the question.
type checker struct {
	table    *table.Table
	question *link.Question
}

// objection says why a reading's result can't be relied on, or is empty.
func (c *checker) objection(reading parser.Candidate) string {
	return c.objectionTo(reading, reading.Result.Amounts())
}

func (c *checker) objectionTo(reading parser.Candidate, amounts []logic.Amounts) string {
	for _, a := range amounts {
		if clash := clashingUnits(a); clash != "" {
			return clash
		}
		if flaw := flawInSum(a); flaw != "" {
			return flaw
		}
	}
	return cmp.Or(c.foreignCurrency(reading.Program), c.lostHeading(reading), c.ambiguity(reading))
}

// notes are a reading's objection, and the cells that its sums left out.
func (c *checker) notes(reading parser.Candidate) []string {
	amounts := reading.Result.Amounts()
	notes := []string{c.objectionTo(reading, amounts)}
	noted := map[*table.Column]bool{}
	for _, a := range slices.Backward(amounts) { // a ranking reads more rows than the sum that is shown for the best
		for _, column := range a.Columns {
			if a.Summed && !noted[column] && column.HasGaps() {
				noted[column] = true
				notes = append(notes, gapNotes(column.Name, column.GapsIn(a.Batches()...))...)
			}
		}
	}
	notes = append(notes, c.layoutNotes(reading.Program)...)
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

// flawInSum names a cell that would make a sum or a mean wrong, or is empty.
func flawInSum(a logic.Amounts) string {
	if !a.Summed {
		return ""
	}
	if column, cell := table.MergedTwice(a.Columns, a.Batches); column != nil {
		return fmt.Sprintf("%s in %s is merged over several cells, and may count once or once for each; unmerge it", quoteCell(cell), column.Name)
	}
	for _, column := range a.Columns {
		if t := column.InexactIn(a.Batches); t.Cells > 0 {
			return fmt.Sprintf("%s has %s with a rough or mistyped amount, such as %s", column.Name, countOf(t.Cells, "cell"), quoteCell(t.Example))
		}
	}
	return ""
}

func gapNotes(column string, gaps table.Gaps) []string {
	var notes []string
	if n := gaps.Blank.Cells; n > 0 {
		notes = append(notes, fmt.Sprintf("skipped %s in %s", countOf(n, "blank cell"), column))
	}
	if t := gaps.Unreadable; t.Cells > 0 {
		notes = append(notes, fmt.Sprintf("skipped %s in %s with no number, such as %s", countOf(t.Cells, "cell"), column, quoteCell(t.Example)))
	}
	if t := gaps.Partial; t.Cells > 0 {
		notes = append(notes, fmt.Sprintf("took only the first number of %s in %s, such as %s", countOf(t.Cells, "cell"), column, quoteCell(t.Example)))
	}
	return notes
}

// clashingUnits names the currencies or units that meet among some amounts, or is empty if they have one.
func clashingUnits(a logic.Amounts) string {
	if !slices.ContainsFunc(a.Columns, func(c *table.Column) bool { return c.UnitColumn() != nil || len(c.Units())*len(a.Columns) > 1 }) {
		return ""
	}
	for _, rows := range a.Batches() {
		var units []table.Unit
		for _, column := range a.Columns {
			for _, unit := range column.UnitsIn(rows, maxNamedUnits) {
				// Kilos times the price of a kilo add up with litres times the price of a litre.
				if !slices.Contains(units, unit) && (unit.Money || !a.Factor) {
					units = append(units, unit)
				}
			}
		}
		if len(units) > 1 {
			return describeClash(a, units)
		}
	}
	return ""
}

func describeClash(a logic.Amounts, units []table.Unit) string {
	things, verb := "currencies", "compared"
	if a.Summed {
		verb = "added"
	}
	var names, columns []string
	for _, unit := range units {
		if names = append(names, unit.Name); !unit.Money {
			things = "units"
		}
	}
	for _, column := range a.Columns {
		columns = append(columns, column.Name)
	}
	listed := strings.Join(names, ", ")
	if by := a.Columns[0].UnitColumn(); by != nil {
		listed = by.Name + " has " + listed
	}
	return fmt.Sprintf("the amounts in %s are in different %s (%s), so they can't be %s", strings.Join(columns, " and "), things, listed, verb)
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// quoteCell shows the start of a cell in a message.
func quoteCell(cell string) string { return fmt.Sprintf("%.40q", strings.TrimSpace(cell)) }
