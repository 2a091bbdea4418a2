package unanimous

import (
	"math"
	"slices"
)

// A search is branch and bound for whole counts whose error is within a limit.
type search struct {
	root   program
	limit  int   // falls as better solutions are found
	enough int   // an error at which to stop looking
	nodes  int   // relaxations still allowed
	best   []int // nil until a solution is found
}

// branch searches p, which is the root with rows added, and returns a proved
// lower bound on the error of its whole solutions. A bound over s.limit means
// that nothing more is to be found there.
func (s *search) branch(p program, start []int) int {
	if s.nodes <= 0 || s.best != nil && s.limit < s.enough {
		return 0
	}
	s.nodes--
	relaxed := p.relax(start)
	bound := ceilingUpTo(relaxed.bound, s.limit+1)
	if bound > s.limit || relaxed.x == nil {
		return bound
	}
	whole := p.rounded(relaxed.x)
	if e := s.root.errorAt(whole); e <= s.limit {
		s.best, s.limit = whole, e-1
	}
	j := p.branchVariable(relaxed.x)
	if bound > s.limit || j < 0 || s.strays(p, relaxed.x) {
		return bound
	}
	variable, floor, weight := []factor{{j, 1}}, int(relaxed.x[j]), firmWeight*(s.limit+1)
	// Raising a count settles more of the others than lowering one does.
	above := s.branch(s.narrow(p, relaxed.rows, atLeast(variable, floor+1, weight)))
	below := s.branch(s.narrow(p, relaxed.rows, atMost(variable, floor, weight)))
	return max(bound, min(above, below))
}

// narrow adds a branch's row to p and to the rows to start from. It replaces a
// looser row on the same count, so that deep branches stay small.
func (s *search) narrow(p program, start []int, r penaltyRow) (program, []int) {
	for i := len(s.root.rows); i < len(p.rows); i++ {
		if old := p.rows[i]; old.factors[0] == r.factors[0] && (old.under == 0) == (r.under == 0) {
			p.rows = slices.Clone(p.rows)
			p.rows[i] = r
			return p, start
		}
	}
	return p.with(r), append(slices.Clip(start), len(p.rows))
}

// strays reports whether x pays to break a branch's row, as it can afford to when
// an atom repeats hundreds of times. Branching on would only repeat that row.
func (s *search) strays(p program, x []float64) bool {
	return slices.ContainsFunc(p.rows[len(s.root.rows):], func(r penaltyRow) bool { return r.missedBy(x) })
}

// branchVariable is the variable furthest from a whole number for the size of its
// range, or -1 if all are whole.
func (p program) branchVariable(x []float64) int {
	best, furthest := -1, 0.0
	for j, v := range x {
		gap := math.Abs(v - math.Round(v))
		if share := gap / float64(p.most[j]); gap > roundoff && share > furthest {
			best, furthest = j, share
		}
	}
	return best
}

// leastError returns the best whole solution found within limit, or nil, and a
// proved lower bound on the error of any. The bound is at most limit+1.
func (p program) leastError(limit, nodes int, start []int) (best []int, bound int) {
	s := search{root: p, limit: limit, nodes: nodes}
	bound = s.branch(p, start)
	return s.best, bound
}

// exceeds reports whether every whole solution is proved to have an error over limit.
func (p program) exceeds(limit, nodes int, start []int) bool {
	s := search{root: p, limit: limit, enough: limit, nodes: nodes}
	return s.branch(p, start) > limit
}
