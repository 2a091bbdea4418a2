package link

import (
	"iter"
	"slices"
	"strings"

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
	// Stemming costs more than all the rest, so each word is stemmed once.
	stemmed := make(map[string][]int32, len(codes))
	var lemmas, scratch []int32
	ends := make([]int, len(codes))
	for value, code := range codes {
		scratch = scratch[:0]
		for piece := range pieces(c.Text(code)) {
			known, ok := stemmed[piece]
			if !ok {
				start := len(scratch)
				for _, lemma := range text.Lemmas(piece) {
					scratch = append(scratch, s.number(lemma))
				}
				if !strings.ContainsAny(piece, "0123456789") { // codes and numbers seldom recur
					stemmed[piece] = slices.Clone(scratch[start:])
				}
			}
			scratch = append(scratch, known...)
		}
		s.short[value] = len(scratch) <= 2
		slices.Sort(scratch)
		lemmas = append(lemmas, slices.Compact(scratch)...)
		ends[value] = len(lemmas)
	}
	s.invert(lemmas, ends)
	return s
}

// pieces cuts a cell at spaces and at punctuation after a word, which changes none of its tokens.
func pieces(cell string) iter.Seq[string] {
	isLetter := func(at int) bool { return 'a' <= cell[at]|0x20 && cell[at]|0x20 <= 'z' }
	return func(yield func(string) bool) {
		start := 0
		for at := range len(cell) {
			switch cell[at] {
			case ' ', '\n':
			case '.', ',', '@', '_', '/', '-':
				if at == 0 || !isLetter(at-1) || at+1 < len(cell) && cell[at+1] != ' ' && !isLetter(at+1) {
					continue
				}
			default:
				continue
			}
			if at > start && !yield(cell[start:at]) {
				return
			}
			start = at + 1
		}
		if start < len(cell) {
			yield(cell[start:])
		}
	}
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
