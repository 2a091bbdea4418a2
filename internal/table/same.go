package table

import (
	"hash/maphash"
	"math"
	"math/bits"

	"github.com/tabask/tabask/internal/parallel"
	"github.com/tabask/tabask/internal/text"
)

// Same is the first code with the same value. Case, accents and stray spaces are ignored,
// as is the spelling of a number or date. All blanks are the same.
func (c *Column) Same(code uint32) uint32 {
	c.sameOnce.Do(c.findSame)
	if c.same == nil {
		return code
	}
	return c.same[code]
}

// findSame keeps only a hash of each value, and looks at the values again where two hashes agree.
func (c *Column) findSame() {
	if c.numbersRise() {
		return
	}
	const run = 1 << 14
	seed, hashes := maphash.MakeSeed(), make([]uint32, c.Size())
	parallel.For((c.Size()+run-1)/run, func(i int) {
		for code := uint32(i * run); code < min(uint32(i+1)*run, c.size()); code++ {
			hashes[code] = uint32(maphash.Comparable(seed, c.value(code)))
		}
	})
	firsts := make([]uint32, 1<<bits.Len(uint(c.Size()+c.Size()/2))) // open addressing; codes plus one
	mask := uint32(len(firsts) - 1)
	for code := range c.size() {
		at := hashes[code] & mask
		for firsts[at] != 0 && (hashes[firsts[at]-1] != hashes[code] || c.value(firsts[at]-1) != c.value(code)) {
			at = (at + 1) & mask
		}
		if firsts[at] == 0 {
			firsts[at] = code + 1
			continue
		}
		if c.same == nil {
			c.same = make([]uint32, c.Size())
			for own := range c.size() {
				c.same[own] = own
			}
		}
		c.same[code] = firsts[at] - 1
	}
}

// numbersRise reports whether each spelling is a greater number than the last, as serial numbers are.
func (c *Column) numbersRise() bool {
	last := math.Inf(-1)
	for code := range c.size() {
		number := c.Number(code)
		if !c.isExact(code) || c.Blank(code) || math.IsNaN(number) || number <= last {
			return false
		}
		last = number
	}
	return true
}

// sameValue is what spellings that are the same have in common.
type sameValue struct {
	folded string
	exact  bool
	number uint64
}

func (c *Column) value(code uint32) sameValue {
	switch {
	case c.Blank(code):
		return sameValue{}
	case !c.isExact(code):
		return sameValue{folded: text.Fold(c.Text(code))}
	case c.Kind == Date:
		return sameValue{exact: true, number: math.Float64bits(dateKey(c.dates[code]))}
	}
	return sameValue{exact: true, number: math.Float64bits(c.Number(code))}
}
