package link

import (
	"iter"
	"math/bits"
)

// Span is a set of the question's words, one bit each.
type Span uint64

// At is the span of word i alone. It is empty for a place outside any question.
func At(i int) Span {
	if i < 0 {
		return 0
	}
	return 1 << i
}

// Range is the span of the words from one place up to, but without, another.
func Range(from, to int) Span { return (At(to) - 1) &^ (At(max(from, 0)) - 1) }

// Has reports whether word i is in the span.
func (s Span) Has(i int) bool { return s&At(i) != 0 }

// Covers reports whether every word of other is in the span.
func (s Span) Covers(other Span) bool { return s&other == other }

// Len is the number of words.
func (s Span) Len() int { return bits.OnesCount64(uint64(s)) }

// First is the place of the first word, or MaxWords if there is none.
func (s Span) First() int { return bits.TrailingZeros64(uint64(s)) }

// Last is the place of the last word, or -1 if there is none.
func (s Span) Last() int { return bits.Len64(uint64(s)) - 1 }

// Words yields the place of each word in order.
func (s Span) Words() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Runs yields each unbroken stretch of words in order.
func (s Span) Runs() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for rest := s; rest != 0; {
			run := rest &^ (rest + rest&-rest)
			if !yield(run) {
				return
			}
			rest &^= run
		}
	}
}

// trim drops the given words from both ends of an unbroken span.
func (s Span) trim(drop Span) Span {
	kept := s &^ drop
	if kept == 0 {
		return 0
	}
	return Range(kept.First(), kept.Last()+1)
}
