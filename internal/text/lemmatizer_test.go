package text

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLemmatizerAgreesWithLemmas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"a", "Won", "isn", "t", "s", "st", "é", "\u0301", "1", "000", "5", "'", ".", ",", ":", "-", "@", "/", "_", "<", "=", " ", "\n", "\r"}
	var l Lemmatizer
	for range 50_000 {
		var cell string
		for range random.IntN(8) {
			cell += parts[random.IntN(len(parts))]
		}
		if got, want := l.Lemmas(cell), Lemmas(cell); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", cell, got, want)
		}
	}
}
