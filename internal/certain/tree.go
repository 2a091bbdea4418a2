package certain

import (
	"iter"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/logic"
)

// walk yields each expression of a program after its parent, which is nil for the root.
func walk(program *logic.Expr) iter.Seq2[*logic.Expr, *logic.Expr] {
	return func(yield func(parent, e *logic.Expr) bool) {
		var visit func(parent, e *logic.Expr) bool
		visit = func(parent, e *logic.Expr) bool {
			return yield(parent, e) && !slices.ContainsFunc(e.Args, func(arg *logic.Expr) bool { return !visit(e, arg) })
		}
		visit(nil, program)
	}
}

func contains(program, sought *logic.Expr) bool {
	for _, e := range walk(program) {
		if e.Hash() == sought.Hash() {
			return true
		}
	}
	return false
}

// rewrite replaces each expression, arguments first, by what change makes of it.
func rewrite(e *logic.Expr, change func(*logic.Expr) *logic.Expr) *logic.Expr {
	if len(e.Args) == 0 {
		return change(e)
	}
	args := make([]*logic.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = rewrite(arg, change)
	}
	return change(logic.Call(e.Op, args...))
}

func symbol(e *logic.Expr) string {
	if len(e.Args) == 0 {
		return e.String()
	}
	return e.Op.Name + "()"
}

// same reports whether two programs differ at most in the order of their conditions.
func same(a, b *logic.Expr) bool { return canonical(a).Hash() == canonical(b).Hash() }

func canonical(program *logic.Expr) *logic.Expr {
	return rewrite(program, func(e *logic.Expr) *logic.Expr {
		if e.Op != logic.And && e.Op != logic.Or {
			return e
		}
		// "and" keeps the order of its first ranked argument, so those stay in their order.
		var plain, ranked []*logic.Expr
		for _, operand := range operands(e, e.Op) {
			if e.Op == logic.And && mayBeRanked(operand) {
				ranked = append(ranked, operand)
			} else {
				plain = append(plain, operand)
			}
		}
		slices.SortFunc(plain, func(a, b *logic.Expr) int { return strings.Compare(a.String(), b.String()) })
		all := slices.Concat(ranked, plain)
		joined := all[0]
		for _, operand := range all[1:] {
			joined = logic.Call(e.Op, joined, operand)
		}
		return joined
	})
}

func operands(e *logic.Expr, op *logic.Operator) (all []*logic.Expr) {
	if e.Op != op {
		return []*logic.Expr{e}
	}
	for _, arg := range e.Args {
		all = append(all, operands(arg, op)...)
	}
	return all
}

func mayBeRanked(rows *logic.Expr) bool {
	return rows.Op != logic.Or && rows.Op != logic.Not &&
		slices.ContainsFunc(rows.Args, func(arg *logic.Expr) bool { return arg.Type() == logic.Rows || arg.Type() == logic.Groups })
}
