package similarity

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/vectors"
)

// BagOfWords embeds a sentence as the weighted mean of the vectors of its different words.
type BagOfWords struct {
	dimensions int
	lexicon    lexicon
}

// NewBagOfWords makes the model over a table of pretrained vectors.
func NewBagOfWords(known *vectors.Table) *BagOfWords {
	b := &BagOfWords{dimensions: known.Dimensions()}
	b.lexicon.read = func(word string) term {
		return term{plainWord(word), wordVector(known, word, b.dimensions)}
	}
	return b
}

// Embed implements Model. Once the words are cached, it allocates only its result.
func (b *BagOfWords) Embed(sentence string) vectors.Vector {
	if b.dimensions == 0 {
		return nil
	}
	terms := make([]term, 0, 48)
	for chunk := range strings.FieldsSeq(sentence) {
		terms = append(terms, b.lexicon.terms(chunk)...)
	}
	// Sorting finds the repeats, and makes the same words in another order tie exactly.
	slices.SortFunc(terms, func(a, b term) int { return strings.Compare(a.word, b.word) })
	sum := make([]float32, b.dimensions)
	for _, t := range slices.CompactFunc(terms, func(a, b term) bool { return a.word == b.word }) {
		addScaled(sum, 1, t.vector)
	}
	return unit(sum)
}
