package unanimous

import (
	"math/big"
	"slices"
)

// combination is an exact weight for each example of the basis.
type combination struct {
	numerators  []big.Int
	denominator *big.Int
}

// express writes x as a sum of the basis by Dixon's lifting: it finds the weights
// digit by digit in base p, until they read as fractions that check out exactly.
// If x is no such sum, some digit does not exist, so either way the loop ends.
func (s *System) express(x []int64) (combination, bool) {
	p := s.echelon.prime
	rest := slices.Clone(x)
	lifted := make([]big.Int, len(s.basis))
	modulus, term := big.NewInt(1), new(big.Int)
	for step, nextTry := 1, 1; ; step++ {
		s.lazy.liftingSteps.Add(1)
		digits, ok := s.echelon.combine(rest)
		if !ok {
			return combination{}, false
		}
		for k, digit := range digits {
			if digit == 0 {
				continue
			}
			lifted[k].Add(&lifted[k], term.Mul(term.SetUint64(digit), modulus))
			for _, column := range s.basis[k].source {
				rest[column] -= int64(digit)
			}
		}
		divider := p.wordInverse()
		for column := range rest {
			rest[column] *= divider
		}
		modulus.Mul(modulus, term.SetUint64(uint64(p)))
		if step == nextTry {
			if c, ok := readFractions(lifted, modulus); ok && s.addsUpTo(c, x) {
				return c, true
			}
			nextTry += 1 + step/8
		}
	}
}

// readFractions guesses the smallest fractions that have the given residues.
func readFractions(lifted []big.Int, modulus *big.Int) (combination, bool) {
	bound := new(big.Int).Rsh(modulus, 1)
	bound.Sqrt(bound)
	c := combination{make([]big.Int, len(lifted)), big.NewInt(1)}
	for k := range lifted {
		if lifted[k].Sign() == 0 {
			continue
		}
		n := &c.numerators[k]
		n.Mod(n.Mul(&lifted[k], c.denominator), modulus)
		numerator, denominator := smallFraction(n, modulus, bound)
		n.Set(numerator)
		if denominator.BitLen() == 1 {
			continue
		}
		if c.denominator.Mul(c.denominator, denominator).Cmp(bound) > 0 {
			return combination{}, false
		}
		for j := range k {
			c.numerators[j].Mul(&c.numerators[j], denominator)
		}
	}
	return c, true
}

// smallFraction runs Euclid's algorithm until the numerator is within bound.
func smallFraction(residue, modulus, bound *big.Int) (numerator, denominator *big.Int) {
	previous, numerator := new(big.Int).Set(modulus), new(big.Int).Set(residue)
	before, denominator := big.NewInt(0), big.NewInt(1)
	quotient, remainder := new(big.Int), new(big.Int)
	for numerator.Cmp(bound) > 0 {
		quotient.QuoRem(previous, numerator, remainder)
		previous, numerator, remainder = numerator, remainder, previous
		before, denominator = denominator, before.Sub(before, quotient.Mul(quotient, denominator))
	}
	if denominator.Sign() < 0 {
		return numerator.Neg(numerator), denominator.Neg(denominator)
	}
	return numerator, denominator
}

// addsUpTo is the check, in whole numbers, on which every certificate rests.
func (s *System) addsUpTo(c combination, x []int64) bool {
	sums := make([]big.Int, len(x))
	for k := range c.numerators {
		if n := &c.numerators[k]; n.Sign() != 0 {
			for _, column := range s.basis[k].source {
				sums[column].Add(&sums[column], n)
			}
		}
	}
	want := new(big.Int)
	for column, n := range x {
		if want.Mul(want.SetInt64(n), c.denominator).Cmp(&sums[column]) != 0 {
			return false
		}
	}
	return true
}

func (s *System) sumTargets(c combination) image {
	result := image{}
	sum := new(big.Int)
	for atom, holders := range s.holders {
		sum.SetInt64(0)
		for _, k := range holders {
			sum.Add(sum, &c.numerators[k])
		}
		if sum.Sign() != 0 {
			result[atom] = new(big.Rat).SetFrac(sum, c.denominator)
		}
	}
	return result
}

func (s *System) termsOf(c combination) []Term {
	var terms []Term
	for k := range c.numerators {
		if n := &c.numerators[k]; n.Sign() != 0 {
			terms = append(terms, Term{s.basis[k].number, new(big.Rat).SetFrac(n, c.denominator)})
		}
	}
	return terms
}
