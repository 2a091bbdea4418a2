package macro

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/score"
)

// wordsOf takes capitalised words for nouns.
func wordsOf(question string) (words []Word) {
	for w := range strings.FieldsSeq(question) {
		words = append(words, Word{score.Of(w), w[0] < 'a'})
	}
	return words
}

func TestEditDistance(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want int
	}{{"a b c", "a b c", 0}, {"a b c", "a c", 1}, {"a b", "x a y", 2}, {"", "a b", 2}, {"a b c", "c b a", 2}} {
		a := wordsOf(c.a)
		if got := editDistance(a, wordsOf(c.b), make([]int, len(a)+1)); got != c.want {
			t.Errorf("%q to %q: got %d, want %d", c.a, c.b, got, c.want)
		}
	}
}

func TestTriggersTheMacrosOfTheNearestQuestions(t *testing.T) {
	counting, ranking := Macro{1, 1}, Macro{2, 2}
	var examples []Example
	for i := range 2 * neighbours {
		noun := " N" + strings.Repeat("x", i)
		examples = append(examples, Example{wordsOf("how many" + noun), counting}, Example{wordsOf("which has most" + noun), ranking})
	}
	grammar := Induce(examples)
	for question, want := range map[string]Macro{"how many Green Sea Turtles": counting, "which Turtle has most Eggs": ranking} {
		if got := slices.Collect(maps.Keys(grammar.Trigger(wordsOf(question)))); !slices.Equal(got, []Macro{want}) {
			t.Errorf("%s: got %v, want %v", question, got, want)
		}
	}
}
