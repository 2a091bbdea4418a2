package unanimous

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// primeBits leaves room to add 2^24 products of residues in 128 bits.
const primeBits = 52

// prime is the odd modulus of the arithmetic that guides the linear system.
type prime uint64

// randomPrime is not seeded, so that no data can be unlucky on every run.
func randomPrime() prime {
	for {
		n := rand.Uint64N(1<<primeBits) | 1<<(primeBits-1) | 1
		if new(big.Int).SetUint64(n).ProbablyPrime(0) { // exact below 2^64
			return prime(n)
		}
	}
}

// wide is a sum of products that has not been reduced yet: dividing once a sum
// is several times faster than dividing once a product.
type wide struct{ hi, lo uint64 }

func (w wide) plus(a, b uint64) wide {
	hi, lo := bits.Mul64(a, b)
	lo, carry := bits.Add64(w.lo, lo, 0)
	hi, _ = bits.Add64(w.hi, hi, carry)
	return wide{hi, lo}
}

func (p prime) reduce(w wide) uint64 {
	if w == (wide{}) {
		return 0
	}
	return bits.Rem64(w.hi, w.lo, uint64(p))
}

func (p prime) residue(n int64) uint64 {
	if n %= int64(p); n < 0 {
		n += int64(p)
	}
	return uint64(n)
}

func (p prime) times(a, b uint64) uint64 { return p.reduce(wide{}.plus(a, b)) }

func (p prime) negative(a uint64) uint64 {
	if a == 0 {
		return 0
	}
	return uint64(p) - a
}

func (p prime) inverse(a uint64) uint64 {
	result := uint64(1)
	for power := p - 2; power > 0; power >>= 1 {
		if power&1 == 1 {
			result = p.times(result, a)
		}
		a = p.times(a, a)
	}
	return result
}

// wordInverse divides by p: a multiple of p times it is the quotient, even if
// the multiple overflowed.
func (p prime) wordInverse() int64 {
	inverse := int64(p)
	for range 5 { // each of Newton's steps doubles the correct bits, from 3
		inverse *= 2 - int64(p)*inverse
	}
	return inverse
}

// residues is a sparse vector modulo a prime.
type residues struct {
	at     []int32
	values []uint64
}

func (r *residues) push(at int, value uint64) {
	r.at, r.values = append(r.at, int32(at)), append(r.values, value)
}

func (r residues) addTo(sums []wide, factor uint64) {
	values := r.values[:len(r.at)]
	for i, at := range r.at {
		sums[at] = sums[at].plus(factor, values[i])
	}
}

func (r residues) dot(dense []uint64) (sum wide) {
	values := r.values[:len(r.at)]
	for i, at := range r.at {
		sum = sum.plus(dense[at], values[i])
	}
	return sum
}
