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
	"time"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/dataset"
	"github.com/tabask/tabask/internal/learn"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/internal/similarity"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/vectors"
)

const (
	defaultEpochs = 3
	rate          = 0.1
	l1            = 0.02
)

// The defaults of [Options.Elimination] and [Options.Sharpness].
const (
	DefaultElimination = 0.6
	DefaultSharpness   = 30
)

// Objective is what training maximises.
type Objective = learn.Objective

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
	// Objective is [Likelihood] if it is empty.
	Objective Objective
	// Elimination is the share of consistent programs that [TopElimination] drops, and Sharpness
	// the constant of the softmax in [SimilarityMeritocratic].
	Elimination, Sharpness float64
	// Reward is the similarity model of those two objectives. If it is nil, they use the bag of words.
	Reward similarity.Model
	// SimilarityFeature makes the bag of words' score a feature of the parser.
	SimilarityFeature bool
	// Macros restricts the model's search to the shapes of program that similar training questions had.
	Macros bool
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
	if learned.Weights, err = learn.Train(ctx, examples, settings); err != nil {
		return nil, err
	}
	if opts.Macros {
		if learned.Macros, err = learn.InduceMacros(ctx, examples, learned.Setup()); err != nil {
			return nil, err
		}
	}
	return tabask.ReadModel(bytes.NewReader(learned.Encode()))
}

func (o Options) settings(learned *model.Model) (learn.Settings, error) {
	s := learn.Settings{
		Seed: o.Seed, Epochs: cmp.Or(o.Epochs, defaultEpochs), Rate: rate, L1: l1, Progress: o.Progress,
		Objective: cmp.Or(o.Objective, Likelihood), Reward: o.Reward, Feature: learned.Setup().Similarity,
		Elimination: cmp.Or(o.Elimination, DefaultElimination), Sharpness: cmp.Or(o.Sharpness, DefaultSharpness),
	}
	if s.Reward == nil {
		s.Reward = similarity.NewBagOfWords(learned.Vectors)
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

// prepare links each answerable example to its table.
func prepare(files []string, known *vectors.Table) (examples []learn.Example, err error) {
	// A fixed clock keeps the model the same from one day to the next.
	now := time.Date(2025, time.June, 15, 12, 0, 0, 0, time.UTC)
	tables, linkers := dataset.NewTables(), map[*table.Table]*link.Linker{}
	for _, file := range files {
		listed, err := dataset.Read(file)
		if err != nil {
			return nil, err
		}
		for _, e := range listed {
			if e.Unanswerable {
				continue
			}
			t, err := tables.Open(e)
			if err != nil {
				return nil, err
			}
			if linkers[t] == nil {
				linkers[t] = link.New(link.NewIndex(t), known)
			}
			q, err := linkers[t].Link(e.Question, cmp.Or(e.Today, now))
			if errors.Is(err, link.ErrLong) {
				continue
			} else if err != nil {
				return nil, e.Locate(err)
			}
			matcher := e.Matcher()
			examples = append(examples, learn.Example{Question: q, Table: t, Right: func(r *logic.Result) bool {
				return matcher.MatchesExactly(resultRows{r})
			}})
		}
	}
	if len(examples) == 0 {
		return nil, errors.New("no example has an answer to learn from")
	}
	return examples, nil
}

type resultRows struct{ *logic.Result }

func (r resultRows) Cell(row, col int) string { return r.At(row, col).String() }
