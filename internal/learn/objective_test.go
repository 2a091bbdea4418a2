package learn

import (
	"math"
	"slices"
	"testing"
)

func TestSlopes(t *testing.T) {
	// The probabilities are .1, .2, .3 and .4, and the first two programs are consistent.
	odds := []float32{0, math.Ln2, float32(math.Log(3)), 2 * math.Ln2}
	consistent, both := []bool{true, true, false, false}, []float32{1, 1, 0, 0}
	for name, c := range map[string]struct {
		objective             Objective
		scores, rewards, want []float32
	}{
		"likelihood":              {Likelihood, odds, both, []float32{1./3 - .1, 2./3 - .2, -.3, -.4}},
		"likelihood, huge scores": {Likelihood, []float32{-900, -900, 900, 0}, both, []float32{.5, .5, -1, 0}},
		"meritocratic":            {Meritocratic, odds, both, []float32{.4, .3, -.3, -.4}},
		"weighted by similarity":  {SimilarityMeritocratic, odds, []float32{.9, .1, 0, 0}, []float32{.8, -.1, -.3, -.4}},
		"top":                     {Top, odds, both, []float32{0, 1, 0, -1}},
		"top, within the margin":  {Top, []float32{2.9, 0, 0, -1}, both, []float32{1, 0, -1, 0}},
		"top, at the margin":      {Top, []float32{3, 0, 0, -1}, both, []float32{0, 0, 0, 0}},
		"the best is eliminated":  {TopElimination, []float32{0, 9, 2, 1}, []float32{1, 0, 0, 0}, []float32{1, 0, -1, 0}},
	} {
		got := c.objective.slopes(c.scores, consistent, c.rewards)
		if !slices.EqualFunc(got, c.want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
			t.Errorf("%s: slopes %v, want %v", name, got, c.want)
		}
	}
}

func TestEqualConsistentProgramsHaveNoSlope(t *testing.T) {
	for _, objective := range Objectives() {
		if got := objective.slopes([]float32{2, 2}, []bool{true, true}, []float32{1, 1}); !slices.Equal(got, []float32{0, 0}) {
			t.Errorf("%s: slopes %v", objective, got)
		}
	}
}
