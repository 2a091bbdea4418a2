package geoquery

import (
	"maps"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/unanimous"
)

// fillers frame a question and add nothing to its form.
var fillers = strings.Fields(`the a an all what which is are s do does that there it them
	give me tell show list name names can could you please`)

// linkWords only say that their neighbours are related, and the neighbours' types say how.
var linkWords = strings.Fields(`in of with has have to on for through`)

// normalise drops and merges the words of a question whose names are already types.
func (r Rules) normalise(typed []string) []string {
	var words []string
	for _, word := range typed {
		switch {
		case word != strings.ToLower(word):
			words = append(words, r.placeholder(word))
		case r.DropFillers && slices.Contains(fillers, word), r.DropLinks && slices.Contains(linkWords, word):
		case r.Stem:
			words = append(words, text.Lemma(word))
		default:
			words = append(words, word)
		}
	}
	return words
}

// synonyms maps words to the word that stands for them.
type synonyms map[string]string

func (s synonyms) apply(words []string) []string {
	merged := slices.Clone(words)
	for i, word := range words {
		if other, has := s[word]; has {
			merged[i] = other
		}
	}
	return merged
}

// with returns a copy in which a stands for b too.
func (s synonyms) with(a, b string) synonyms {
	merged := synonyms{b: a}
	for word, other := range s {
		if other == b {
			other = a
		}
		merged[word] = other
	}
	return merged
}

// learnSynonyms merges two words when two questions with one form differ in
// nothing else, unless that makes more examples contradict each other.
func learnSynonyms(questions [][]string, forms []Form) synonyms {
	questions, forms = distinct(questions, forms)
	learned, refused := synonyms{}, map[[2]string]bool{}
	conflicts := countConflicts(learned, questions, forms)
	for {
		pair, found := bestPair(learned, questions, forms, refused)
		if !found {
			return learned
		}
		if merged := learned.with(pair[0], pair[1]); countConflicts(merged, questions, forms) <= conflicts {
			learned = merged
		} else {
			refused[pair] = true
		}
	}
}

// distinct drops repeats, which are common once names are types.
func distinct(questions [][]string, forms []Form) (keptQuestions [][]string, keptForms []Form) {
	seen := map[[2]string]bool{}
	for i, question := range questions {
		if key := [2]string{strings.Join(question, " "), forms[i].String()}; !seen[key] {
			seen[key] = true
			keptQuestions, keptForms = append(keptQuestions, question), append(keptForms, forms[i])
		}
	}
	return keptQuestions, keptForms
}

// bestPair returns the two words that replace each other in the most contexts.
func bestPair(s synonyms, questions [][]string, forms []Form, refused map[[2]string]bool) (best [2]string, found bool) {
	type context struct{ before, after, form string }
	seen, support := map[context][]string{}, map[[2]string]int{}
	for i, question := range questions {
		words, form := s.apply(question), forms[i].String()
		for j, word := range words {
			c := context{strings.Join(words[:j], " "), strings.Join(words[j+1:], " "), form}
			if slices.Contains(seen[c], word) {
				continue
			}
			for _, other := range seen[c] {
				support[[2]string{min(word, other), max(word, other)}]++
			}
			seen[c] = append(seen[c], word)
		}
	}
	for _, pair := range slices.SortedFunc(maps.Keys(support), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		if !refused[pair] && support[pair] > support[best] {
			best, found = pair, true
		}
	}
	return best, found
}

// countConflicts counts the examples that contradict those before them.
func countConflicts(s synonyms, questions [][]string, forms []Form) int {
	system, conflicts := unanimous.NewSystem(), 0
	for i, question := range questions {
		if system.Add(unanimous.Example{Source: unanimous.NGrams(s.apply(question), 2), Target: forms[i].Atoms()}) != nil {
			conflicts++
		}
	}
	return conflicts
}
