package tabask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tabask/tabask/internal/database"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// maxOtherLines is the longest result that is fetched for a reading other than the best.
const maxOtherLines = 1000

// databaseStore leaves the rows to an engine.
type databaseStore struct{ *database.Table }

func (s databaseStore) amend(d *Description) {
	d.Rows, d.Guesses = s.Len(), []Guess{}
	for i, c := range s.Catalog().Columns() {
		d.Columns[i].Kind, d.Columns[i].Distinct, d.Columns[i].Blanks = Kind(c.Kind.String()), c.Distinct, c.Blanks
	}
}

func (s databaseStore) visit(ctx context.Context) (visit, error) {
	v, err := s.Visit(ctx)
	if err != nil {
		return nil, err
	}
	return &databaseVisit{Visit: v, sample: s.Sample()}, nil
}

type databaseVisit struct {
	*database.Visit
	sample *table.Table
	err    error
}

func (v *databaseVisit) Err() error { return cmp.Or(v.Visit.Err(), v.err) }

func (v *databaseVisit) review(q *link.Question, thorough bool) (again bool) {
	if v.Err() == nil {
		again, v.err = v.Review(q, thorough)
	}
	return again
}

func (v *databaseVisit) obstacle(reading parser.Candidate, best bool) string {
	switch err := v.Obstacle(reading.Program); {
	case err != nil:
		return err.Error()
	case !best && reading.Result.Len() > maxOtherLines:
		return logic.ErrTooLong.Error()
	case best && reading.Result.Len() > maxOtherLines:
		if _, err := v.Complete(reading.Program); errors.Is(err, logic.ErrTooLong) {
			return err.Error()
		}
	}
	return ""
}

func (v *databaseVisit) whole(reading parser.Candidate) parser.Candidate {
	result, err := v.Complete(reading.Program)
	if v.err = cmp.Or(v.err, err); err == nil {
		reading.Result = result
	}
	return reading
}

// objection learns from the sample which amounts meet, and from the server in what units.
func (v *databaseVisit) objection(q *link.Question, reading parser.Candidate) string {
	if slices.ContainsFunc(v.sample.Columns, func(c *table.Column) bool { return c.UnitColumn() != nil }) {
		for _, a := range logic.NewRunner(v.sample).Run(reading.Program).Amounts() {
			if clash := v.clash(reading.Program, a); clash != "" {
				return clash
			}
		}
	}
	return (&checker{table: v.sample, question: q}).foreignCurrency(reading.Program)
}

func (v *databaseVisit) clash(program *logic.Expr, a logic.Amounts) string {
	var units []table.Unit
	for _, column := range a.Columns {
		by := column.UnitColumn()
		if by == nil {
			continue
		}
		names, err := v.UnitsMet(program, column.Name, by.Name)
		if err != nil { // if it is the server's, Err has it
			return fmt.Sprintf("can't check that the amounts in %s have one %s: %v", column.Name, by.Name, err)
		}
		for _, name := range names {
			if unit := unitNamed(name); !slices.Contains(units, unit) && (unit.Money || !a.Factor) {
				units = append(units, unit)
			}
		}
	}
	if len(units) < 2 {
		return ""
	}
	return describeClash(a, units[:min(len(units), maxNamedUnits)])
}

func unitNamed(cell string) table.Unit {
	name, money := text.CellCurrency(cell)
	if !money {
		name, _ = text.CellUnit(cell)
	}
	return table.Unit{Name: name, Money: money}
}

func (v *databaseVisit) notes(q *link.Question, reading parser.Candidate) []string {
	if objection := v.objection(q, reading); objection != "" {
		return []string{objection}
	}
	return nil
}

// wideBeam is narrow enough for a server to run all that it finds.
func (*databaseVisit) wideBeam() parser.Beam { return parser.Beam{Programs: 150, Scale: 2, Margin: 25} }
