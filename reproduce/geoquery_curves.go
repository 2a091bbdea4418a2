package reproduce

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/geoquery"
	"github.com/tabask/tabask/unanimous"
)

// geoQuerySteps is the number of training sizes on a curve.
const geoQuerySteps = 10

// SizeCurves measures bags on the test questions against the number of training
// examples, for the three tests and least squares. Each test learns from the
// examples that the L1 filter keeps.
func (g *GeoQuery) SizeCurves(ctx context.Context, seed uint64) ([]Curve, error) {
	test, err := g.readTest()
	if err != nil {
		return nil, err
	}
	methods := []unanimous.Method{unanimous.LinearSystem, unanimous.LinearProgram, unanimous.IntegerProgram}
	curves := []Curve{{Name: "linear system"}, {Name: "linear program"}, {Name: "integer program"}, {Name: "least squares"}}
	examples := g.shuffled(seed)
	for _, size := range g.sizes() {
		encoder := geoquery.NewEncoder(g.facts, examples[:size], geoquery.DefaultRules())
		kept, err := withoutNoise(encoder.Examples())
		if err != nil {
			return nil, err
		}
		for i := range curves {
			var predict bagPredictor
			if i == len(methods) {
				predict = LeastSquares(encoder.Examples())
			} else if predict, err = learnOrDecline(kept, unanimous.Options{Method: methods[i]}); err != nil {
				return nil, err
			}
			if err := curves[i].measureBags(ctx, size, encoder, predict, test); err != nil {
				return nil, err
			}
		}
	}
	return curves, nil
}

// NoiseCurves measures the integer program, on all the examples, against its noise budget.
func (g *GeoQuery) NoiseCurves(ctx context.Context, budgets []int) ([]Curve, error) {
	test, err := g.readTest()
	if err != nil {
		return nil, err
	}
	curve := Curve{Name: "integer program"}
	for _, budget := range budgets {
		predict, err := learnOrDecline(g.parser.Examples(), unanimous.Options{Method: unanimous.IntegerProgram, Budget: budget})
		if err != nil {
			return nil, err
		}
		if err := curve.measureBags(ctx, budget, g.parser.Encoder, predict, test); err != nil {
			return nil, err
		}
	}
	return []Curve{curve}, nil
}

// ActiveCurves compares labelling questions at random with labelling first those
// outside the span of the others. Neither uses synonyms, which come from labels.
func (g *GeoQuery) ActiveCurves(ctx context.Context, seed uint64) ([]Curve, error) {
	test, err := g.readTest()
	if err != nil {
		return nil, err
	}
	rules := geoquery.DefaultRules()
	rules.Synonyms = false
	passive := g.shuffled(seed)
	curves := []Curve{{Name: "passive"}, {Name: "active"}}
	for i, examples := range [][]geoquery.Example{passive, g.informativeFirst(passive, rules)} {
		for _, size := range g.sizes() {
			encoder := geoquery.NewEncoder(g.facts, examples[:size], rules)
			predict, err := learnUnanimously(encoder.Examples(), unanimous.Options{Filter: true})
			if err != nil {
				return nil, err
			}
			if err := curves[i].measureBags(ctx, size, encoder, predict, test); err != nil {
				return nil, err
			}
		}
	}
	return curves, nil
}

// informativeFirst orders examples without looking at their forms: questions
// that widen the span, then those with a name whose type is in doubt, then the rest.
func (g *GeoQuery) informativeFirst(examples []geoquery.Example, rules geoquery.Rules) []geoquery.Example {
	unlabelled := geoquery.NewEncoder(g.facts, nil, rules)
	sources := make([][]string, len(examples))
	for i, e := range examples {
		sources[i], _, _ = unlabelled.Source(e.Question) // nil when a name is in doubt
	}
	chosen := unanimous.Select(nil, sources)
	var informative, doubtful, rest []geoquery.Example
	for i, e := range examples {
		switch {
		case slices.Contains(chosen, i):
			informative = append(informative, e)
		case sources[i] == nil:
			doubtful = append(doubtful, e)
		default:
			rest = append(rest, e)
		}
	}
	return slices.Concat(informative, doubtful, rest)
}

// shuffled is needed because the file is in alphabetical order.
func (g *GeoQuery) shuffled(seed uint64) []geoquery.Example {
	examples := slices.Clone(g.examples)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples
}

func (g *GeoQuery) sizes() []int {
	var sizes []int
	for step := 1; step <= geoQuerySteps; step++ {
		sizes = append(sizes, max(1, step*len(g.examples)/geoQuerySteps))
	}
	return slices.Compact(sizes)
}

func withoutNoise(examples []unanimous.Example) ([]unanimous.Example, error) {
	model, err := unanimous.Train(examples, unanimous.Options{Filter: true})
	if err != nil {
		return nil, err
	}
	for _, i := range slices.Backward(model.Dropped()) {
		examples = slices.Delete(examples, i, i+1)
	}
	return examples, nil
}

// learnOrDecline gives a predictor that never answers if no mapping fits the examples.
func learnOrDecline(examples []unanimous.Example, opts unanimous.Options) (bagPredictor, error) {
	predict, err := learnUnanimously(examples, opts)
	if conflict := new(unanimous.Contradiction); errors.As(err, &conflict) {
		return func([]string) ([]string, bool) { return nil, false }, nil
	}
	return predict, err
}

// measureBags adds the point at x. Precision is 1 when nothing is answered.
func (c *Curve) measureBags(ctx context.Context, x int, encoder *geoquery.Encoder, predict bagPredictor, test []geoquery.Example) error {
	var answered, right float64
	bags := map[string][]string{} // many questions differ only in a name, and the integer program is slow
	for _, e := range test {
		if err := ctx.Err(); err != nil {
			return err
		}
		source, _, err := encoder.Source(e.Question)
		if err != nil {
			continue // a name in doubt is "don't know"
		}
		key := strings.Join(source, " ")
		bag, known := bags[key]
		if !known {
			if predicted, ok := predict(source); ok {
				bag = predicted
			}
			bags[key] = bag
		}
		if len(bag) > 0 {
			answered++
			if slices.Equal(bag, encoder.Target(e.Form)) {
				right++
			}
		}
	}
	precision := 1.0
	if answered > 0 {
		precision = right / answered
	}
	c.X, c.Precision, c.Recall = append(c.X, float64(x)), append(c.Precision, precision), append(c.Recall, right/float64(len(test)))
	return nil
}
