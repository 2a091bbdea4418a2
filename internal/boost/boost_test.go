package boost

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestLearnsTheChanceOfEachRegion(t *testing.T) {
	chance := func(x, y float32) float64 {
		if (x > 0) != (y > 0) {
			return .9
		}
		return .3
	}
	random := rand.New(rand.NewPCG(3, 4))
	cases := make([]Case, 4000)
	for i := range cases {
		x, y := float32(random.IntN(2)), float32(random.IntN(2))
		cases[i] = Case{Inputs: []float32{x, float32(random.IntN(3)), y}, Yes: random.Float64() < chance(x, y)}
	}
	forest := Fit(cases, 150)
	for _, at := range [][]float32{{0, 1, 0}, {0, 1, 1}, {1, 1, 0}, {1, 1, 1}} {
		if got, want := Chance(forest.LogOdds(at)), chance(at[0], at[2]); math.Abs(got-want) > .06 {
			t.Errorf("at %v: got %.2f, want %.2f", at, got, want)
		}
	}
}
