package logic

import (
	"math"
	"slices"

	"github.com/tabask/tabask/internal/table"
)

// Amounts are cells whose numbers a program adds up or holds against each other.
type Amounts struct {
	Columns []*table.Column
	// Batches finds their rows, which on a large table takes time. The numbers of different batches never meet.
	Batches func() [][]int32
	// Summed is true for a sum or a statistic such as a mean, and false for a comparison.
	Summed bool
	// Factor is true when each number is first multiplied by another, as a quantity by its price.
	Factor bool
}

// Amounts lists where the program that gave the result brings numbers together.
func (r *Result) Amounts() []Amounts {
	if r.fetched != nil {
		return nil
	}
	c := amountCollector{runner: r.runner}
	c.visit(r.expr, Call(All))
	return c.found
}

type amountCollector struct {
	runner *Runner
	found  []Amounts
}

// visit looks at e, of whose rows only those in scope have a bearing on the result.
func (c *amountCollector) visit(e, scope *Expr) {
	switch e.Op {
	case And: // "in euros and over 100" compares only euros
		c.visit(e.Args[0], Call(And, scope, e.Args[1]))
		c.visit(e.Args[1], Call(And, scope, e.Args[0]))
		return
	case Of:
		c.addMeasures(e.Args[:1], c.together(e.Args[1]))
	case Totals:
		c.addMeasures(e.Args[1:], c.together(e.Args[0]))
	case Summary:
		c.addMeasures(e.Args[1:], c.eachGroup(e.Args[0]))
	case HavingOver, HavingUnder, HavingAtLeast, HavingAtMost, HavingExactly,
		SortGroupsUp, SortGroupsDown, TopGroups, BottomGroups, NthTopGroup, NthBottomGroup:
		c.addMeasures(e.Args[1:2], pooled(c.eachGroup(e.Args[0])))
	case SortUp, SortDown, Top, Bottom, NthTop, NthBottom:
		c.addField(e.Args[1], Amounts{Batches: c.together(e.Args[0])})
	case Greater, Less, AtLeast, AtMost, Between:
		c.addField(e.Args[0], Amounts{Batches: c.together(scope)})
	case Add, Subtract, Gap, Divide, Percent, Growth, Exceeds, Reaches, Equals:
		a, b := e.Args[0], e.Args[1]
		if a.Op == Of && b.Op == Of && a.Args[0].hash == b.Args[0].hash && a.Args[0].Op != CountDistinct && len(a.Args[0].Args) == 1 {
			c.addField(a.Args[0].Args[0], Amounts{Batches: c.together(Call(Or, a.Args[1], b.Args[1]))})
		}
	}
	for _, arg := range e.Args {
		c.visit(arg, Call(All))
	}
}

func (c *amountCollector) together(rows *Expr) func() [][]int32 {
	return func() [][]int32 { return [][]int32{c.runner.rows(rows)} }
}

func (c *amountCollector) eachGroup(groups *Expr) func() [][]int32 {
	return func() [][]int32 {
		s := c.runner.set(groups)
		arranged := s.groups.labelling().arrange(s.groups.rows, s.groups.size())
		rows := make([][]int32, len(s.items))
		for i, group := range s.items {
			rows[i] = arranged.under(group)
		}
		return rows
	}
}

func pooled(batches func() [][]int32) func() [][]int32 {
	return func() [][]int32 { return [][]int32{slices.Concat(batches()...)} }
}

func (c *amountCollector) addMeasures(measures []*Expr, batches func() [][]int32) {
	for _, e := range measures {
		switch e.Op {
		case Sum, Average, Median, Deviation:
			c.addField(e.Args[0], Amounts{Batches: batches, Summed: true})
		case Min, Max, Spread:
			c.addField(e.Args[0], Amounts{Batches: batches})
		case Share, Per:
			c.addMeasures(e.Args, batches)
		case Portion:
			c.addMeasures(e.Args, pooled(batches))
		}
	}
}

func (c *amountCollector) addField(e *Expr, a Amounts) {
	if a.Columns = c.addends(e); a.Columns != nil {
		c.found = append(c.found, a)
	} else if e.Op == Times || e.Op == Over {
		a.Factor = true
		c.addField(e.Args[0], a)
		c.addField(e.Args[1], a)
	}
}

// addends lists the columns of a field that is a column, or a sum or difference of some.
func (c *amountCollector) addends(e *Expr) []*table.Column {
	switch e.Op {
	case ColumnRef:
		if column := c.runner.field(e).column; column != nil && column.Kind != table.Date {
			return []*table.Column{column}
		}
	case NumberOf:
		return c.addends(e.Args[0])
	case Plus, Minus, Apart:
		return slices.Concat(c.addends(e.Args[0]), c.addends(e.Args[1]))
	}
	return nil
}

// Equal reports whether two results have the same values in the same order.
func (r *Result) Equal(other *Result) bool {
	if r.length != other.length || r.width != other.width {
		return false
	}
	for row := range r.length {
		for col := range r.width {
			a, b := r.At(row, col), other.At(row, col)
			if a.Text != b.Text || a.Computed != b.Computed || a.Computed && math.Float64bits(a.Number) != math.Float64bits(b.Number) {
				return false
			}
		}
	}
	return true
}
