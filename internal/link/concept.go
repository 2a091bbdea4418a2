package link

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/tabask/tabask/internal/text"
)

//go:embed concepts.txt
var conceptList string

// kindredLikeness is added to the cosine of two words that name one concept.
const kindredLikeness = 0.15

var conceptsByLemma = sync.OnceValue(func() map[string][]string {
	concepts := map[string][]string{}
	for line := range listed(conceptList) {
		if name, words, ok := strings.Cut(line, ":"); ok {
			for _, lemma := range text.Lemmas(words) {
				if list := concepts[lemma]; len(list) == 0 || list[len(list)-1] != name {
					concepts[lemma] = append(list, name)
				}
			}
		}
	}
	return concepts
})

// Concepts names the notions that a lemma may stand for, such as money for "takings".
func Concepts(lemma string) []string { return conceptsByLemma()[lemma] }

func kindred(a, b []string) bool {
	for _, x := range a {
		if slices.Contains(b, x) {
			return true
		}
	}
	return false
}

// SharesConcept reports whether a lemma stands for the same notion as a word of the column's name.
func (c *Column) SharesConcept(lemma string) bool {
	return slices.ContainsFunc(c.Words, func(t text.Token) bool { return kindred(Concepts(lemma), Concepts(t.Lemma)) })
}
