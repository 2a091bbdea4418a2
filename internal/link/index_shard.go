package link

import (
	"slices"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// shardValues is how many values one core indexes at a time. A uint16 numbers them.
const shardValues = 1 << 16

// shard finds a run of a column's values by their lemmas.
type shard struct {
	numbers map[string]int32
	// Lemma n is in values[starts[n]:starts[n+1]].
	starts []int32
	values []uint16
	short  []bool // by value: it has at most two words
	// byInitial lists the lemmas of words by their first byte, which a typo seldom changes.
	byInitial map[byte][]string
}

func newShard(c *table.Column, codes []uint32) *shard {
	s := &shard{numbers: make(map[string]int32, len(codes)), byInitial: map[byte][]string{}, short: make([]bool, len(codes))}
	var lemmatizer text.Lemmatizer
	var words []string
	var lemmas, scratch []int32
	ends := make([]int, len(codes))
	for value, code := range codes {
		words, scratch = lemmatizer.Append(words[:0], c.Text(code)), scratch[:0]
		for _, lemma := range words {
			scratch = append(scratch, s.number(lemma))
		}
		s.short[value] = len(scratch) <= 2
		slices.Sort(scratch)
		lemmas = append(lemmas, slices.Compact(scratch)...)
		ends[value] = len(lemmas)
	}
	s.invert(lemmas, ends)
	return s
}

func (s *shard) number(lemma string) int32 {
	number, known := s.numbers[lemma]
	if !known {
		number = int32(len(s.numbers))
		s.numbers[lemma] = number
		if lemma >= "a" {
			s.byInitial[lemma[0]] = append(s.byInitial[lemma[0]], lemma)
		}
	}
	return number
}

// invert turns the lemmas of each value, which end at ends, into the values of each lemma.
func (s *shard) invert(lemmas []int32, ends []int) {
	s.starts, s.values = make([]int32, len(s.numbers)+1), make([]uint16, len(lemmas))
	for _, lemma := range lemmas {
		s.starts[lemma+1]++
	}
	for n := range len(s.numbers) {
		s.starts[n+1] += s.starts[n]
	}
	next, start := slices.Clone(s.starts), 0
	for value, end := range ends {
		for _, lemma := range lemmas[start:end] {
			s.values[next[lemma]] = uint16(value)
			next[lemma]++
		}
		start = end
	}
}

func (s *shard) holding(lemma string) []uint16 {
	if n, ok := s.numbers[lemma]; ok {
		return s.values[s.starts[n]:s.starts[n+1]]
	}
	return nil
}
