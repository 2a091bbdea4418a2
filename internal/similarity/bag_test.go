package similarity

import (
	"slices"
	"testing"

	"github.com/tabask/tabask/internal/vectors"
)

// fewVectors gives "writer" and "author" one meaning, and "price" another.
func fewVectors() *vectors.Table {
	person, money := randomDirection("a person", 128), randomDirection("some money", 128)
	return vectors.New([]string{"writer", "author", "price"}, [][]float32{person, person, money})
}

func TestBagOfWordsRanks(t *testing.T) {
	bag := NewBagOfWords(fewVectors())
	for _, c := range [][3]string{
		{"which writer?", "the Author", "the Price"},
		{"which writer?", "the Writer", "the Author"},
		{"price of Zyzzyva", "the Price of Zyzzyva", "the Price of Quux"},
		{"the largest price", "the highest Price", "the lowest Price"},
		{"what is the price", "Price", "what is the Author"},
	} {
		if better, worse := Score(bag, c[0], c[1]), Score(bag, c[0], c[2]); better < worse+0.1 {
			t.Errorf("%q: %v against %v", c, better, worse)
		}
	}
}

func TestBagOfWordsIgnoresOrderAndRepeats(t *testing.T) {
	bag := NewBagOfWords(fewVectors())
	a, b := bag.Embed("AuthorPrice, Oslo"), bag.Embed("oslo price author price")
	if !slices.Equal(a, b) || !near(length(a), 1) {
		t.Errorf("cosine %v, length %v", vectors.Cosine(a, b), length(a))
	}
	if bag.Embed("?!") != nil {
		t.Error("no words should give nil")
	}
}

func TestBagOfWordsAllocatesOnlyItsResult(t *testing.T) {
	bag := NewBagOfWords(fewVectors())
	if n := testing.AllocsPerRun(10, func() { bag.Embed("the Author with the highest Price") }); n > 1 {
		t.Errorf("%v allocations", n)
	}
}
