package learn

import (
	"context"
	"slices"

	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/score"
)

// Folds is how many parts the tables are split in. Each is judged by a parser of the others, with a
// committee of one parser for each of those.
const Folds = parser.CommitteeSize + 1

// Panel is a parser of all examples, and the parsers that show how it does on tables it has not seen.
type Panel struct {
	All *score.Packed
	// Without has a parser of all folds but each one, and Only a parser of each fold alone.
	Without, Only [Folds]*score.Packed
}

// TrainPanel learns all parsers of a panel at once.
func TrainPanel(ctx context.Context, examples []Example, settings Settings) (*Panel, error) {
	const all = 1<<Folds - 1
	samples := []Sample{{Folds: all, Leads: 2}}
	for fold := range Folds {
		samples = append(samples, Sample{Folds: all &^ (1 << fold), Leads: 1}, Sample{Folds: 1 << fold})
	}
	weights, err := TrainSamples(ctx, examples, samples, settings)
	if err != nil {
		return nil, err
	}
	panel := &Panel{All: score.Pack(weights[0])}
	for fold := range Folds {
		panel.Without[fold], panel.Only[fold] = score.Pack(weights[1+2*fold]), score.Pack(weights[2+2*fold])
	}
	return panel, nil
}

// Committee is the parsers of one fold each that have not seen the given fold.
func (p *Panel) Committee(without int) []*score.Packed {
	return slices.Delete(slices.Clone(p.Only[:]), without, without+1)
}

// Try reads each example with the parsers that have not seen its fold. Of the setup it keeps all but the weights.
func (p *Panel) Try(ctx context.Context, examples []Example, setup parser.Setup) (trials []Trial, err error) {
	for fold := range Folds {
		held := slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return e.Fold() != fold })
		found := make([]Trial, len(held))
		setup.Weights, setup.Committee = p.Without[fold], p.Committee(fold)
		if err := Survey(ctx, held, setup, func(i int, candidates []parser.Candidate, _ []bool) {
			e, readings := &held[i], parser.Readings(candidates)
			if len(readings) == 0 {
				return
			}
			if c := decide.NewCase(e.Question, readings); c.Objection() == "" {
				found[i] = Trial{c.Evidence(), e.accepts(readings[0].Result), e.Group, e.Audience}
			}
		}); err != nil {
			return nil, err
		}
		trials = append(trials, slices.DeleteFunc(found, func(t Trial) bool { return t.Evidence.Figures == nil })...)
	}
	return trials, nil
}
