package logic

import (
	"errors"
	"fmt"
	"math"

	"github.com/tabask/tabask/internal/table"
)

// MaxDepth is the deepest nesting that Parse and Check accept.
const MaxDepth = 40

var errTooDeep = fmt.Errorf("the program is nested more than %d deep", MaxDepth)

// Check reports why e is not a whole, well-typed program over t.
func Check(e *Expr, t *table.Table) error {
	if e == nil {
		return errors.New("there is no program")
	}
	if err := check(e, t, 1, false); err != nil {
		return err
	}
	if kind := e.Type(); kind != Scalar && kind != Truth && kind != List {
		return fmt.Errorf("%s is a %s, but a program must be a scalar, a truth or a list", e, kind)
	}
	return nil
}

func check(e *Expr, t *table.Table, depth int, grouped bool) error {
	switch {
	case depth > MaxDepth:
		return errTooDeep
	case e.leaf != nil:
		return checkLeaf(e, t)
	case e.Op == ColumnRef || e.Type() == Literal:
		return fmt.Errorf("%s cannot be called", e.Op.Name)
	case e.Op.groupsOnly && !grouped:
		return fmt.Errorf("%s can only measure groups", e.Op.Name)
	}
	if err := checkArity(e); err != nil {
		return err
	}
	if e.Type() != Measure {
		grouped = len(e.Args) > 0 && e.Args[0].Type() == Groups
	}
	for i, arg := range e.Args {
		if err := check(arg, t, depth+1, grouped); err != nil {
			return err
		}
		if param := e.Op.Param(i); !param.Accepts(arg) {
			return fmt.Errorf("argument %d of %s must be %s, not %s", i+1, e.Op.Name, param, arg)
		}
	}
	return nil
}

func checkLeaf(e *Expr, t *table.Table) error {
	switch e.Op {
	case ColumnRef:
		if _, ok := t.Index(e.Text()); !ok {
			return fmt.Errorf("the table has no column %q", e.Text())
		}
	case NumberLiteral:
		if math.IsNaN(e.Number()) || math.IsInf(e.Number(), 0) {
			return fmt.Errorf("%v is not a finite number", e.Number())
		}
	case DateLiteral:
		if d := e.Date(); d.IsZero() || d.Month > 12 || d.Day > 31 {
			return fmt.Errorf("%q is not a date", e.Text())
		}
	}
	return nil
}

func checkArity(e *Expr) error {
	want, got, bound := len(e.Op.Params), len(e.Args), ""
	if e.Op.Variadic {
		want, bound = want-1, "at least "
	}
	if got == want || e.Op.Variadic && got > want {
		return nil
	}
	return fmt.Errorf("%s takes %s%d %s, not %d", e.Op.Name, bound, want, plural("argument", want != 1), got)
}

// Accepts reports whether e may stand in this position.
func (p Param) Accepts(e *Expr) bool {
	kind := e.Type()
	switch p {
	case FieldParam:
		return kind == Field
	case ColumnParam:
		return e.Op == ColumnRef
	case RowsParam:
		return kind == Rows
	case MeasureParam:
		return kind == Measure
	case GroupsParam:
		return kind == Groups
	case TruthParam:
		return kind == Truth
	case ScalarParam:
		return kind == Scalar || kind == Literal
	case OperandParam:
		return kind == Scalar || kind == Literal || kind == Field
	case TextParam:
		return e.Op == TextLiteral
	case CountParam:
		return e.Number() >= 1 && e.Number() == math.Trunc(e.Number())
	}
	return false
}

func (p Param) String() string {
	return [...]string{
		"a field", "a column", "a set of rows", "a measure", "a set of groups", "a truth",
		"a scalar or a literal", "a scalar, a literal or a field", "a text", "a whole number from 1",
	}[p]
}
