package learn

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tabask/tabask/internal/boost"
	"github.com/tabask/tabask/internal/decide"
)

// Trial is a question that a parser read without having trained on its table, and that passed the hard rules.
type Trial struct {
	Evidence decide.Evidence
	Right    bool
	// Group is the same for all questions on one table.
	Group uint64
	// Audience is the kind of question, among which the threshold must hold its precision.
	Audience Audience
}

const (
	gateFolds  = 5
	gateTrees  = 250
	wordEpochs = 2
	wordRate   = 0.04
	// minTrials is the fewest that a gate is learned from.
	minTrials = 1000
)

// FitGate learns a gate, and sets its threshold on confidences that were predicted out of fold too.
func FitGate(trials []Trial) *decide.Gate {
	if len(trials) < minTrials {
		return decide.Uncalibrated()
	}
	cases := make([]boost.Case, len(trials))
	gate := &decide.Gate{Words: fitWords(trials)}
	// The forest must see the wording's opinion as it will be for new questions.
	crossFit(trials, trials, fitWords, func(words *decide.WordWeights, i int) {
		opinion := words.Opinion(trials[i].Evidence)
		cases[i] = boost.Case{Inputs: decide.Inputs(trials[i].Evidence, opinion), Offset: opinion, Yes: trials[i].Right}
	})
	fitForest := func(cases []boost.Case) boost.Forest { return boost.Fit(cases, gateTrees) }
	gate.Forest = fitForest(cases)
	outcomes := make([]outcome, len(trials))
	crossFit(trials, cases, fitForest, func(forest boost.Forest, i int) {
		outcomes[i] = outcome{boost.Chance(cases[i].Offset + forest.LogOdds(cases[i].Inputs)), trials[i].Right, trials[i].Audience}
	})
	slices.SortStableFunc(outcomes, func(a, b outcome) int { return cmp.Compare(b.confidence, a.confidence) })
	gate.Threshold = threshold(outcomes)
	return gate
}

// crossFit fits a model without each fold of the items in turn, and applies it to that fold.
func crossFit[Item, Model any](trials []Trial, items []Item, fit func([]Item) Model, apply func(m Model, item int)) {
	var group sync.WaitGroup
	for fold := range uint64(gateFolds) {
		group.Go(func() {
			var others []Item
			for i, t := range trials {
				if t.Group%gateFolds != fold {
					others = append(others, items[i])
				}
			}
			model := fit(others)
			for i, t := range trials {
				if t.Group%gateFolds == fold {
					apply(model, i)
				}
			}
		})
	}
	group.Wait()
}

// fitWords is logistic regression by AdaGrad.
func fitWords(trials []Trial) *decide.WordWeights {
	weights, squares := new(decide.WordWeights), new(decide.WordWeights)
	random := rand.New(rand.NewPCG(1, 1))
	for range wordEpochs {
		for _, i := range random.Perm(len(trials)) {
			slope := -float32(boost.Chance(weights.Opinion(trials[i].Evidence)))
			if trials[i].Right {
				slope++
			}
			for _, k := range trials[i].Evidence.Words {
				slot := weights.Slot(k)
				squares[slot] += slope * slope
				weights[slot] += wordRate * slope / float32(math.Sqrt(float64(squares[slot]+smoothing)))
			}
		}
	}
	return weights
}
