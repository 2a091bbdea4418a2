package reproduce

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/training"
)

// Set is a part of WikiTableQuestions to score on, with its own questions to train on.
type Set string

// The development sets of the three random splits, and the test set.
const (
	Split1 Set = "1"
	Split2 Set = "2"
	Split3 Set = "3"
	Test   Set = "test"
)

// Sets lists the sets in the order that they are run, which fills both columns of the table soonest.
func Sets() []Set { return []Set{Split1, Test, Split2, Split3} }

func (s Set) files(release string) (train, score string) {
	train, score = "training", "pristine-unseen-tables"
	if s != Test {
		train, score = "random-split-"+string(s)+"-train", "random-split-"+string(s)+"-dev"
	}
	return filepath.Join(release, "data", train+".tsv"), filepath.Join(release, "data", score+".tsv")
}

// method is what sets a row of the table apart from the others.
type method struct {
	Objective         training.Objective `json:"objective"`
	Elimination       float64            `json:"elimination,omitempty"`
	Sharpness         float64            `json:"sharpness,omitempty"`
	SimilarityFeature bool               `json:"similarity_feature,omitempty"`
}

// ParserRow is a row of the paper's Table 3. Accuracies run from 0 to 100.
type ParserRow struct {
	Name                string
	PaperDev, PaperTest float64
	// Accuracy is tabask's, on each set that was run.
	Accuracy map[Set]float64

	method method
}

// Spread sums up the accuracies on several splits.
type Spread struct{ Mean, Lowest, Highest float64 }

// Dev sums up the splits that were run. It returns false if none was.
func (r ParserRow) Dev() (Spread, bool) {
	var accuracies []float64
	var sum float64
	for _, set := range Sets() {
		if accuracy, ok := r.Accuracy[set]; ok && set != Test {
			accuracies, sum = append(accuracies, accuracy), sum+accuracy
		}
	}
	if len(accuracies) == 0 {
		return Spread{}, false
	}
	return Spread{sum / float64(len(accuracies)), slices.Min(accuracies), slices.Max(accuracies)}, true
}

func table3() []ParserRow {
	row := func(name string, dev, test float64, m method) ParserRow {
		return ParserRow{Name: name, PaperDev: dev, PaperTest: test, Accuracy: map[Set]float64{}, method: m}
	}
	return []ParserRow{
		row("likelihood", 35.4, 37.5, method{Objective: training.Likelihood}),
		row("top", 40.0, 43.1, method{Objective: training.Top}),
		row("top-elimination-0.99", 38.7, 41.4, method{Objective: training.TopElimination, Elimination: 0.99}),
		row("top-elimination-0.6", 39.7, 42.1, method{Objective: training.TopElimination, Elimination: 0.6}),
		row("meritocratic", 23.2, 25.5, method{Objective: training.Meritocratic}),
		row("similarity-meritocratic", 34.2, 36.2, method{Objective: training.SimilarityMeritocratic, Sharpness: training.DefaultSharpness}),
		row("similarity-feature", 40.8, 44.5, method{Objective: training.Top, SimilarityFeature: true}),
	}
}

// ParserRowNames lists the rows of Table 3, in the paper's order.
func ParserRowNames() (names []string) {
	for _, row := range table3() {
		names = append(names, row.Name)
	}
	return names
}

// ParserOptions steer [Parser]. The zero value runs the whole table.
type ParserOptions struct {
	// Work is the folder that keeps finished runs. If it is empty, one under the user's cache folder is used.
	Work string
	// Epochs and Vectors are as in [training.Options].
	Epochs  int
	Vectors string
	// Rows are some of [ParserRowNames], and Sets some of [Sets]. An empty list means all.
	Rows []string
	Sets []Set

	// Started, if set, hears of each run that has to be trained, and Progress of its epochs.
	Started  func(row string, set Set)
	Progress func(epoch, done, total int)
	// Finished, if set, hears each run's accuracy, whether it is new or was saved earlier.
	Finished func(row string, set Set, accuracy float64)
}

// Parser repeats Table 3: for each row and set it trains a parser on the WikiTableQuestions release
// in the folder data, and on nothing else, and scores it. Each run is saved as it ends, and is not
// repeated while its settings, questions and vectors stay the same.
func Parser(ctx context.Context, data string, opts ParserOptions) ([]ParserRow, error) {
	if opts.Epochs < 0 {
		return nil, errors.New("the number of epochs can't be negative")
	}
	names, err := choose("row", ParserRowNames(), opts.Rows)
	if err != nil {
		return nil, err
	}
	sets, err := choose("set", Sets(), opts.Sets)
	if err != nil {
		return nil, err
	}
	inputs := map[Set]string{}
	for _, set := range sets {
		train, score := set.files(data)
		if inputs[set], err = fingerprint(train, score, opts.Vectors); err != nil {
			return nil, err
		}
	}
	work, err := openJournal(opts.Work)
	if err != nil {
		return nil, err
	}

	rows := slices.DeleteFunc(table3(), func(r ParserRow) bool { return !slices.Contains(names, r.Name) })
	for _, set := range sets {
		for _, row := range rows {
			settings := parserSettings{row.method, opts.Epochs, inputs[set]}
			row.Accuracy[set], err = remember(work, "parser-"+row.Name+"-"+string(set), settings, func() (float64, error) {
				return opts.trainAndScore(ctx, data, row, set)
			})
			if err != nil {
				return nil, fmt.Errorf("%s on set %s: %w", row.Name, set, err)
			}
			if opts.Finished != nil {
				opts.Finished(row.Name, set, row.Accuracy[set])
			}
		}
	}
	return rows, nil
}

// parserSettings are what a run's accuracy depends on.
type parserSettings struct {
	Method method `json:"method"`
	Epochs int    `json:"epochs"`
	Inputs string `json:"inputs"`
}

func (o ParserOptions) trainAndScore(ctx context.Context, data string, row ParserRow, set Set) (float64, error) {
	if o.Started != nil {
		o.Started(row.Name, set)
	}
	train, score := set.files(data)
	model, err := training.Train(ctx, []string{train}, training.Options{
		SkipCalibration: true,
		Epochs:          o.Epochs, Vectors: o.Vectors, Progress: o.Progress,
		Objective: row.method.Objective, SimilarityFeature: row.method.SimilarityFeature,
		Elimination: row.method.Elimination, Sharpness: row.method.Sharpness,
	})
	if err != nil {
		return 0, err
	}
	evaluation, err := training.Evaluate(ctx, model, score, tabask.Options{})
	if err != nil {
		return 0, err
	}
	accuracy, ok := evaluation.Total.Accuracy().Percent()
	if !ok {
		return 0, fmt.Errorf("%s has no questions", score)
	}
	return accuracy, nil
}

// choose keeps the wanted names, in the order of all. Wanting none keeps all.
func choose[Name ~string](kind string, all, wanted []Name) ([]Name, error) {
	for _, name := range wanted {
		if !slices.Contains(all, name) {
			return nil, fmt.Errorf("unknown %s %q: choose from %v", kind, name, all)
		}
	}
	return slices.DeleteFunc(all, func(name Name) bool { return len(wanted) > 0 && !slices.Contains(wanted, name) }), nil
}
