package unanimous

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
)

// A solution describes all the mappings that fit: one that does, and every
// direction in which it may move. With it, an input is settled in a few additions,
// where a certificate can take seconds.
type solution struct {
	vectors []solutionVector
	byAtom  [][]solutionEntry // for each column, the vectors that are not zero there
}

// A solutionVector is a free direction, or else the counts of one target atom.
type solutionVector struct {
	free        bool
	target      string
	denominator int64
}

type solutionEntry struct {
	vector    int
	numerator int64
}

// lazySolution puts off solving until lifting has cost about as much.
type lazySolution struct {
	liftingSteps atomic.Int64
	once         sync.Once
	solution     *solution // nil if its numbers are too large
}

// Counts are nearly always tiny, so several target atoms are solved for at once,
// as the signed digits of one residue.
const (
	laneBits = 4
	lanes    = (primeBits - 2) / laneBits
)

func (s *System) solutionIfWorthwhile() *solution {
	cost := len(s.columns) - len(s.basis) + len(s.holders)/lanes
	if s.lazy.liftingSteps.Load() <= int64(cost) {
		return nil
	}
	s.lazy.once.Do(func() { s.lazy.solution = s.solve() })
	return s.lazy.solution
}

// solve guesses each vector modulo the prime, and checks it in whole numbers. The
// basis is independent, so one free direction for each column that is no pivot is
// all that there are.
func (s *System) solve() *solution {
	found := &solution{byAtom: make([][]solutionEntry, len(s.columns))}
	isPivot := make([]bool, len(s.columns))
	for _, row := range s.echelon.rows {
		isPivot[row.pivot] = true
	}
	for column := range isPivot {
		if isPivot[column] {
			continue
		}
		values := make([]uint64, len(s.columns))
		values[column] = 1
		s.echelon.solve(values, nil)
		if !s.keepFractions(found, solutionVector{free: true}, values) {
			return nil
		}
	}
	for targets := range slices.Chunk(slices.Sorted(maps.Keys(s.holders)), lanes) {
		digits := s.echelon.prime.signedDigits(s.solveFor(targets), len(targets))
		for lane, target := range targets {
			v := solutionVector{target: target, denominator: 1}
			if !s.keep(found, v, digits[lane]) && !s.keepFractions(found, v, s.solveFor([]string{target})) {
				return nil
			}
		}
	}
	return found
}

// solveFor finds a mapping for the target atoms, with one lane for each.
func (s *System) solveFor(targets []string) []uint64 {
	values, products := make([]uint64, len(s.columns)), make([]uint64, len(s.basis))
	for lane, target := range targets {
		for _, k := range s.holders[target] {
			products[k] = (products[k] + 1<<(lane*laneBits)) % uint64(s.echelon.prime)
		}
	}
	s.echelon.solve(values, products)
	return values
}

// signedDigits splits values into their first count lanes.
func (p prime) signedDigits(values []uint64, count int) [][]int64 {
	digits := make([][]int64, count)
	for lane := range digits {
		digits[lane] = make([]int64, len(values))
	}
	for i, value := range values {
		n := int64(value)
		if value > uint64(p)/2 {
			n -= int64(p)
		}
		for _, lane := range digits {
			lane[i] = n << (64 - laneBits) >> (64 - laneBits)
			n = (n - lane[i]) >> laneBits
		}
	}
	return digits
}

// keepFractions is keep for residues that stand for small fractions.
func (s *System) keepFractions(found *solution, v solutionVector, values []uint64) bool {
	lifted := make([]big.Int, len(values))
	for column, value := range values {
		lifted[column].SetUint64(value)
	}
	c, ok := readFractions(lifted, new(big.Int).SetUint64(uint64(s.echelon.prime)))
	if !ok {
		return false
	}
	v.denominator = c.denominator.Int64()
	numerators := make([]int64, len(values))
	for column := range numerators {
		n := &c.numerators[column]
		if n.CmpAbs(big.NewInt(math.MaxInt32)) > 0 { // so that no sum over a bag overflows
			return false
		}
		numerators[column] = n.Int64()
	}
	return s.keep(found, v, numerators)
}

// keep adds a vector to found if it fits every example of the basis exactly.
func (s *System) keep(found *solution, v solutionVector, numerators []int64) bool {
	missing := make([]int64, len(s.basis))
	if !v.free {
		for _, k := range s.holders[v.target] {
			missing[k] += v.denominator
		}
	}
	for k, e := range s.basis {
		for _, column := range e.source {
			missing[k] -= numerators[column]
		}
		if missing[k] != 0 {
			return false
		}
	}
	for column, n := range numerators {
		if n != 0 {
			found.byAtom[column] = append(found.byAtom[column], solutionEntry{len(found.vectors), n})
		}
	}
	found.vectors = append(found.vectors, v)
	return true
}

func (f *solution) imageOf(x []int64) (image, bool) {
	sums := map[int]int64{}
	for column, times := range x {
		if times != 0 {
			for _, entry := range f.byAtom[column] {
				sums[entry.vector] += times * entry.numerator
			}
		}
	}
	result := image{}
	for i, sum := range sums {
		switch v := f.vectors[i]; {
		case sum == 0:
		case v.free:
			return nil, false
		default:
			result[v.target] = big.NewRat(sum, v.denominator)
		}
	}
	return result, true
}

// imageOf returns what every mapping makes of x, or false if they disagree.
func (s *System) imageOf(x []int64) (image, bool) {
	if found := s.solutionIfWorthwhile(); found != nil {
		return found.imageOf(x)
	}
	c, ok := s.express(x)
	if !ok {
		return nil, false
	}
	return s.sumTargets(c), true
}
