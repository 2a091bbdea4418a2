package logic

import "slices"

// RankedOnce is e, except that it does not group the rows of the best groups in the same way again, nor pick
// the best of those again. Neither changes a result, but each costs a database several scans.
func RankedOnce(e *Expr) *Expr {
	switch {
	case e.Op == Summary && !slices.ContainsFunc(e.Args, hasPortion) && isBestGroups(e.Args[0]):
		return Call(Summary, slices.Concat([]*Expr{RankedOnce(e.Args[0])}, e.Args[1:])...)
	case isBestGroups(e):
		if best := regrouped(e.Args[0]); best != nil && best.Op == e.Op && sameExprs(best.Args[1:], e.Args[1:]) && !hasPortion(e) {
			return best
		}
	case regrouped(e) != nil: // only its size is asked for
		return regrouped(e)
	}
	return e
}

// regrouped gives the best groups whose rows e groups by the same key, or nil.
func regrouped(e *Expr) *Expr {
	if e.Op != Group || e.Args[0].Op != Members {
		return nil
	}
	if best := e.Args[0].Args[0]; isBestGroups(best) && best.Args[0].Op == Group && sameExprs(best.Args[0].Args[1:], e.Args[1:]) {
		return best
	}
	return nil
}

func isBestGroups(e *Expr) bool { return e.Op == TopGroups || e.Op == BottomGroups }

// hasPortion finds the measure that depends on the other groups.
func hasPortion(e *Expr) bool { return e.Op == Portion || slices.ContainsFunc(e.Args, hasPortion) }

func sameExprs(a, b []*Expr) bool {
	return slices.EqualFunc(a, b, func(x, y *Expr) bool { return x.hash == y.hash })
}
