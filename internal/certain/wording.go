package certain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/unanimous"
)

// mark opens the names of slots and holes, which sets them apart from words and values.
const mark = "\x00"

// A wording is a question with a slot for each value, number and date that is beyond doubt.
type wording struct {
	// words has the punctuation too, which alone tells "A - B" from "A / B".
	words []string
	key   string
	slots []slot
}

// A slot is a claim that nothing contests.
type slot struct {
	claim
	// name is the kind, and the place among the question's slots of that kind.
	name     string
	spelling string
}

func wordingOf(q *link.Question, claims []claim) (w wording) {
	for i := 0; i < len(q.Tokens); i++ {
		w.punctuate(q.Before(i))
		if c, ok := uncontested(claims, i); ok {
			w.addSlot(slot{claim: c, spelling: text.Fold(q.Spelling(c.span))})
			i = c.span.Last()
		} else {
			w.words = append(w.words, q.Tokens[i].Text)
		}
	}
	w.punctuate(strings.TrimRight(q.Before(len(q.Tokens)), "?.! "))
	w.key = fmt.Sprintf("%q", w.words)
	return w
}

func (w *wording) punctuate(marks string) {
	if marks != "" {
		w.words = append(w.words, text.Fold(marks))
	}
}

// uncontested finds a claim that starts at a word, and shares its words only with shorter claims within it.
func uncontested(claims []claim, word int) (claim, bool) {
	for i, c := range claims {
		won := c.kind != "" && c.span.First() == word
		for j, rival := range claims {
			won = won && (i == j || c.span&rival.span == 0 || c.span != rival.span && c.span.Covers(rival.span))
		}
		if won {
			return c, true
		}
	}
	return claim{}, false
}

func (w *wording) addSlot(s slot) {
	place := 1
	for _, earlier := range w.slots {
		if earlier.kind == s.kind {
			place++
		}
	}
	s.name = fmt.Sprint(mark, s.kind, " #", place)
	if place > 1 && slices.Contains([]string{"and", "to", "through", "until", "-"}, w.words[len(w.words)-1]) && w.slots[len(w.slots)-1].fallsTo(s) {
		s.name += " falling"
	}
	w.words, w.slots = append(w.words, s.name), append(w.slots, s)
}

// fallsTo recognises "between 20 and 10", of which "between 10 and 20" proves nothing.
func (s slot) fallsTo(next slot) bool {
	from, to := s.fillers[0], next.fillers[0]
	return s.kind == next.kind && s.column == "" && (from.Number() > to.Number() || from.Text() > to.Text())
}

// blank stands in a program for one of the slot's fillers.
func (s slot) blank(filler int) *logic.Expr { return logic.Text(s.name + "/" + strconv.Itoa(filler)) }

func (s slot) usedIn(program *logic.Expr) bool {
	for _, e := range walk(program) {
		if strings.HasPrefix(e.Text(), s.name+"/") {
			return true
		}
	}
	return false
}

// fill puts the question's values in a program's blanks. It gives nil if one has no value.
func (w wording) fill(program *logic.Expr) *logic.Expr {
	fillers := map[string]*logic.Expr{}
	for _, s := range w.slots {
		for i, filler := range s.fillers {
			fillers[s.blank(i).Text()] = filler
		}
	}
	whole := true
	program = rewrite(program, func(e *logic.Expr) *logic.Expr {
		if filler, ok := fillers[e.Text()]; ok {
			return filler
		}
		whole = whole && !isBlank(e)
		return e
	})
	if !whole {
		return nil
	}
	return program
}

func isBlank(e *logic.Expr) bool {
	return e.Op == logic.TextLiteral && strings.HasPrefix(e.Text(), mark)
}

// pairs are the source atoms of a wording.
func pairs(words []string) []string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	return unanimous.NGrams(quoted, 2)
}

// pairsFixOrder reports whether no other order of the words has the same pairs. Another needs
// a word that comes three times, or two that alternate: "total A in x minus total B in y".
func pairsFixOrder(words []string) bool {
	var open []string
	for i, word := range words {
		before, after := slices.Contains(words[:i], word), slices.Contains(words[i+1:], word)
		switch {
		case before && (after || open[len(open)-1] != word):
			return false
		case before:
			open = open[:len(open)-1]
		case after:
			open = append(open, word)
		}
	}
	return true
}
