package link_test

import (
	"slices"
	"testing"

	"github.com/tabask/tabask/internal/link"
)

func TestSpans(t *testing.T) {
	const end = link.MaxWords
	for _, c := range []struct {
		name        string
		span        link.Span
		words       []int
		first, last int
		runs        []link.Span
	}{
		{"before the start", link.At(-1), nil, end, -1, nil},
		{"past the end", link.At(end), nil, end, -1, nil},
		{"empty range", link.Range(3, 3), nil, end, -1, nil},
		{"backward range", link.Range(4, 2), nil, end, -1, nil},
		{"clipped range", link.Range(-2, 2), []int{0, 1}, 0, 1, []link.Span{0b11}},
		{"two runs", link.Range(1, 3) | link.At(5), []int{1, 2, 5}, 1, 5, []link.Span{0b110, 0b100000}},
		{"last words", link.Range(end-2, end), []int{end - 2, end - 1}, end - 2, end - 1, []link.Span{0b11 << (end - 2)}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := c.span
			if got := slices.Collect(s.Words()); !slices.Equal(got, c.words) || s.Len() != len(c.words) {
				t.Errorf("%d words %v, want %v", s.Len(), got, c.words)
			}
			if s.First() != c.first || s.Last() != c.last {
				t.Errorf("from %d to %d, want %d to %d", s.First(), s.Last(), c.first, c.last)
			}
			if got := slices.Collect(s.Runs()); !slices.Equal(got, c.runs) {
				t.Errorf("runs %b, want %b", got, c.runs)
			}
			for i := -1; i <= end; i++ {
				if s.Has(i) != slices.Contains(c.words, i) {
					t.Errorf("Has(%d) = %v", i, s.Has(i))
				}
			}
		})
	}
}

func TestCovers(t *testing.T) {
	for other, want := range map[link.Span]bool{0: true, link.At(2): true, link.Range(1, 4): true, link.Range(3, 5): false, link.At(0): false} {
		if got := link.Range(1, 4).Covers(other); got != want {
			t.Errorf("Covers(%b) = %v", other, got)
		}
	}
}
