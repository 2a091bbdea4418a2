package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/dataset"
	"github.com/tabask/tabask/internal/learn"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/similarity"
	"github.com/tabask/tabask/internal/text"
)

// LSTMOptions steer [TrainLSTM]. The zero value has the defaults.
type LSTMOptions struct {
	// Parser names the model file whose programs are learned from, and whose word vectors are used.
	// If it is empty, the built-in model is.
	Parser string
	// Exclude names a labelled file, as in [Similarity.Noise]. Its questions are left out, by id and by text.
	Exclude string
	// Seed decides the first weights and the triplets.
	Seed uint64
	// Epochs is how many triplets are drawn for each question.
	Epochs int
	// Size is the length of the embeddings and of the state; no more than the word vectors' if it starts from them.
	Size int
	// RandomStart starts the embeddings at random, as the paper does, and not from the word vectors.
	RandomStart bool
	// Progress, if set, hears how many triplets of an epoch are done. Epochs count from 1.
	Progress func(epoch, done, total int)
}

// Of a question's consistent programs, the parser's likeliest few are offered to the bag of words,
// which keeps those most like the question. It chooses among all the inconsistent ones.
const (
	likelyConsistent = 2
	keptConsistent   = 1
	keptInconsistent = 30
)

// TrainLSTM learns a similarity model from the programs that a parser finds for the questions in
// example files: those that reach the answer should be more like the question than those that don't.
// The same files and options give the same model.
func TrainLSTM(ctx context.Context, files []string, opts LSTMOptions) (*Similarity, error) {
	if opts.Epochs < 0 || opts.Size < 0 {
		return nil, errors.New("the number of epochs and the size can't be negative")
	}
	teacher, err := loadParser(opts.Parser)
	if err != nil {
		return nil, err
	}
	excluded, err := excludedWordings(opts.Exclude, files)
	if err != nil {
		return nil, err
	}
	examples, err := prepare(files, teacher.Vectors)
	if err != nil {
		return nil, err
	}
	examples = slices.DeleteFunc(examples, func(e learn.Example) bool { return excluded[wording(e.Question.Text)] })
	readings, err := surveyReadings(ctx, examples, teacher)
	if err != nil {
		return nil, err
	}
	s := similarity.DefaultSettings()
	s.Seed, s.Epochs, s.Size, s.Progress = opts.Seed, cmp.Or(opts.Epochs, s.Epochs), cmp.Or(opts.Size, s.Size), opts.Progress
	start := teacher.Vectors
	if opts.RandomStart {
		start = nil
	}
	lstm, err := similarity.TrainLSTM(ctx, readings, start, s)
	if err != nil {
		return nil, err
	}
	return &Similarity{lstm}, nil
}

func loadParser(path string) (*model.Model, error) {
	if path == "" {
		return model.Default()
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	loaded, err := model.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return loaded, nil
}

// wording is the same for questions that differ only in case, punctuation or inflection.
func wording(question string) string { return strings.Join(text.Lemmas(question), " ") }

// excludedWordings has the questions of a labelled file, and those of the examples that have their ids.
func excludedWordings(labelled string, files []string) (map[string]bool, error) {
	ids, wordings := map[string]bool{}, map[string]bool{}
	if labelled == "" {
		return wordings, nil
	}
	questions, err := readLabelled(labelled)
	if err != nil {
		return nil, err
	}
	for _, q := range questions {
		ids["nt-"+q.Number], wordings[wording(q.Question)] = true, true
	}
	for _, file := range files {
		examples, err := dataset.ReadQuestions(file)
		if err != nil {
			return nil, err
		}
		for _, e := range examples {
			if ids[e.ID] {
				wordings[wording(e.Question)] = true
			}
		}
	}
	return wordings, nil
}

// surveyReadings lists the English of each example's programs that pass the bag of words' filter.
func surveyReadings(ctx context.Context, examples []learn.Example, teacher *model.Model) ([]similarity.Readings, error) {
	bag, readings := similarity.NewBagOfWords(teacher.Vectors), make([]similarity.Readings, len(examples))
	setup := teacher.Setup()
	setup.Beam = parser.Beam{Programs: 200, Scale: 1, Margin: 20}
	err := learn.Survey(ctx, examples, setup, func(i int, candidates []parser.Candidate, consistent []bool) {
		r := similarity.Readings{Question: examples[i].Question.Text}
		for j, c := range candidates {
			if !consistent[j] {
				r.Inconsistent = append(r.Inconsistent, logic.English(c.Program))
			} else if len(r.Consistent) < likelyConsistent {
				r.Consistent = append(r.Consistent, logic.English(c.Program))
			}
		}
		readings[i] = r.Filter(bag, keptConsistent, keptInconsistent)
	})
	return readings, err
}
