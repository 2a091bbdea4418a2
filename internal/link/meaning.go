package link

import (
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

// The least cosines at which a word may stand for a word of a header, or for a value. The parser
// learns how far to trust each cosine above them.
const (
	headerLikeness = 0.3
	valueLikeness  = 0.5
	// variantLikeness is for words that are also spelled alike, as "Canadian" and "Canada" are.
	variantLikeness = 0.6
)

// Meaning is what word vectors make of a column.
type Meaning struct {
	// Header and Content are the means of the header's words and of its commonest values' words.
	Header, Content vectors.Vector
	spellings       []spelling
	words           []sense          // of each word of the header
	samples         []vectors.Vector // of each sample that is short enough to have a synonym
}

type sense struct {
	vector   vectors.Vector
	concepts []string
	kin      map[string]Kinship
}

// mayMean reports whether word i may stand for one that is spelled nearly like it. A real word that
// means something else is no typo: "stock" is not "socks".
func (q *Question) mayMean(i int, other vectors.Vector) bool {
	return q.Vectors[i] == nil || other == nil || vectors.Cosine(q.Vectors[i], other) >= variantLikeness
}

// mayName is stricter, for the word of a cell. A real word is no typo of a name, as "single" is not
// of Singler, and two words of one length are two things, as Atlantis and Atlanta are.
func (q *Question) mayName(i int, lemma string) bool {
	if q.Vectors[i] == nil {
		return true
	}
	other, own := q.vectorOfLemma(lemma), q.Tokens[i].Lemma
	if other == nil {
		return len(lemma) <= len(own) || len(own) >= longWord
	}
	return q.mayMean(i, other) && aliases()[own] == nil && len(own) != len(lemma)
}

// longWord is a length at which two words are seldom alike by chance.
const longWord = 7

func meaningOf(c *Column, known *vectors.Table) Meaning {
	var m Meaning
	var header []string
	m.spellings = spellAll(c.Words[:min(len(c.Words), maxHeaderWords)])
	for _, word := range m.spellings {
		kin := kinOf(append([]string{word.Lemma}, word.long...))
		if len(word.Text) > 1 && word.likeliest != "" {
			word.Text, word.Lemma = word.likeliest, word.long[0]
		}
		m.words = append(m.words, sense{vectorOf(word.Token, known), Concepts(word.Lemma), kin})
		header = contentWords([]text.Token{word.Token}, header)
	}
	m.Header = known.Mean(header)
	if c.Kind != table.Text && c.Kind != table.Category || c.Flag() {
		return m
	}
	var all []string
	for _, e := range c.Samples {
		words := contentWords(text.Tokens(e.Text), nil)
		all = append(all, words[:min(len(words), 4)]...)
		var sample vectors.Vector
		if c.Distinct <= maxSamples && c.Kind == table.Category && len(words) <= 2 && len(e.Text) > 2 {
			sample = known.Mean(words)
		}
		m.samples = append(m.samples, sample)
	}
	m.Content = known.Mean(all)
	return m
}

func contentWords(tokens []text.Token, words []string) []string {
	for _, token := range tokens {
		if meaningful(token) {
			words = append(words, token.Text)
		}
	}
	return words
}

func meaningful(t text.Token) bool {
	return len(t.Text) > 1 && t.Text[0] >= 'a' && !text.IsStop(t.Text)
}

func vectorOf(t text.Token, known *vectors.Table) vectors.Vector {
	if !meaningful(t) {
		return nil
	}
	return known.Lookup(t.Text)
}

// findSynonyms finds the categories that a word means although it doesn't spell them: "refunded" for "Returned".
func (f *finder) findSynonyms() {
	taken := f.TableName
	for _, x := range f.finds {
		if x.Match <= Misspelt {
			taken |= x.Span
		}
	}
	for _, mentions := range f.Mentions {
		for _, m := range mentions {
			taken |= m.Spelled
		}
	}
	for i, word := range f.Vectors {
		if word == nil || taken.Has(i) || f.Capitals.Has(i) || aliases()[f.Tokens[i].Lemma] != nil {
			continue
		}
		var nearest *Entry
		likeness := float32(valueLikeness)
		for c, m := range f.Meanings {
			if s, cosine := standout(word, m.samples); cosine > likeness {
				nearest, likeness = &f.Catalog.Columns()[c].Samples[s], cosine
			}
		}
		if nearest != nil {
			f.synonyms = append(f.synonyms, Value{Span: At(i), Column: nearest.Column, Match: Similar, Text: nearest.Text, Share: min(likeness, .99), Rows: nearest.Rows})
		}
	}
}

// standout finds the sample that a word is much closer to than to the rest. A word that is close to
// several is one more of their kind, as Japan is among countries, and means none of them.
func standout(word vectors.Vector, samples []vectors.Vector) (nearest int, likeness float32) {
	const lead = 0.15
	var runnerUp float32
	for s, sample := range samples {
		if cosine := vectors.Cosine(word, sample); cosine > likeness {
			nearest, likeness, runnerUp = s, cosine, likeness
		} else {
			runnerUp = max(runnerUp, cosine)
		}
	}
	if likeness < runnerUp+lead {
		return 0, 0
	}
	return nearest, likeness
}
