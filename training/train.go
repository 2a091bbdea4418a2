package training

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/dataset"
	"github.com/tabask/tabask/internal/learn"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/vectors"
)

const (
	defaultEpochs = 3
	rate          = 0.1
	l1            = 0.02
)

// Options steer [Train]. The zero value has the defaults.
type Options struct {
	// Seed decides the order of the examples.
	Seed uint64
	// Epochs is the number of passes over the examples.
	Epochs int
	// Vectors names a file that [ImportVectors] wrote. If it is empty, the built-in model's vectors are used.
	Vectors string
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
	examples, err := prepare(files, known)
	if err != nil {
		return nil, err
	}
	weights, err := learn.Train(ctx, examples, learn.Settings{
		Seed: opts.Seed, Epochs: cmp.Or(opts.Epochs, defaultEpochs), Rate: rate, L1: l1, Progress: opts.Progress,
	})
	if err != nil {
		return nil, err
	}
	return tabask.ReadModel(bytes.NewReader((&model.Model{Weights: weights, Vectors: known}).Encode()))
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
