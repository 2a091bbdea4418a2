package unanimous

import (
	"fmt"
	"slices"
	"strings"
)

// Name is a thing that a phrase may stand for.
type Name struct {
	Type  string // replaces the phrase
	Value string // tells the thing from others of its type
}

// Names replaces names by their types, so that what is learned about one state
// holds for all. The zero value knows no names. Replace is safe for concurrent
// use between calls of Add and Learn.
type Names struct {
	meanings map[string][]Name
	longest  int             // words in the longest phrase
	ordinary map[string]bool // phrases that Learn has only seen used as plain words
	seen     map[sighting]bool
}

// sighting records that a name of some type was used with some clue.
type sighting struct{ clue, nameType string }

// mention is a phrase at words[from:to] that may be a name.
type mention struct {
	from, to int
	phrase   string
}

// Add gives a phrase, whose words are separated by spaces, one more meaning.
func (n *Names) Add(phrase string, name Name) {
	if n.meanings == nil {
		n.meanings, n.ordinary, n.seen = map[string][]Name{}, map[string]bool{}, map[sighting]bool{}
	}
	words := strings.Fields(phrase)
	phrase = strings.Join(words, " ")
	if !slices.Contains(n.meanings[phrase], name) {
		n.meanings[phrase] = append(n.meanings[phrase], name)
	}
	n.longest = max(n.longest, len(words))
}

// Learn is Replace for a training phrase whose names are known. It remembers
// the contexts in which each type was used.
func (n *Names) Learn(words []string, known []Name) (typed []string, found []Name) {
	var used []mention
	for _, m := range n.mentions(words) {
		i := slices.IndexFunc(n.meanings[m.phrase], func(name Name) bool { return slices.Contains(known, name) })
		if i < 0 {
			if _, met := n.ordinary[m.phrase]; !met {
				n.ordinary[m.phrase] = true
			}
			continue
		}
		name := n.meanings[m.phrase][i]
		n.ordinary[m.phrase] = false
		for _, clue := range m.clues(words) {
			n.seen[sighting{clue, name.Type}] = true
		}
		used, found = append(used, m), append(found, name)
	}
	return substitute(words, used, found), found
}

// Replace returns the words with each name replaced by its type, and the names
// in order. The longest phrase wins. A phrase with several meanings is an error
// unless the contexts seen by Learn leave just one.
func (n *Names) Replace(words []string) (typed []string, found []Name, err error) {
	var used []mention
	for _, m := range n.mentions(words) {
		if n.ordinary[m.phrase] {
			continue
		}
		meanings := n.meanings[m.phrase]
		for _, clue := range m.clues(words) {
			fitting := slices.DeleteFunc(slices.Clone(meanings), func(name Name) bool { return !n.seen[sighting{clue, name.Type}] })
			if len(fitting) > 0 {
				meanings = fitting
			}
		}
		if len(meanings) > 1 {
			return nil, nil, fmt.Errorf("%q could be %s or %s", m.phrase, meanings[0].Value, meanings[1].Value)
		}
		used, found = append(used, m), append(found, meanings[0])
	}
	return substitute(words, used, found), found, nil
}

func (n *Names) mentions(words []string) []mention {
	var found []mention
	for from := 0; from < len(words); from++ {
		for to := min(from+n.longest, len(words)); to > from; to-- {
			if phrase := strings.Join(words[from:to], " "); n.meanings[phrase] != nil {
				found = append(found, mention{from, to, phrase})
				from = to - 1
				break
			}
		}
	}
	return found
}

// clues lists what may settle a mention's type, the most trusted first.
func (m mention) clues(words []string) []string {
	around := func(from, to int) string { return strings.Join(words[max(from, 0):min(to, len(words))], " ") }
	return []string{
		"after " + around(m.from-1, m.from),
		"before " + around(m.to, m.to+1),
		"after " + around(m.from-2, m.from),
		"spelled " + m.phrase,
	}
}

func substitute(words []string, mentions []mention, names []Name) []string {
	var typed []string
	next := 0
	for i, m := range mentions {
		typed = append(append(typed, words[next:m.from]...), names[i].Type)
		next = m.to
	}
	return append(typed, words[next:]...)
}
