package unanimous

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestParaphrasesNeedNoKnownOutput(t *testing.T) {
	s := systemOf(t, randomPrime(), "area of Iowa > area IA", "size of Iowa > area IA", "cities in Iowa > city IA")
	var inputs [][]string
	for phrase := range strings.SplitSeq("area,cities,size,area Utah,Utah size,size Ohio,area Utah Utah", ",") {
		inputs = append(inputs, strings.Fields(phrase))
	}
	if got := fmt.Sprint(s.Paraphrases(inputs)); got != "[[0 2] [3 4]]" || s.Spans(inputs[0]) {
		t.Errorf("got %s", got)
	}
}

func TestParaphrasesHoldInTheTrueMapping(t *testing.T) {
	for _, size := range []int{8, 60} { // too few to settle the mapping, and plenty
		draw := drawExamples(3, 12, 3, 1, 3)
		s, _ := drawnSystem(t, draw, size)
		inputs, targets := make([][]string, 60), make([][]string, 60)
		for i := range inputs {
			e := draw()
			inputs[i], targets[i] = e.Source, e.Target
		}
		groups := s.Paraphrases(inputs)
		for i := range inputs {
			for j := range i {
				grouped := slices.ContainsFunc(groups, func(g []int) bool { return slices.Contains(g, i) && slices.Contains(g, j) })
				same := slices.Equal(targets[i], targets[j])
				if grouped != s.SameMeaning(inputs[i], inputs[j]) || grouped && !same || size == 60 && grouped != same {
					t.Fatalf("%d examples: %v and %v: grouped %v, the same %v", size, inputs[i], inputs[j], grouped, same)
				}
			}
		}
	}
}
