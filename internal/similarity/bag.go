package similarity

import (
	"math"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

// BagOfWords embeds a sentence as the weighted mean of the vectors of its different words. A word's
// vector is its pretrained one, followed by slots of which its stem fills one. The slots make the same
// word count for more than a related one, and let a name that has no pretrained vector match itself.
type BagOfWords struct {
	dimensions int
	lexicon    lexicon
}

// The weights were chosen on questions other than the paper's labelled ones; see docs/research.md.
const (
	// stemSlots is a prime, so that every bit of a stem's hash counts.
	stemSlots  = 1021
	stemWeight = 2
)

// wordWeight is how much a plain word counts.
func wordWeight(word string) float32 {
	if isFiller(word) {
		return 0.3
	}
	return 1
}

// term is a word's part in the mean.
type term struct {
	word    string
	meaning vectors.Vector // nil for an unknown word
	slot    int
	weight  float32
}

// NewBagOfWords makes the model over a table of pretrained vectors.
func NewBagOfWords(known *vectors.Table) *BagOfWords {
	b := &BagOfWords{dimensions: known.Dimensions()}
	b.lexicon.read = func(word string) term { return newTerm(known, plainWord(word)) }
	return b
}

func newTerm(known *vectors.Table, word string) term {
	t := term{word: word, meaning: known.Lookup(word), slot: int(hashOf(text.Lemma(word)) % stemSlots)}
	t.weight = wordWeight(word) / float32(math.Hypot(stemWeight, float64(length(t.meaning))))
	return t
}

// Embed implements Model. Once the words are cached, it allocates only its result.
func (b *BagOfWords) Embed(sentence string) vectors.Vector {
	terms := make([]term, 0, 48)
	for chunk := range strings.FieldsSeq(sentence) {
		terms = append(terms, b.lexicon.terms(chunk)...)
	}
	// Sorting finds the repeats, and makes the same words in another order tie exactly.
	slices.SortFunc(terms, func(a, b term) int { return strings.Compare(a.word, b.word) })
	sum := make([]float32, b.dimensions+stemSlots)
	for _, t := range slices.CompactFunc(terms, func(a, b term) bool { return a.word == b.word }) {
		addScaled(sum[:len(t.meaning)], t.weight, t.meaning)
		sum[b.dimensions+t.slot] += stemWeight * t.weight
	}
	return unit(sum)
}
