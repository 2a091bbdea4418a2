package logic

import (
	"fmt"
	"math"
)

// Arithmetic on each row. Apart is the absolute difference.
var (
	Plus  = addition.onFields("plus", "%s plus %s")
	Minus = subtraction.onFields("minus", "%s minus %s")
	Times = multiplication.onFields("times", "%s times %s")
	Over  = division.onFields("over", "%s divided by %s")
	Apart = distance.onFields("apart", "difference between %s and %s")
	// Distance is how far each row's number is from one number.
	Distance = distance.onFieldAndScalar("distance", "distance of %s from %s")
)

// Arithmetic on scalars. Gap is the absolute difference, and Growth is the
// change from the first to the second as a percentage of the first's size.
var (
	Add      = addition.onScalars("add", "%s plus %s")
	Subtract = subtraction.onScalars("subtract", "%s minus %s")
	Gap      = distance.onScalars("gap", "the difference between %s and %s")
	Divide   = division.onScalars("divide", "%s divided by %s")
	Percent  = percentage.onScalars("percent", "%s as a percentage of %s")
	Growth   = change.onScalars("growth", "the percentage change from %s to %s")
)

// arithmetic is an operation on two numbers, shared by fields, scalars and measures.
type arithmetic struct {
	apply     func(a, b float64) float64
	precision func(a, b precision) precision
	sql       func(w *writer, a, b term) string
}

var (
	addition       = arithmetic{add, sumPrecision, summing("%s + %s")}
	subtraction    = arithmetic{subtract, sumPrecision, summing("%s - %s")}
	multiplication = arithmetic{func(a, b float64) float64 { return a * b }, productPrecision, infix("%s * %s")}
	distance       = arithmetic{
		func(a, b float64) float64 { return math.Abs(subtract(a, b)) }, sumPrecision, summing("ABS(%s - %s)"),
	}
	division = arithmetic{
		func(a, b float64) float64 { return a / b }, quotientPrecision,
		func(w *writer, a, b term) string { return "1.0 * " + a.operand() + " / " + w.divisor(b) },
	}
	percentage = arithmetic{
		func(a, b float64) float64 { return 100 * a / b }, quotientPrecision,
		func(w *writer, a, b term) string { return "100.0 * " + a.operand() + " / " + w.divisor(b) },
	}
	change = arithmetic{
		func(from, to float64) float64 { return 100 * subtract(to, from) / math.Abs(from) }, quotientPrecision,
		func(w *writer, from, to term) string {
			return fmt.Sprintf("100.0 * (%s) / ABS(%s)", summing("%s - %s")(w, to, from), w.divisor(from))
		},
	}
)

func add(a, b float64) float64 { return dropCancelled(a+b, math.Abs(a)) }

func subtract(a, b float64) float64 { return add(a, -b) }

func infix(format string) func(*writer, term, term) string {
	return func(_ *writer, a, b term) string { return fmt.Sprintf(format, a.operand(), b.operand()) }
}

// summing is infix for a sum or a difference, whose terms may cancel.
func summing(format string) func(*writer, term, term) string {
	return func(w *writer, a, b term) string {
		sql := infix(format)(w, a, b)
		if w.mayLeaveNoise(a) || w.mayLeaveNoise(b) {
			return w.withoutCancelled(sql, "ABS("+a.sql+") + ABS("+b.sql+")")
		}
		return sql
	}
}

// divisor makes a division by zero give NULL.
func (w *writer) divisor(t term) string {
	switch {
	case t.leaf != nil && t.leaf.number != 0:
		return t.operand()
	case t.places == noisy:
		return "CASE WHEN " + w.settled(t) + " <> 0 THEN " + t.sql + " END"
	}
	return "NULLIF(" + t.sql + ", 0)"
}

func (op arithmetic) of(a, b datum) datum {
	places := op.precision(a.precision(), b.precision())
	return computed(places.round(op.apply(a.number, b.number)), places)
}

func (op arithmetic) term(w *writer, a, b term) term {
	t := numberTerm(op.sql(w, w.widened(a), w.number(b)), op.precision(a.places, b.places))
	t.compound, t.wide, t.aggregates = true, true, a.aggregates || b.aggregates
	return rounded(t)
}

// declaration has what the field and the scalar form share.
func (op arithmetic) declaration(name, english string, result Type, param Param) Operator {
	return Operator{
		Name: name, Type: result, Params: []Param{param, param},
		english: func(_ *Expr, args []phrase) phrase {
			return phrase{text: fmt.Sprintf(english, args[0].operand(), args[1].operand()), compound: true}
		},
		sqlTerm: func(w *writer, e *Expr) term { return op.term(w, w.term(e.Args[0]), w.term(e.Args[1])) },
	}
}

func (op arithmetic) onFields(name, english string) *Operator {
	declaration := op.declaration(name, english, Field, FieldParam)
	declaration.field = func(r *Runner, e *Expr) *field {
		a, b := r.field(e.Args[0]), r.field(e.Args[1])
		left, right := a.numbers(), b.numbers()
		places := op.precision(a.precision(), b.precision())
		return r.perRow(places, func(row int32) float64 {
			return computed(places.round(op.apply(left[a.codes[row]], right[b.codes[row]])), places).number
		})
	}
	return declare(declaration)
}

func (op arithmetic) onFieldAndScalar(name, english string) *Operator {
	declaration := op.declaration(name, english, Field, FieldParam)
	declaration.Params[1] = ScalarParam
	declaration.field = func(r *Runner, e *Expr) *field {
		a, b := r.field(e.Args[0]), r.scalar(e.Args[1])
		numbers, places := a.numbers(), op.precision(a.precision(), b.precision())
		return r.perRow(places, func(row int32) float64 {
			return computed(places.round(op.apply(numbers[a.codes[row]], b.number)), places).number
		})
	}
	return declare(declaration)
}

func (op arithmetic) onScalars(name, english string) *Operator {
	declaration := op.declaration(name, english, Scalar, ScalarParam)
	declaration.scalar = func(r *Runner, e *Expr) datum { return op.of(r.scalar(e.Args[0]), r.scalar(e.Args[1])) }
	return declare(declaration)
}
