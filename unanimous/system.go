package unanimous

import (
	"hash/maphash"
	"math/rand/v2"
	"slices"
)

// System is the linear-system test: it answers an input that is a weighted sum of
// the training inputs, with the same sum of their outputs.
//
// Exact fractions grow to thousands of digits in a large system, so elimination
// runs modulo a random prime, and only proposes. Every answer and contradiction
// is then proved in whole numbers.
//
// Add must not run at the same time as any other method; the others may.
type System struct {
	columns map[string]int
	basis   []basisExample // the examples that were independent of those before
	offered int
	echelon echelon
	seed    maphash.Seed
	probe   *probe // nil when out of date
}

type basisExample struct {
	number int
	source []int // columns, with repeats
	target []string
}

// probe is a random mapping that fits the basis, and a random direction in which
// mappings are free. They recognise an example that teaches nothing in a few steps.
type probe struct {
	fitting, free []uint64
}

// NewSystem returns a system without examples.
func NewSystem() *System { return newSystemModulo(randomPrime()) }

func newSystemModulo(p prime) *System {
	return &System{columns: map[string]int{}, echelon: echelon{prime: p}, seed: maphash.MakeSeed()}
}

// Rank is the number of examples that taught something new.
func (s *System) Rank() int { return len(s.basis) }

// Add learns an example. Examples are numbered from 0 as they are offered. If no
// mapping fits e with the earlier ones, Add learns nothing, and returns a
// [*Contradiction] that names e and earlier examples, none of them needlessly.
func (s *System) Add(e Example) error {
	next := basisExample{s.offered, make([]int, len(e.Source)), slices.Clone(e.Target)}
	s.offered++
	for i, atom := range e.Source {
		if _, ok := s.columns[atom]; !ok {
			s.columns[atom] = len(s.columns)
		}
		next.source[i] = s.columns[atom]
	}
	if s.probe != nil && s.implies(next) {
		return nil
	}
	x := s.dense(next.source)
	if s.echelon.extend(x) {
		s.basis, s.probe = append(s.basis, next), nil
		return nil
	}
	if s.probe == nil {
		s.probe = s.newProbe()
	}
	if s.implies(next) {
		return nil
	}
	c, ok := s.express(x)
	if !ok {
		s.basis = append(s.basis, next)
		s.changePrime()
		return nil
	}
	conflict := &Contradiction{}
	for k := range c.numerators {
		if c.numerators[k].Sign() != 0 {
			conflict.Examples = append(conflict.Examples, s.basis[k].number)
		}
	}
	conflict.Examples = append(conflict.Examples, next.number)
	return conflict
}

// changePrime replaces a prime that made independent examples look dependent.
func (s *System) changePrime() {
	s.echelon, s.probe = echelon{prime: randomPrime()}, nil
	for _, e := range s.basis {
		if !s.echelon.extend(s.dense(e.source)) {
			s.changePrime()
			return
		}
	}
}

// fingerprint stands for all target atoms at once, by giving each a random value.
func (s *System) fingerprint(target []string) uint64 {
	var sum wide
	for _, atom := range target {
		sum = sum.plus(maphash.String(s.seed, atom), 1)
	}
	return s.echelon.prime.reduce(sum)
}

func (s *System) newProbe() *probe {
	p := &probe{make([]uint64, len(s.columns)), make([]uint64, len(s.columns))}
	prints := make([]uint64, len(s.basis))
	for k, e := range s.basis {
		prints[k] = s.fingerprint(e.target)
	}
	for column := range p.free {
		p.free[column] = rand.Uint64N(uint64(s.echelon.prime))
	}
	s.echelon.solve(p.fitting, prints)
	s.echelon.solve(p.free, nil)
	return p
}

// implies reports whether e follows from the basis. "No" is certain. "Yes" is
// wrong only by a modular accident, and then e is ignored: no answer rests on it.
func (s *System) implies(e basisExample) bool {
	var fitted, free wide
	for _, column := range e.source {
		if column >= len(s.probe.free) {
			return false
		}
		fitted, free = fitted.plus(s.probe.fitting[column], 1), free.plus(s.probe.free[column], 1)
	}
	p := s.echelon.prime
	return p.reduce(free) == 0 && p.reduce(fitted) == s.fingerprint(e.target)
}

func (s *System) dense(columns []int) []int64 {
	x := make([]int64, len(s.columns))
	for _, column := range columns {
		x[column]++
	}
	return x
}

// lookUp returns the columns of source, unless it has an atom never seen.
func (s *System) lookUp(source []string) ([]int, bool) {
	columns := make([]int, len(source))
	for i, atom := range source {
		var ok bool
		if columns[i], ok = s.columns[atom]; !ok {
			return nil, false
		}
	}
	return columns, true
}

func (s *System) expressAtoms(source []string) (combination, bool) {
	columns, ok := s.lookUp(source)
	if !ok {
		return combination{}, false
	}
	return s.express(s.dense(columns))
}

// Predict returns the output for source with its certificate. False is "don't
// know": mappings disagree, or they agree on a negative or fractional count.
func (s *System) Predict(source []string) (Prediction, bool) {
	c, ok := s.expressAtoms(source)
	if !ok {
		return Prediction{}, false
	}
	target, ok := s.targetOf(c)
	if !ok {
		return Prediction{}, false
	}
	return Prediction{Target: target, Certificate: s.termsOf(c)}, true
}

// Spans reports whether source is a weighted sum of the training inputs, whether
// or not the same sum of their outputs is a bag.
func (s *System) Spans(source []string) bool {
	_, ok := s.expressAtoms(source)
	return ok
}
