package unanimous

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// choicesFrom reads choices written as "source atoms > one target | another".
func choicesFrom(lines ...string) []Choice {
	choices := make([]Choice, len(lines))
	for i, line := range lines {
		source, targets, _ := strings.Cut(line, ">")
		choices[i].Source = strings.Fields(source)
		for target := range strings.SplitSeq(targets, "|") {
			choices[i].Targets = append(choices[i].Targets, strings.Fields(target))
		}
	}
	return choices
}

// blur hides each true target among decoys: near misses, and other inputs' targets.
func (w world) blur(examples []Example, decoys int) []Choice {
	choices := make([]Choice, len(examples))
	for i, e := range examples {
		targets := [][]string{e.Target}
		for range w.IntN(decoys + 1) {
			decoy := []Example{{Target: slices.Clone(e.Target)}, {Target: w.truth(w.uniform())}}[w.IntN(2):][:1]
			w.corrupt(decoy, 1)
			targets = append(targets, decoy[0].Target)
		}
		w.Shuffle(len(targets), func(a, b int) { targets[a], targets[b] = targets[b], targets[a] })
		choices[i] = Choice{Source: e.Source, Targets: targets}
	}
	return choices
}

func TestDenotationsAnswerWithoutSettlingEveryChoice(t *testing.T) {
	choices := choicesFrom("a > x | y", "b > x | y", "a b > x y", "c > z | w", "c d > z | v")
	for _, method := range nestedMethods {
		m, err := TrainOnDenotations(choices, Options{Method: method})
		if err != nil {
			t.Fatal(err)
		}
		for input, want := range map[string]string{"a": "?", "a b c": "x y z", "e": "?"} {
			if got := replyOf(m, input); got != want {
				t.Errorf("%s: %q gave %q, want %q", method, input, got, want)
			}
		}
	}
}

func TestDenotationsRecoverATrueMapping(t *testing.T) {
	var answered [3]int
	for seed := range 12 {
		w := newWorld(seed, 15, 6)
		choices, inputs := w.blur(w.label(8+3*seed, world.uniform), 3), w.label(10, world.uniform)
		for k, method := range nestedMethods {
			m, err := TrainOnDenotations(choices, Options{Method: method})
			if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, method, err)
			}
			for _, input := range inputs {
				if w.answers(t, m, input.Source) {
					answered[k]++
				}
			}
		}
	}
	if answered[0] < 40 || !slices.IsSorted(answered[:]) {
		t.Errorf("ls, lp and ilp answered %v of 120", answered)
	}
}

func TestDenotationsAgreeWithBruteForce(t *testing.T) {
	for seed := range 60 {
		w := newWorld(seed, 3, 2)
		choices, inputs := w.blur(w.label(3, world.uniform), 2), [][]string{{"w0"}, {"w1", "w2"}, w.uniform()}
		outputs := []map[string]bool{{}, {}, {}}
		everyMapping(len(choices), 2, func(selected []int) {
			var examples []Example
			for i, c := range choices {
				if selected[i] >= len(c.Targets) {
					return
				}
				examples = append(examples, Example{Source: c.Source, Target: c.Targets[selected[i]]})
			}
			for i, found := range w.bruteForce(examples, 0, inputs) {
				for output := range found {
					outputs[i][output] = true
				}
			}
		})
		m, err := TrainOnDenotations(choices, Options{Method: IntegerProgram})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for i, input := range inputs {
			if ok := w.answers(t, m, input); ok != (len(outputs[i]) == 1) {
				t.Errorf("seed %d: %v answered: %v; brute force gave %v", seed, input, ok, outputs[i])
			}
		}
	}
}

func TestDenotationErrors(t *testing.T) {
	for want, choices := range map[string][]Choice{
		"[0 2]": choicesFrom("a > x | y", "b > x", "a > z | w"),
		"[1]":   append(choicesFrom("a > x"), Choice{Source: []string{"b"}}),
	} {
		_, err := TrainOnDenotations(choices, Options{})
		if conflict, ok := errors.AsType[*Contradiction](err); !ok || fmt.Sprint(conflict.Examples) != want {
			t.Errorf("%v: got %v, want choices %s", choices, err, want)
		}
	}
	if _, err := TrainOnDenotations(nil, Options{Filter: true}); err == nil {
		t.Error("the filter was accepted")
	}
}
