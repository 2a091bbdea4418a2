package link

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/tabask/tabask/internal/text"
)

var (
	//go:embed synonyms.txt
	synonymList string
	//go:embed abbreviations.txt
	abbreviationList string
)

// Kinship is what the thesaurus says of a word of the question and a word of a header.
type Kinship uint8

// The kinships, from the loosest.
const (
	Unlisted   Kinship = iota
	Suggestive         // "tallest" for Height
	Synonymous         // "revenue" for Sales
)

// likeness raises a cosine to what the kinship is worth.
func (k Kinship) likeness(cosine float32) float32 {
	if k == Unlisted {
		return cosine
	}
	return min(max(cosine, headerLikeness)+.15+.15*float32(k), 1)
}

// A thesaurusLine is the lemmas that may be asked for a header's word.
type thesaurusLine struct {
	asked   []string
	kinship Kinship
}

// thesaurus finds the lines by the lemma of a header's word.
var thesaurus = sync.OnceValue(func() map[string][]*thesaurusLine {
	byHeader, lemmas := make(map[string][]*thesaurusLine, 4096), make(map[string]string, 8192)
	lemmasOf := func(words string) []string {
		list := strings.Fields(words)
		for i, word := range list {
			if list[i] = lemmas[word]; list[i] == "" {
				list[i] = text.Lemma(word)
				lemmas[word] = list[i]
			}
		}
		return list
	}
	for line := range listed(synonymList) {
		asked, headers, directed := strings.Cut(line, ":")
		entry := &thesaurusLine{lemmasOf(asked), Suggestive}
		if !directed {
			headers, entry.kinship = asked, Synonymous
		}
		for _, lemma := range lemmasOf(headers) {
			byHeader[lemma] = append(byHeader[lemma], entry)
		}
	}
	return byHeader
})

// kinOf gives the kinship of each lemma that may be asked for any of these lemmas of a header.
func kinOf(lemmas []string) map[string]Kinship {
	kin := map[string]Kinship{}
	for _, lemma := range lemmas {
		for _, line := range thesaurus()[lemma] {
			for _, asked := range line.asked {
				kin[asked] = max(kin[asked], line.kinship)
			}
		}
	}
	return kin
}

var abbreviations = sync.OnceValue(func() map[string][]string {
	longForms := map[string][]string{}
	for line := range listed(abbreviationList) {
		short, words, _ := strings.Cut(line, ":")
		longForms[short] = append(longForms[short], strings.Fields(words)...)
	}
	return longForms
})

// A spelling is a word with the words that it may be short for.
type spelling struct {
	text.Token
	// long has the lemmas of those words, the likeliest first, and likeliest is that one as it is written.
	long      []string
	likeliest string
	// keyOf is the lemma that the word identifies, if it runs an abbreviation and "key" or "id" together: "custkey".
	keyOf string
}

func spell(word text.Token) spelling {
	s := spelling{Token: word}
	for _, long := range slices.Backward(abbreviations()[word.Text]) {
		s.long, s.likeliest = slices.Insert(s.long, 0, text.Lemma(long)), long
	}
	for _, ending := range []string{"key", "id", "no", "num", "code"} {
		if short, ok := strings.CutSuffix(word.Text, ending); ok && len(short) > 2 && abbreviations()[short] != nil {
			s.keyOf = text.Lemma(abbreviations()[short][0])
		}
	}
	return s
}

func spellAll(words []text.Token) []spelling {
	spellings := make([]spelling, len(words))
	for i, word := range words {
		spellings[i] = spell(word)
	}
	return spellings
}

// standsFor reports whether one word is listed as short for the other.
func (s spelling) standsFor(other spelling) bool {
	return slices.Contains(s.long, other.Lemma) || slices.Contains(other.long, s.Lemma) || s.likeliest != "" && s.likeliest == other.likeliest
}

// listed gives the lines of a word list that are neither blank nor comments.
func listed(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(list) {
			if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "# ") && !yield(line) {
				return
			}
		}
	}
}
