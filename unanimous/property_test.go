package unanimous

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

var nestedMethods = []Method{LinearSystem, LinearProgram, IntegerProgram}

// A world is a seeded true mapping, and a way to draw inputs.
type world struct {
	*rand.Rand
	sources, targets []string
	mapping          map[string][]string
}

func newWorld(seed, sources, targets int) world {
	w := world{Rand: rand.New(rand.NewPCG(uint64(seed), 7)), mapping: map[string][]string{}}
	for i := range targets {
		w.targets = append(w.targets, fmt.Sprint("p", i))
	}
	for i := range sources {
		atom := fmt.Sprint("w", i)
		w.sources, w.mapping[atom] = append(w.sources, atom), w.draw(w.targets, 0, 2)
	}
	return w
}

func (w world) draw(atoms []string, least, most int) []string {
	drawn := make([]string, least+w.IntN(most-least+1))
	for i := range drawn {
		drawn[i] = atoms[w.IntN(len(atoms))]
	}
	return drawn
}

func (w world) truth(source []string) []string {
	var target []string
	for _, atom := range source {
		target = append(target, w.mapping[atom]...)
	}
	slices.Sort(target)
	return target
}

func (w world) uniform() []string { return w.draw(w.sources, 1, 5) }

// skewed nearly always draws the first few atoms.
func (w world) skewed() []string { return w.draw(w.sources[:1+w.IntN(1+w.IntN(len(w.sources)))], 1, 6) }

// clustered draws from one group of five atoms, as the paper's artificial data does.
func (w world) clustered() []string {
	from := 5 * w.IntN(len(w.sources)/5)
	return w.draw(w.sources[from:from+5], 5, 10)
}

// twinned never shows an atom without its neighbour, so that none can be told apart.
func (w world) twinned() []string {
	var source []string
	for range 1 + w.IntN(3) {
		i := 2 * w.IntN(len(w.sources)/2)
		source = append(source, w.sources[i], w.sources[i+1])
	}
	return source
}

// lopsided gives nearly parallel inputs with large counts, which strain floats.
func (w world) lopsided() []string {
	return slices.Concat(slices.Repeat(w.sources[:2], 40), slices.Repeat(w.draw(w.sources, 1, 1), 1+w.IntN(10)), w.uniform())
}

func (w world) label(n int, input func(world) []string) []Example {
	examples := make([]Example, n)
	for i := range examples {
		source := input(w)
		examples[i] = Example{Source: source, Target: w.truth(source)}
	}
	return examples
}

// corrupt adds or removes a target atom so many times.
func (w world) corrupt(examples []Example, mistakes int) {
	for range mistakes {
		e := &examples[w.IntN(len(examples))]
		if len(e.Target) > 0 && w.IntN(2) == 0 {
			i := w.IntN(len(e.Target))
			e.Target = slices.Delete(e.Target, i, i+1)
		} else {
			e.Target = append(e.Target, w.draw(w.targets, 1, 1)...)
		}
	}
}

// answers reports whether the model answers, and fails the test if it does so wrongly.
func (w world) answers(t *testing.T, m *Model, source []string) bool {
	t.Helper()
	p, ok := m.Predict(source)
	if ok && !slices.Equal(p.Target, w.truth(source)) {
		t.Fatalf("%v gave %v, want %v", source, p.Target, w.truth(source))
	}
	return ok
}

func trainedModel(t *testing.T, examples []Example, opts Options) *Model {
	t.Helper()
	m, err := Train(examples, opts)
	if err != nil {
		t.Fatalf("%+v on %v: %v", opts, examples, err)
	}
	return m
}

var samplers = map[string]func(world) []string{
	"uniform": world.uniform, "skewed": world.skewed, "clustered": world.clustered,
	"twinned": world.twinned, "lopsided": world.lopsided,
}

func TestAnswersAreRightAndSafeSetsNest(t *testing.T) {
	for name, sampler := range samplers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var answered [3]int
			for seed := range 20 {
				w := newWorld(seed, 20, 4)
				examples := w.label(2+seed, sampler)
				var models [3]*Model
				for k, method := range nestedMethods {
					models[k] = trainedModel(t, examples, Options{Method: method, NodeLimit: 10})
				}
				for _, input := range slices.Concat(w.label(10, sampler), w.label(15, world.uniform), examples[:1]) {
					safe := slices.Equal(input.Source, examples[0].Source)
					for k, m := range models {
						ok := w.answers(t, m, input.Source)
						if safe && !ok {
							t.Fatalf("seed %d: %s declined %v, which is safe", seed, nestedMethods[k], input.Source)
						}
						if safe = ok; ok {
							answered[k]++
						}
					}
				}
			}
			if answered[0] >= answered[1] || answered[0] <= 20 {
				t.Errorf("ls, lp and ilp answered %v: want ls past its training set, and lp past ls", answered)
			}
		})
	}
}

func TestANodeLimitOnlyCostsAnswers(t *testing.T) {
	var short, full int
	for seed := range 30 {
		w := newWorld(seed, 10, 2)
		examples := w.label(4, world.clustered)
		linear := trainedModel(t, examples, Options{Method: LinearProgram})
		limited := trainedModel(t, examples, Options{Method: IntegerProgram, NodeLimit: 1})
		patient := trainedModel(t, examples, Options{Method: IntegerProgram})
		for _, atom := range w.sources {
			source := []string{atom}
			if w.answers(t, limited, source) {
				short++
			} else if w.answers(t, linear, source) {
				t.Errorf("seed %d: lp answers %s and ilp does not", seed, atom)
			}
			if w.answers(t, patient, source) {
				full++
			}
		}
	}
	if short >= full {
		t.Errorf("one node answered %d, and the default %d", short, full)
	}
}

// everyMapping visits each way to give n atoms a count from 0 to most.
func everyMapping(n, most int, visit func(counts []int)) {
	counts := make([]int, n)
	for i := 0; i < n; {
		visit(counts)
		for i = 0; i < n && counts[i] == most; i++ {
			counts[i] = 0
		}
		if i < n {
			counts[i]++
		}
	}
}

// countUnder sums the counts of a source's atoms, of which there are at most ten kinds.
func countUnder(counts []int, source []string) int {
	sum := 0
	for _, atom := range source {
		sum += counts[atom[1]-'0']
	}
	return sum
}

// bruteForce returns the outputs of all mappings within the budget for each
// input. They may use a target atom that no example has.
func (w world) bruteForce(examples []Example, budget int, inputs [][]string) []map[string]bool {
	type column struct {
		counts []int
		cost   int
	}
	var columns [][]column
	for _, target := range append(slices.Clone(w.targets), "unseen") {
		wants, most := make([]int, len(examples)), 1
		for i, e := range examples {
			wants[i] = countsOf(e.Target)[target]
			most = max(most, wants[i]+budget)
		}
		var within []column
		everyMapping(len(w.sources), most, func(counts []int) {
			cost := 0
			for i, e := range examples {
				gap := countUnder(counts, e.Source) - wants[i]
				if cost += max(gap, -gap); cost > budget {
					return
				}
			}
			within = append(within, column{slices.Clone(counts), cost})
		})
		columns = append(columns, within)
	}
	outputs := make([]map[string]bool, len(inputs))
	for i, input := range inputs {
		outputs[i] = map[string]bool{}
		var extend func(output []int, left int)
		extend = func(output []int, left int) {
			if len(output) == len(columns) {
				outputs[i][fmt.Sprint(output)] = true
				return
			}
			for _, c := range columns[len(output)] {
				if c.cost <= left && len(outputs[i]) < 2 {
					extend(append(output, countUnder(c.counts, input)), left-c.cost)
				}
			}
		}
		extend(nil, budget)
	}
	return outputs
}

func TestIntegerProgramAgreesWithBruteForce(t *testing.T) {
	var answered, declined, refused int
	for seed := range 240 {
		w := newWorld(seed, 4, 2)
		budget := seed % 4
		examples := w.label(1+w.IntN(3+3*budget), world.uniform)
		w.corrupt(examples, w.IntN(budget+2))
		inputs := [][]string{w.uniform(), w.uniform(), examples[0].Source, {"w0"}, {"w1"}, {"w2", "w3"}}
		outputs := w.bruteForce(examples, budget, inputs)
		m, err := Train(examples, Options{Method: IntegerProgram, Budget: budget})
		if (err != nil) != (len(outputs[0]) == 0) {
			t.Fatalf("seed %d: error %v, but brute force found %v", seed, err, outputs[0])
		}
		if conflict, ok := errors.AsType[*Contradiction](err); ok {
			if len(w.bruteForce(pickAt(examples, conflict.Examples), budget, inputs[:1])[0]) > 0 {
				t.Fatalf("seed %d: a mapping fits examples %v", seed, conflict.Examples)
			}
			refused++
			continue
		}
		for i, input := range inputs {
			p, ok := m.Predict(input)
			counts := countsOf(p.Target)
			if ok != (len(outputs[i]) == 1) || ok && !outputs[i][fmt.Sprint([]int{counts["p0"], counts["p1"], 0})] {
				t.Fatalf("seed %d: %v gave %v, %v; brute force gave %v", seed, input, p.Target, ok, outputs[i])
			}
			if ok {
				answered++
			} else {
				declined++
			}
		}
	}
	if min(answered, declined, refused) < 30 {
		t.Errorf("too few of some case: %d answered, %d declined, %d refused", answered, declined, refused)
	}
}

func TestNoiseWithinTheBudgetGivesNoWrongAnswer(t *testing.T) {
	for name, sampler := range samplers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			answered := 0
			for seed := range 12 {
				w := newWorld(seed, 10, 4)
				examples, budget := w.label(15+3*seed, sampler), 1+seed%6
				if seed%2 == 0 {
					w.corrupt(examples, budget-w.IntN(2))
				} else {
					w.hide(examples, budget)
				}
				m := trainedModel(t, examples, Options{Method: IntegerProgram, Budget: budget, NodeLimit: 10})
				for _, input := range slices.Concat(w.label(6, sampler), w.label(6, world.uniform)) {
					if w.answers(t, m, input.Source) {
						answered++
					}
				}
			}
			if answered < 20 {
				t.Errorf("only %d answers", answered)
			}
		})
	}
}

// hide spends the mistakes on making the rarest source atom seem to mean nothing.
func (w world) hide(examples []Example, mistakes int) {
	uses := map[string]int{}
	for _, e := range examples {
		for _, atom := range e.Source {
			uses[atom]++
		}
	}
	rarest := ""
	for _, atom := range w.sources {
		if uses[atom] > 0 && len(w.mapping[atom]) > 0 && (rarest == "" || uses[atom] < uses[rarest]) {
			rarest = atom
		}
	}
	for i, e := range examples {
		without := w.truth(slices.DeleteFunc(slices.Clone(e.Source), func(atom string) bool { return atom == rarest }))
		if cost := len(e.Target) - len(without); cost <= mistakes {
			examples[i].Target, mistakes = without, mistakes-cost
		}
	}
}
