package link

import (
	"strings"
	"sync"

	"github.com/tabask/tabask/internal/text"

	_ "embed"
)

//go:embed aliases.txt
var aliasList string

// An alias is one way to write a thing that has several.
type alias struct {
	lemmas []string
	// code marks a spelling that cells use but people don't ask with, such as "IN" for Indiana.
	code   bool
	others []alias
}

// aliases finds each spelling by its first lemma.
var aliases = sync.OnceValue(func() map[string][]alias {
	byFirst := map[string][]alias{}
	for line := range listed(aliasList) {
		var group []alias
		for spelling := range strings.SplitSeq(line, ",") {
			group = append(group, alias{lemmas: text.Lemmas(spelling), code: spelling == strings.ToUpper(spelling)})
		}
		for _, a := range group {
			if !a.code {
				a.others = group
				byFirst[a.lemmas[0]] = append(byFirst[a.lemmas[0]], a)
			}
		}
	}
	return byFirst
})

// findAliases finds the values that the question names in another way: "Dutch" for "Netherlands" or "NED".
func (f *finder) findAliases() {
	for i, token := range f.Tokens {
		for _, a := range aliases()[token.Lemma] {
			for _, span := range f.phrase(a.lemmas) {
				if span.First() == i {
					f.findOthers(a, span)
				}
			}
		}
	}
}

func (f *finder) findOthers(a alias, span Span) {
	for _, other := range a.others {
		if indexOfPhrase(other.lemmas, a.lemmas) == 0 && len(other.lemmas) == len(a.lemmas) {
			continue
		}
		for _, e := range f.Catalog.Holding(other.lemmas[0]) {
			if other.code && len(e.Lemmas) > 1 && !strings.Contains(e.Text, strings.ToUpper(other.lemmas[0])) {
				continue
			}
			if indexOfPhrase(e.Lemmas, other.lemmas) >= 0 {
				f.record(e, span, other.lemmas, Alias)
			}
		}
	}
}
