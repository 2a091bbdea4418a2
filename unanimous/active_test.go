package unanimous

import (
	"slices"
	"testing"
)

func TestSelectedLabelsAnswerEveryInput(t *testing.T) {
	for seed := range uint64(10) {
		draw := drawExamples(seed, 30, 10, 2, 6)
		s, labelled := drawnSystem(t, draw, 5)
		pool, inputs := make([]Example, 100), make([][]string, 100)
		for i := range pool {
			pool[i] = draw()
			inputs[i] = pool[i].Source
		}
		for _, i := range Select(labelled, inputs) {
			if s.Spans(inputs[i]) {
				t.Fatalf("seed %d: input %d needs no label", seed, i)
			}
			if err := s.Add(pool[i]); err != nil {
				t.Fatal(err)
			}
		}
		for _, e := range pool {
			if got, ok := s.Answer(e.Source); !ok || !slices.Equal(got, e.Target) {
				t.Fatalf("seed %d: got %v, %v for %v", seed, got, ok, e)
			}
		}
	}
}
