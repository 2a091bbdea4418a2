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
	j := mostFractional(relaxed.x)
	if bound > s.limit || j < 0 {
		return bound
	}
	variable, floor, weight := []factor{{j, 1}}, int(relaxed.x[j]), firmWeight*(s.limit+1)
	start = append(slices.Clip(relaxed.rows), len(p.rows))
	// Raising a count settles more of the others than lowering one does.
	above := s.branch(p.with(atLeast(variable, floor+1, weight)), start)
	below := s.branch(p.with(atMost(variable, floor, weight)), start)
	return max(bound, min(above, below))
}

// mostFractional is the variable furthest from a whole number, or -1 if all are whole.
func mostFractional(x []float64) int {
	best, furthest := -1, roundoff
	for j, v := range x {
		if gap := math.Abs(v - math.Round(v)); gap > furthest {
			best, furthest = j, gap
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
