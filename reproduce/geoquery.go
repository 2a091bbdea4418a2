package reproduce

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/tabask/tabask/internal/geoquery"
	"github.com/tabask/tabask/unanimous"
)

// geoQueryFolds is the number of folds in cross-validation.
const geoQueryFolds = 10

type (
	// GeoQueryScore counts the bags, forms and answers that were predicted, and those that were right.
	GeoQueryScore = geoquery.Score
	// GeoQueryParse is how far a question got.
	GeoQueryParse = geoquery.Parse
)

// GeoQuery is the linear system, trained on a folder of GeoQuery data. It is safe for concurrent use.
type GeoQuery struct {
	// Training is how long it took to learn from the examples.
	Training time.Duration

	dir      string
	facts    *geoquery.Facts
	examples []geoquery.Example
	parser   *geoquery.Parser
}

// TrainGeoQuery reads facts/ and train.tsv from a folder, and learns from them.
func TrainGeoQuery(dir string) (*GeoQuery, error) {
	facts, examples, err := geoquery.Load(dir)
	if err != nil {
		return nil, err
	}
	started := time.Now()
	parser, err := geoquery.Train(geoquery.NewEncoder(facts, examples, geoquery.DefaultRules()), unanimous.Options{Filter: true})
	if err != nil {
		return nil, err
	}
	return &GeoQuery{Training: time.Since(started), dir: dir, facts: facts, examples: examples, parser: parser}, nil
}

// Ask parses a question and runs its form. If the parse has no form, there is no answer.
func (g *GeoQuery) Ask(question string) (GeoQueryParse, []string, error) {
	parse := g.parser.Parse(question)
	if parse.Form == nil {
		return parse, nil, nil
	}
	answer, err := g.facts.Run(*parse.Form)
	return parse, answer, err
}

// GeoQueryTest is the result on the test questions.
type GeoQueryTest struct {
	GeoQueryScore
	Dropped    []string      // ids of the training examples that the filter set aside
	Prediction time.Duration // mean time from a question to its form
	// Compared counts the answers that answers.jsonl, if there is one, also has. Disputed lists those that differ.
	Compared int
	Disputed []GeoQueryDispute
}

// GeoQueryDispute is an answer that differs from the one in answers.jsonl.
type GeoQueryDispute struct {
	ID, Question     string
	Answer, Recorded []string
}

// Test scores the questions in test.tsv.
func (g *GeoQuery) Test() (GeoQueryTest, error) {
	test, err := g.readTest()
	if err != nil {
		return GeoQueryTest{}, err
	}
	recorded, err := geoquery.ReadAnswers(filepath.Join(g.dir, "answers.jsonl"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return GeoQueryTest{}, err
	}
	result := GeoQueryTest{Dropped: g.parser.Dropped()}
	started := time.Now()
	for _, e := range test {
		g.parser.Parse(e.Question)
	}
	result.Prediction = time.Since(started) / time.Duration(len(test))
	for _, e := range test {
		parse, answer, err := g.Ask(e.Question)
		if err != nil {
			return GeoQueryTest{}, err
		}
		if want, has := recorded[e.ID]; has && parse.Form != nil {
			result.Compared++
			if !slices.Equal(answer, want) {
				result.Disputed = append(result.Disputed, GeoQueryDispute{e.ID, e.Question, answer, want})
			}
		}
	}
	err = result.Add(g.parser, g.facts, test)
	return result, err
}

func (g *GeoQuery) readTest() ([]geoquery.Example, error) {
	return geoquery.ReadExamples(filepath.Join(g.dir, "test.tsv"))
}

// GeoQueryAblation is the cross-validated score of one set of rules.
type GeoQueryAblation struct {
	Name string
	GeoQueryScore
}

// CrossValidate scores the rules on the training questions alone: all of them, each left out, and none.
func (g *GeoQuery) CrossValidate(ctx context.Context) ([]GeoQueryAblation, error) {
	var rows []GeoQueryAblation
	for _, variant := range geoquery.Variants() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		score, err := geoquery.CrossValidate(g.facts, g.examples, min(geoQueryFolds, len(g.examples)), variant.Rules, unanimous.Options{Filter: true})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variant.Name, err)
		}
		rows = append(rows, GeoQueryAblation{variant.Name, score})
	}
	return rows, nil
}
