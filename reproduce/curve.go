package reproduce

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/tabask/tabask/unanimous"
)

// Curve is how one predictor fares as X grows. Precision is the share of its
// answers that are right, and Recall the share of all inputs that it gets right.
type Curve struct {
	Name                 string
	X, Precision, Recall []float64
}

const (
	// wholeEnough is how far from a whole number LeastSquares lets a count be.
	wholeEnough = 0.25
	// negligible is the share of the largest singular value that is only rounding.
	negligible = 1e-10
)

// LeastSquares is the baseline that trusts one mapping: the smallest of those with
// the least squared error. It answers when every count is close to a whole number.
func LeastSquares(train []unanimous.Example) func(source []string) ([]string, bool) {
	var sources, targets []string
	for _, e := range train {
		sources, targets = append(sources, e.Source...), append(targets, e.Target...)
	}
	slices.Sort(sources)
	slices.Sort(targets)
	sources, targets = slices.Compact(sources), slices.Compact(targets)
	if len(sources) == 0 || len(targets) == 0 {
		return func([]string) ([]string, bool) { return nil, len(train) > 0 }
	}
	s, t := mat.NewDense(len(train), len(sources), nil), mat.NewDense(len(train), len(targets), nil)
	for i, e := range train {
		countAtoms(s.RawRowView(i), sources, e.Source)
		countAtoms(t.RawRowView(i), targets, e.Target)
	}
	var svd mat.SVD
	if !svd.Factorize(s, mat.SVDThin) {
		return func([]string) ([]string, bool) { return nil, false }
	}
	var mapping mat.Dense
	svd.SolveTo(&mapping, t, svd.Rank(negligible))

	return func(source []string) ([]string, bool) {
		x := make([]float64, len(sources))
		countAtoms(x, sources, source)
		var y mat.VecDense
		y.MulVec(mapping.T(), mat.NewVecDense(len(x), x))
		var bag []string
		for j, atom := range targets {
			count := math.Round(y.AtVec(j))
			if count < 0 || math.Abs(y.AtVec(j)-count) > wholeEnough {
				return nil, false
			}
			bag = append(bag, slices.Repeat([]string{atom}, int(count))...)
		}
		return bag, true
	}
}

// countAtoms counts the atoms of bag that are in the sorted vocabulary.
func countAtoms(counts []float64, vocabulary, bag []string) {
	for _, atom := range bag {
		if i, ok := slices.BinarySearch(vocabulary, atom); ok {
			counts[i]++
		}
	}
}
