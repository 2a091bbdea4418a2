package similarity

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"
	"sync"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

// words splits a sentence into folded words, with column names such as DueDate taken apart.
func words(sentence string) []string {
	var found []string
	for _, token := range text.Tokens(text.SplitName(sentence)) {
		found = append(found, token.Text)
	}
	return found
}

// plainWord brings the ways to ask for one operation to one word. Pretrained vectors can't: they put
// "highest" nearer to "lowest" than to "most".
func plainWord(word string) string {
	switch word {
	case "most", "greatest", "largest", "biggest", "maximum", "longest", "tallest", "top", "best":
		return "highest"
	case "least", "fewest", "smallest", "minimum", "shortest":
		return "lowest"
	case "many", "count", "amount":
		return "number"
	case "more", "greater", "larger", "higher", "above":
		return "over"
	case "less", "fewer", "lower", "below", "smaller":
		return "under"
	case "next", "following":
		return "after"
	case "previous", "prior", "preceding":
		return "before"
	case "earliest":
		return "first"
	case "latest", "final":
		return "last"
	case "other", "besides", "except", "not":
		return "but"
	case "minus":
		return "difference"
	case "sum", "combined":
		return "total"
	}
	return word
}

// isFiller reports whether a word says little about which program is meant.
func isFiller(word string) bool { return text.IsStop(word) || word == "row" || word == "rows" }

// startingEmbedding is half the word's pretrained vector, cut to the given dimensions, and half a random
// direction drawn from its stem, which lets a name that has no pretrained vector match itself.
func startingEmbedding(known *vectors.Table, word string, dimensions int) []float32 {
	const fillerLength = 0.1
	word = plainWord(word)
	v := randomDirection(text.Lemma(word), dimensions)
	if meaning := known.Lookup(word); meaning != nil && unit(meaning[:dimensions]) != nil {
		addScaled(v, 1, meaning[:dimensions])
		unit(v)
	}
	if isFiller(word) {
		blas32.Scal(fillerLength, dense(v))
	}
	return v
}

func hashOf(word string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(word))
	return hash.Sum64()
}

func randomDirection(name string, dimensions int) vectors.Vector {
	random, v := rand.NewPCG(hashOf(name), 0), make(vectors.Vector, dimensions)
	for d := range v {
		v[d] = float32(random.Uint64()>>63) - 0.5
	}
	return unit(v)
}

// unit scales v to unit length in place. It is nil if v has no direction.
func unit(v []float32) vectors.Vector {
	size := length(v)
	if size == 0 {
		return nil
	}
	blas32.Scal(1/size, dense(v))
	return v
}

func length(v []float32) float32 { return float32(math.Sqrt(float64(vectors.Cosine(v, v)))) }

func dense(v []float32) blas32.Vector { return blas32.Vector{N: len(v), Inc: 1, Data: v} }

// addScaled adds scale times v to sum.
func addScaled(sum []float32, scale float32, v []float32) { blas32.Axpy(scale, dense(v), dense(sum)) }

// maxChunks bounds a lexicon at some tens of megabytes in a process that answers for months.
const maxChunks = 50_000

// lexicon remembers the terms of each run of characters between spaces. The readings of a question
// repeat the same few, so most sentences are read without tokenizing or allocating.
type lexicon struct {
	read   func(word string) term
	mu     sync.RWMutex
	chunks map[string][]term
}

func (l *lexicon) terms(chunk string) []term {
	l.mu.RLock()
	terms, ok := l.chunks[chunk]
	l.mu.RUnlock()
	if ok {
		return terms
	}
	chunk = strings.Clone(chunk) // or the map would keep the whole sentence alive
	for _, word := range words(chunk) {
		terms = append(terms, l.read(word))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.chunks == nil || len(l.chunks) >= maxChunks {
		l.chunks = map[string][]term{}
	}
	l.chunks[chunk] = terms
	return terms
}
