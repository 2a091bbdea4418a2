package unanimous

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
)

// lessons reads examples written as "source atoms > target atoms".
func lessons(lines ...string) []Example {
	examples := make([]Example, len(lines))
	for i, line := range lines {
		source, target, _ := strings.Cut(line, ">")
		examples[i] = Example{Source: strings.Fields(source), Target: strings.Fields(target)}
	}
	return examples
}

func replyOf(m *Model, input string) string {
	p, ok := m.Predict(strings.Fields(input))
	if !ok {
		return "?"
	}
	return strings.Join(p.Target, " ")
}

func TestWhatEachMethodAnswers(t *testing.T) {
	poster := lessons("area of Iowa > area IA", "cities in Ohio > city OH", "cities in Iowa > city IA")
	for _, c := range []struct {
		examples []Example
		input    string
		want     [3]string // ls, lp, ilp
	}{
		{poster, "area of Ohio", [3]string{"OH area", "OH area", "OH area"}},
		{poster, "Ohio area", [3]string{"?", "?", "?"}},
		{poster, "area of Texas", [3]string{"?", "?", "?"}},
		{poster, "Ohio", [3]string{"?", "OH", "OH"}},
		{poster, "", [3]string{"", "", ""}},
		{nil, "a", [3]string{"?", "?", "?"}},
		{lessons("a b >"), "a", [3]string{"?", "", ""}},
		{lessons("a a b > x"), "b", [3]string{"?", "?", "x"}},
		{lessons("a b > x", "a b c d > x"), "c", [3]string{"?", "", ""}},
	} {
		for k, method := range nestedMethods {
			if got := replyOf(trainedModel(t, c.examples, Options{Method: method}), c.input); got != c.want[k] {
				t.Errorf("%s on %v: %q gave %q, want %q", method, c.examples, c.input, got, c.want[k])
			}
		}
	}
}

func TestTrainNamesTheExamplesThatConflict(t *testing.T) {
	for _, c := range []struct {
		opts     Options
		examples []Example
		want     []int
	}{
		{Options{}, lessons("a > x", "b > y", "a > z"), []int{0, 2}},
		{Options{Method: LinearProgram}, lessons("c > z", "a > x", "a d > x", "a b > y"), []int{1, 3}},
		{Options{Method: IntegerProgram}, lessons("c > z", "a a > x"), []int{1}},
		{Options{Method: IntegerProgram, Budget: 1}, lessons("a > x", "b > z", "a > y"), []int{0, 2}},
		{Options{Method: IntegerProgram, Budget: 1}, lessons("a > x", "> y z"), []int{1}},
	} {
		_, err := Train(c.examples, c.opts)
		if conflict, ok := errors.AsType[*Contradiction](err); !ok || !slices.Equal(conflict.Examples, c.want) {
			t.Errorf("%+v on %v: got %v, want examples %v", c.opts, c.examples, err, c.want)
		}
	}
}

func TestTrainRefusesBadOptions(t *testing.T) {
	for want, opts := range map[string]Options{
		`unknown method "qp"`:           {Method: "qp"},
		"budget cannot be negative":     {Method: IntegerProgram, Budget: -1},
		"node limit cannot be negative": {NodeLimit: -1},
		"budget needs the method ilp":   {Budget: 1},
		"filter is for":                 {Method: IntegerProgram, Filter: true},
	} {
		if _, err := Train(nil, opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", opts, err, want)
		}
	}
}

func TestABudgetAllowsForHiddenTargets(t *testing.T) {
	examples := lessons("a >", "a >", "b > x", "b > x", "b > x")
	for budget, want := range map[int][2]string{1: {"", "x"}, 2: {"?", "x"}, 3: {"?", "?"}, math.MaxInt: {"?", "?"}} {
		m := trainedModel(t, examples, Options{Method: IntegerProgram, Budget: budget})
		if got := [2]string{replyOf(m, "a"), replyOf(m, "b")}; got != want {
			t.Errorf("budget %d: got %q, want %q", budget, got, want)
		}
	}
}

func TestFilterKeepsTheCallersNumbers(t *testing.T) {
	examples := lessons("a > y", "a > x", "a > x", "b > y", "c > x", "c > z")
	for _, method := range nestedMethods[:2] {
		m := trainedModel(t, examples, Options{Method: method, Filter: true})
		if got := m.Dropped(); !slices.Equal(got, []int{0, 4, 5}) {
			t.Errorf("%s dropped %v, want the outvoted example and both sides of the tie", method, got)
		}
		source := []string{"a", "b"}
		if p, _ := m.Predict(source); len(p.Certificate) != 2 || p.Certificate[0].Example != 1 || p.Certificate[1].Example != 3 {
			t.Errorf("%s certified %v by %v", method, source, p.Certificate)
		}
	}
}

func TestFilterDropsJustTheMistakesFromAmpleData(t *testing.T) {
	for seed := range 10 {
		w := newWorld(seed, 15, 6)
		examples := w.label(120, world.uniform)
		w.corrupt(examples, seed)
		var want []int
		for i, e := range examples {
			if !slices.Equal(slices.Sorted(slices.Values(e.Target)), w.truth(e.Source)) {
				want = append(want, i)
			}
		}
		m := trainedModel(t, examples, Options{Method: nestedMethods[seed%2], Filter: true})
		if !slices.Equal(m.Dropped(), want) || !w.answers(t, m, w.sources) {
			t.Errorf("seed %d: dropped %v, want %v and an answer", seed, m.Dropped(), want)
		}
	}
}

func TestAModelPredictsConcurrently(t *testing.T) {
	m := trainedModel(t, lessons("a a b > x", "c d > y"), Options{Method: IntegerProgram})
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got := replyOf(m, "b c d") + replyOf(m, "c"); got != "x y?" {
				t.Errorf("got %q", got)
			}
		})
	}
	group.Wait()
}
