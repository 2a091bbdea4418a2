package training

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/learn"
	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/similarity"
	"github.com/tabask/tabask/internal/vectors"
)

const (
	defaultEpochs = 3
	rate          = 0.04
	l1            = 0.32
)

// The defaults of [Options.Elimination] and [Options.Sharpness].
const (
	DefaultElimination = 0.6
	DefaultSharpness   = 30
)

// Objective is what training maximises.
type Objective = learn.Objective

// SoftmaxMargin is [Likelihood] with a head start for the wrong programs.
const SoftmaxMargin = learn.SoftmaxMargin

// The objectives of "Tackling Spuriousness with Similarity". The last of each pair uses similarity.
const (
	Likelihood             = learn.Likelihood
	Top                    = learn.Top
	TopElimination         = learn.TopElimination
	Meritocratic           = learn.Meritocratic
	SimilarityMeritocratic = learn.SimilarityMeritocratic
)

// Options steer [Train]. The zero value has the defaults.
type Options struct {
	// Seed decides the order of the examples.
	Seed uint64
	// Epochs is the number of passes over the examples.
	Epochs int
	// Vectors names a file that [ImportVectors] wrote. If it is empty, the built-in model's vectors are used.
	Vectors string
	// Objective is [SoftmaxMargin] if it is empty.
	Objective Objective
	// Elimination is the share of consistent programs that [TopElimination] drops, and Sharpness
	// the constant of the softmax in [SimilarityMeritocratic].
	Elimination, Sharpness float64
	// Reward is the similarity model of those two objectives. If it is nil, they use the bag of words.
	Reward *Similarity
	// SimilarityFeature makes the bag of words' score a feature of the parser.
	SimilarityFeature bool
	// Macros restricts the model's search to the shapes of program that similar training questions had.
	Macros bool
	// SkipCalibration learns the parser alone, in about half the time. Its confidence is then only a guess.
	SkipCalibration bool
	// Progress, if set, hears how many examples of an epoch are done. Epochs count from 1.
	Progress func(epoch, done, total int)
}

// Train learns a model from the questions and answers in example files, on all cores.
// The same files and options give the same model.
func Train(ctx context.Context, files []string, opts Options) (*tabask.Model, error) {
	known, err := loadVectors(opts.Vectors)
	if err != nil {
		return nil, err
	}
	learned := &model.Model{Vectors: known, SimilarityFeature: opts.SimilarityFeature}
	settings, err := opts.settings(learned)
	if err != nil {
		return nil, err
	}
	examples, err := prepare(files, known)
	if err != nil {
		return nil, err
	}
	fit := fitCalibrated
	if opts.SkipCalibration {
		fit = fitParser
	}
	if err := fit(ctx, learned, examples, settings); err != nil {
		return nil, err
	}
	if opts.Macros {
		if learned.Macros, err = learn.InduceMacros(ctx, examples, learned.Setup()); err != nil {
			return nil, err
		}
	}
	return tabask.ReadModel(bytes.NewReader(learned.Encode()))
}

func fitParser(ctx context.Context, learned *model.Model, examples []learn.Example, settings learn.Settings) error {
	weights, err := learn.Train(ctx, examples, settings)
	if err == nil {
		learned.Weights = score.Pack(weights)
	}
	return err
}

func fitCalibrated(ctx context.Context, learned *model.Model, examples []learn.Example, settings learn.Settings) error {
	panel, err := learn.TrainPanel(ctx, examples, settings)
	if err != nil {
		return err
	}
	learned.Weights, learned.Committee = panel.All, panel.Committee(0)
	trials, err := panel.Try(ctx, examples, learned.Setup())
	learned.Gate = learn.FitGate(trials)
	return err
}

func (o Options) settings(learned *model.Model) (learn.Settings, error) {
	s := learn.Settings{
		Seed: o.Seed, Epochs: cmp.Or(o.Epochs, defaultEpochs), Rate: rate, L1: l1, Progress: o.Progress,
		Objective: cmp.Or(o.Objective, SoftmaxMargin), Reward: similarity.NewBagOfWords(learned.Vectors), Feature: learned.Setup().Similarity,
		Elimination: cmp.Or(o.Elimination, DefaultElimination), Sharpness: cmp.Or(o.Sharpness, DefaultSharpness),
	}
	if o.Reward != nil {
		s.Reward = o.Reward.model
	}
	switch {
	case !slices.Contains(learn.Objectives(), s.Objective):
		return s, fmt.Errorf("unknown objective %q: choose one of %v", s.Objective, learn.Objectives())
	case !(s.Elimination > 0 && s.Elimination < 1):
		return s, errors.New("the elimination ratio must be between 0 and 1")
	case !(s.Sharpness > 0) || math.IsInf(s.Sharpness, 0):
		return s, errors.New("the sharpness must be a number above 0")
	}
	return s, nil
}

func loadVectors(path string) (*vectors.Table, error) {
	if path == "" {
		builtIn, err := model.Default()
		if err != nil {
			return nil, err
		}
		return builtIn.Vectors, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	known, err := vectors.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return known, nil
}
