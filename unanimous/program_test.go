package unanimous

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestNoPricesGiveAFalseBound(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		p := program{cost: []int{random.IntN(3), random.IntN(3)}, most: []int{3, 3}}
		var prices []float64
		for range 3 {
			factors := []factor{{0, random.IntN(3)}, {1, random.IntN(3)}}
			p = p.with(penaltyRow{factors, random.IntN(6), random.IntN(3), random.IntN(3)})
			prices = append(prices, []float64{random.NormFloat64(), 1.0 / 3, math.NaN(), math.Inf(1), -1e300}[random.IntN(5)])
		}
		least := math.MaxInt
		everyMapping(2, 3, func(x []int) { least = min(least, p.errorAt(x)) })
		for _, bound := range []*big.Rat{p.lowerBound([]int{0, 1, 2}, prices), p.relax(nil).bound} {
			if bound.Cmp(big.NewRat(int64(least), 1)) > 0 {
				t.Fatalf("%+v at prices %v: bound %v, but the least error is %d", p, prices, bound, least)
			}
		}
	}
}

func TestAProgramTooLargeForTheSolverProvesNothing(t *testing.T) {
	p := program{cost: []int{0}, most: []int{1}}
	var rows []int
	for i := range maxSolverRows + 1 {
		p, rows = p.with(atLeast([]factor{{0, 1}}, 1, 1)), append(rows, i)
	}
	if p.relax(rows).x != nil || p.exceeds(0, DefaultNodeLimit, rows) {
		t.Error("a failure of the solver passed for a result")
	}
}
