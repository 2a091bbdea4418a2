package decide

import (
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// uses is what a program is made of.
type uses struct {
	operators []*logic.Operator
	// columns are all that it reads, and measured those among them whose numbers it reduces or ranks by.
	columns, measured, summed []*link.Column
	values                    []string
}

func usesOf(program *logic.Expr, columns []link.Column) (u uses) {
	column := func(e *logic.Expr) *link.Column {
		return &columns[slices.IndexFunc(columns, func(c link.Column) bool { return c.Name == e.Text() })]
	}
	walk(program, func(e *logic.Expr) {
		u.operators = append(u.operators, e.Op)
		if e.Op == logic.ColumnRef {
			u.columns = append(u.columns, column(e))
		}
		if e.Op == logic.Is && e.Args[1].Text() != "" {
			u.values = append(u.values, e.Args[1].Text())
		}
		for _, arg := range e.Args {
			if arg.Op != logic.ColumnRef || !column(arg).Kind.Numeric() || column(arg).Kind == table.Year {
				continue
			}
			if e.Type() == logic.Measure && e.Op != logic.CountDistinct || e.Op == logic.Top || e.Op == logic.Bottom {
				u.measured = append(u.measured, column(arg))
			}
			if e.Op == logic.Sum {
				u.summed = append(u.summed, column(arg))
			}
		}
	})
	return u
}

func (u uses) any(operators ...*logic.Operator) bool {
	return slices.ContainsFunc(u.operators, func(op *logic.Operator) bool { return slices.Contains(operators, op) })
}

func named(column *link.Column, words string) bool {
	return slices.ContainsFunc(column.Words, func(t text.Token) bool { return oneOf(t.Text, words) })
}

func dated(column *link.Column) bool { return column.Kind == table.Date || column.Kind == table.Year }
