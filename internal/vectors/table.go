package vectors

import (
	"encoding/binary"
	"sort"
	"strings"
)

// Table gives words their vectors. It is immutable and safe for concurrent
// use. A nil table knows no words.
type Table struct {
	dimensions            int
	ends, rows, spellings []byte
}

// Dimensions is the length of each vector.
func (t *Table) Dimensions() int {
	if t == nil {
		return 0
	}
	return t.dimensions
}

// Len is the number of words.
func (t *Table) Len() int {
	if t == nil {
		return 0
	}
	return len(t.ends) / offsetSize
}

// Lookup returns a new unit vector for a lower-case word, or nil. An unknown
// word is tried again without its plural, -ed or -ing ending.
func (t *Table) Lookup(word string) Vector {
	i, ok := t.find(word)
	if !ok {
		i, ok = t.findBase(word)
	}
	if !ok {
		return nil
	}
	v := make(Vector, t.dimensions)
	for d, b := range t.rows[i*t.dimensions:][:t.dimensions] {
		v[d] = float32(int8(b))
	}
	return v.normalized()
}

// Mean is the average direction of the known words as a unit vector, or nil if
// none is known.
func (t *Table) Mean(words []string) Vector {
	sum := make(Vector, t.Dimensions())
	for _, word := range words {
		for d, x := range t.Lookup(word) {
			sum[d] += x
		}
	}
	return sum.normalized()
}

func (t *Table) end(i int) uint32 {
	return binary.LittleEndian.Uint32(t.ends[i*offsetSize:])
}

func (t *Table) spelling(i int) []byte {
	if i == 0 {
		return t.spellings[:t.end(0)]
	}
	return t.spellings[t.end(i-1):t.end(i)]
}

func (t *Table) find(word string) (int, bool) {
	i := sort.Search(t.Len(), func(i int) bool { return string(t.spelling(i)) >= word })
	return i, i < t.Len() && string(t.spelling(i)) == word
}

// shortestBase keeps "bing" from being read as a form of "be".
const shortestBase = 3

// endings lists how inflections are undone, the likelier reading first.
var endings = [...]struct {
	suffix, replacement string
	doubles             bool // may double the letter before it, as in "shipped"
}{
	{"ies", "y", false}, {"s", "", false}, {"es", "", false},
	{"ied", "y", false}, {"ed", "e", false}, {"ed", "", true},
	{"ing", "e", false}, {"ing", "", true},
}

func (t *Table) findBase(word string) (int, bool) {
	for _, ending := range endings {
		stem, ok := strings.CutSuffix(word, ending.suffix)
		if !ok || len(stem)+len(ending.replacement) < shortestBase {
			continue
		}
		if i, ok := t.find(stem + ending.replacement); ok {
			return i, true
		}
		if last := len(stem) - 1; ending.doubles && stem[last] == stem[last-1] {
			if i, ok := t.find(stem[:last]); ok {
				return i, true
			}
		}
	}
	return 0, false
}
