package unanimous

import (
	"math"
	"math/big"
	"slices"
)

// A program asks for counts x >= 0 with a small error: cost·x plus each row's
// penalty. Fitting, filtering and looking for a mapping that disagrees all take
// this one form, which always has a solution for the solver to start from.
type program struct {
	cost []int // for each variable
	most []int // no solution that matters has a larger count
	rows []penaltyRow
}

// A factor is a multiple of one variable.
type factor struct{ variable, times int }

// A penaltyRow wants its factors to sum to want, and charges for each unit
// under or over.
type penaltyRow struct {
	factors           []factor
	want, under, over int
}

// roundoff is the largest gap between two floats that is put down to rounding.
const roundoff = 1e-6

// firmWeight makes a row outweigh the others even where it is missed by a fraction.
const firmWeight = 1024

func atLeast(factors []factor, want, weight int) penaltyRow {
	return penaltyRow{factors: factors, want: want, under: weight}
}

func atMost(factors []factor, want, weight int) penaltyRow {
	return penaltyRow{factors: factors, want: want, over: weight}
}

func sumAt[N int | float64](factors []factor, x []N) N {
	var sum N
	for _, f := range factors {
		sum += N(f.times) * x[f.variable]
	}
	return sum
}

func penaltyAt[N int | float64](r penaltyRow, x []N) N {
	gap := N(r.want) - sumAt(r.factors, x)
	return max(gap*N(r.under), -gap*N(r.over))
}

// missedBy reports whether x is penalised for more than rounding.
func (r penaltyRow) missedBy(x []float64) bool {
	return penaltyAt(r, x) > roundoff*float64(max(r.under, r.over))
}

// with returns p with one more row, leaving p as it is.
func (p program) with(r penaltyRow) program {
	p.rows = append(slices.Clip(p.rows), r)
	return p
}

// errorAt is the exact error of whole counts.
func (p program) errorAt(x []int) int {
	total := 0
	for j, c := range p.cost {
		total += c * x[j]
	}
	for _, r := range p.rows {
		total += penaltyAt(r, x)
	}
	return total
}

// rounded is the nearest point to x with whole counts in range.
func (p program) rounded(x []float64) []int {
	whole := make([]int, len(x))
	for j, v := range x {
		if v > 0 {
			whole[j] = int(math.Round(min(v, float64(p.most[j]))))
		}
	}
	return whole
}

// lowerBound proves, in exact arithmetic, that no x between 0 and p.most has a
// smaller error than it returns. For any price y between -over and under, a
// row's penalty is at least y·(want - sum), so inaccurate prices can weaken the
// bound but never make it false. All that is believed of the solver passes here.
func (p program) lowerBound(rows []int, prices []float64) *big.Rat {
	const bits = 32 // prices are cut to whole multiples of 2^-bits
	reduced := make([]big.Int, len(p.cost))
	for j, c := range p.cost {
		reduced[j].Lsh(big.NewInt(int64(c)), bits)
	}
	var bound, price, product big.Int
	times := func(a *big.Int, b int) *big.Int { return product.Mul(a, big.NewInt(int64(b))) }
	for k, i := range rows {
		r := p.rows[i]
		y := min(max(prices[k], -float64(r.over)), float64(r.under))
		if math.IsNaN(y) {
			continue
		}
		big.NewFloat(math.Round(math.Ldexp(y, bits))).Int(&price)
		bound.Add(&bound, times(&price, r.want))
		for _, f := range r.factors {
			reduced[f.variable].Sub(&reduced[f.variable], times(&price, f.times))
		}
	}
	for j := range reduced {
		if reduced[j].Sign() < 0 {
			bound.Add(&bound, times(&reduced[j], p.most[j]))
		}
	}
	return new(big.Rat).SetFrac(&bound, big.NewInt(1<<bits))
}

// ceilingUpTo rounds a bound up to a whole number between 0 and most.
func ceilingUpTo(bound *big.Rat, most int) int {
	if bound.Sign() <= 0 {
		return 0
	}
	if bound.Cmp(big.NewRat(int64(most), 1)) >= 0 {
		return most
	}
	whole := int(new(big.Int).Quo(bound.Num(), bound.Denom()).Int64())
	if !bound.IsInt() {
		whole++
	}
	return whole
}
