package similarity

import (
	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

// BagOfWords embeds a sentence as the mean of its words' pretrained vectors.
type BagOfWords struct{ known *vectors.Table }

// NewBagOfWords makes the model over a table of vectors.
func NewBagOfWords(known *vectors.Table) *BagOfWords { return &BagOfWords{known} }

// Embed implements Model.
func (b *BagOfWords) Embed(sentence string) vectors.Vector {
	var words []string
	for _, token := range text.Tokens(text.SplitName(sentence)) {
		words = append(words, token.Text)
	}
	return b.known.Mean(words)
}
