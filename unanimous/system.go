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
	basis   []basisExample   // the examples that were independent of those before
	holders map[string][]int // for each target atom, the basis examples with it, with repeats
	offered int
	echelon echelon
	seed    maphash.Seed
	probe   *probe // nil when out of date
	lazy    *lazySolution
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
	return &System{
		columns: map[string]int{},
		holders: map[string][]int{},
		echelon: echelon{prime: p},
		seed:    maphash.MakeSeed(),
		lazy:    &lazySolution{},
	}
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
			s.columns[atom], s.lazy = len(s.columns), &lazySolution{}
		}
		next.source[i] = s.columns[atom]
	}
	if s.probe != nil && s.implies(next) {
		return nil
	}
	x := s.dense(next.source)
	if s.echelon.extend(x) {
		s.admit(next)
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
		s.admit(next)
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

func (s *System) admit(e basisExample) {
	for _, atom := range e.target {
		s.holders[atom] = append(s.holders[atom], len(s.basis))
	}
	s.basis, s.probe, s.lazy = append(s.basis, e), nil, &lazySolution{}
}

// changePrime replaces a prime that made independent examples look dependent.
func (s *System) changePrime() {
	s.echelon = echelon{prime: randomPrime()}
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

// read returns the sums of the probe's two parts over columns.
func (p *probe) read(columns []int, modulus prime) (fitted, free uint64) {
	var fittedSum, freeSum wide
	for _, column := range columns {
		fittedSum, freeSum = fittedSum.plus(p.fitting[column], 1), freeSum.plus(p.free[column], 1)
	}
	return modulus.reduce(fittedSum), modulus.reduce(freeSum)
}

// implies reports whether e follows from the basis. "No" is certain. "Yes" is
// wrong only by a modular accident, and then e is ignored: no answer rests on it.
func (s *System) implies(e basisExample) bool {
	if len(s.columns) > len(s.probe.free) { // e brought a new atom
		return false
	}
	fitted, free := s.probe.read(e.source, s.echelon.prime)
	return free == 0 && fitted == s.fingerprint(e.target)
}

func (s *System) dense(columns []int) []int64 {
	x := make([]int64, len(s.columns))
	for _, column := range columns {
		x[column]++
	}
	return x
}

// lookUp returns the columns of the atoms that examples have had, and the rest.
func (s *System) lookUp(source []string) (columns []int, unseen []string) {
	for _, atom := range source {
		if column, ok := s.columns[atom]; ok {
			columns = append(columns, column)
		} else {
			unseen = append(unseen, atom)
		}
	}
	return columns, unseen
}

// Predict returns the output for source with its certificate. False is "don't
// know": mappings disagree, or they agree on a negative or fractional count.
func (s *System) Predict(source []string) (Prediction, bool) {
	columns, unseen := s.lookUp(source)
	if len(unseen) > 0 {
		return Prediction{}, false
	}
	c, ok := s.express(s.dense(columns))
	if !ok {
		return Prediction{}, false
	}
	target, ok := s.sumTargets(c).bag()
	if !ok {
		return Prediction{}, false
	}
	return Prediction{Target: target, Certificate: s.termsOf(c)}, true
}

// Answer is Predict without the certificate. It is as exact, and much faster when
// thousands of examples bear on an answer.
func (s *System) Answer(source []string) ([]string, bool) {
	counts, ok := s.imageOfAtoms(source)
	if !ok {
		return nil, false
	}
	return counts.bag()
}

// Spans reports whether source is a weighted sum of the training inputs, whether
// or not the same sum of their outputs is a bag.
func (s *System) Spans(source []string) bool {
	_, ok := s.imageOfAtoms(source)
	return ok
}

func (s *System) imageOfAtoms(source []string) (image, bool) {
	columns, unseen := s.lookUp(source)
	if len(unseen) > 0 {
		return nil, false
	}
	return s.imageOf(s.dense(columns))
}
