package database

import (
	"slices"

	"github.com/tabask/tabask/internal/logic"
)

// UnitsMet lists the values that the column of units has in the rows whose amounts a program brings
// together. It may take in more rows than the program does, but never fewer.
func (v *Visit) UnitsMet(program *logic.Expr, amounts, units string) ([]string, error) {
	unit, reach := logic.Column(units), reach{logic.Column(amounts)}
	rows := reach.union(nil, program)
	if rows == nil {
		rows = logic.Call(logic.All)
	}
	if groups := program.Args; program.Op == logic.Summary && groups[0].Op == logic.Group && !reach.isIn(groups[0]) && !slices.ContainsFunc(groups[1:], isPortion) {
		mixed := logic.Call(logic.HavingOver, groups[0], logic.Call(logic.CountDistinct, unit), logic.Number(1))
		count, err := v.Complete(logic.Call(logic.CountGroups, mixed))
		if err != nil || count.Len() == 1 && count.At(0, 0).Number == 0 {
			return nil, err
		}
	}
	result, err := v.Complete(logic.Call(logic.Distinct, rows, unit))
	if err != nil {
		return nil, err
	}
	names := make([]string, result.Len())
	for i := range names {
		names[i] = result.At(i, 0).Text
	}
	slices.Sort(names)
	return names, nil
}

func isPortion(measure *logic.Expr) bool { return measure.Op == logic.Portion }

// reach finds the rows in which a program reads a column.
type reach struct{ column *logic.Expr }

func isSet(e *logic.Expr) bool { return e.Type() == logic.Rows || e.Type() == logic.Groups }

func (r reach) isIn(e *logic.Expr) bool {
	return e.Hash() == r.column.Hash() || slices.ContainsFunc(e.Args, r.isIn)
}

// union adds to rows, which may be nil, those that e reads.
func (r reach) union(rows, e *logic.Expr) *logic.Expr {
	if !r.isIn(e) {
		return rows
	}
	for _, arg := range e.Args {
		if isSet(arg) && !isSet(e) {
			if more := r.before(arg); rows == nil {
				rows = more
			} else {
				rows = logic.Call(logic.Or, rows, more)
			}
		}
		rows = r.union(rows, arg)
	}
	return rows
}

// before is the rows of a set before the column has picked among them.
func (r reach) before(set *logic.Expr) *logic.Expr {
	switch {
	case set.Type() == logic.Rows && !r.isIn(set):
		return set
	case set.Op == logic.And || set.Op == logic.Or:
		return logic.Call(set.Op, r.before(set.Args[0]), r.before(set.Args[1]))
	case len(set.Args) > 1 && isSet(set.Args[0]):
		return r.before(set.Args[0])
	}
	return logic.Call(logic.All)
}
