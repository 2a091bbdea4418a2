package learn_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/tabask/tabask/internal/learn"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
)

// toySet asks about rows [from, to) with made-up words for the columns, which no prior can know.
func toySet(t *testing.T, from, to int) (examples []learn.Example) {
	t.Helper()
	var rows [][]string
	for i, name := range []string{
		"Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Ginkgo", "Hazel", "Ilex", "Juniper", "Kapok", "Larch",
		"Maple", "Nutmeg", "Oak", "Poplar", "Quince", "Rowan", "Spruce", "Teak", "Walnut", "Yew",
	} {
		rows = append(rows, []string{name, strconv.Itoa(100 + i*7%23), strconv.Itoa(500 + i*5%23)})
	}
	trees, err := table.New("trees", []string{"Tree", "Height", "Price"}, rows)
	if err != nil {
		t.Fatal(err)
	}
	index := link.NewIndex(trees)
	for _, row := range rows[from:to] {
		for i, word := range []string{"zorp", "blick"} {
			q, err := link.New(index, nil).Link(fmt.Sprintf("what is the %s of %s?", word, row[0]), time.Time{})
			if err != nil {
				t.Fatal(err)
			}
			examples = append(examples, learn.Example{Question: q, Table: trees, Right: func(r *logic.Result) bool {
				return r.Len() == 1 && r.Width() == 1 && r.At(0, 0).String() == row[i+1]
			}})
		}
	}
	return examples
}

// trainingRows gives more examples than one batch holds.
const trainingRows = 18

func settings() learn.Settings { return learn.Settings{Seed: 1, Epochs: 6, Rate: .1} }

func train(t *testing.T, examples []learn.Example, s learn.Settings) *score.Weights {
	t.Helper()
	weights, err := learn.Train(t.Context(), examples, s)
	if err != nil {
		t.Fatal(err)
	}
	return weights
}

func countRight(examples []learn.Example, weights *score.Weights) (right int) {
	p := parser.New()
	for _, e := range examples {
		if found := p.Parse(e.Question, logic.NewRunner(e.Table), parser.Setup{Weights: weights, Beam: parser.AskingBeam()}); len(found) > 0 && e.Right(found[0].Result) {
			right++
		}
	}
	return right
}

func countUsed(weights *score.Weights) (used int) {
	for _, w := range weights {
		if w != 0 {
			used++
		}
	}
	return used
}

func TestLearnsWordsFromAnswersAlone(t *testing.T) {
	unseen := toySet(t, trainingRows, trainingRows+4)
	if right := countRight(unseen, new(score.Weights)); right > len(unseen)/2 {
		t.Fatalf("%d of %d are right before training", right, len(unseen))
	}
	if right := countRight(unseen, train(t, toySet(t, 0, trainingRows), settings())); right != len(unseen) {
		t.Errorf("%d of %d unseen questions are right after training", right, len(unseen))
	}
}

func TestWeightsDependOnTheSeedAndNotOnTheCores(t *testing.T) {
	examples, s := toySet(t, 0, trainingRows), settings()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := train(t, examples, s)
	runtime.GOMAXPROCS(4)
	if *train(t, examples, s) != *alone {
		t.Error("one core and four give different weights")
	}
	s.Seed++
	if *train(t, examples, s) == *alone {
		t.Error("another seed gives the same weights")
	}
}

func TestL1GivesZeros(t *testing.T) {
	examples := toySet(t, 0, trainingRows)
	used := func(l1 float32) int {
		s := settings()
		s.L1 = l1
		return countUsed(train(t, examples, s))
	}
	if free, mild, harsh := used(0), used(.5), used(1e6); mild == 0 || mild >= free || harsh != 0 {
		t.Errorf("weights in use: %d with no penalty, %d with a mild one, %d with a harsh one", free, mild, harsh)
	}
}

func TestUnreachableAnswersTeachNothing(t *testing.T) {
	examples := toySet(t, 0, 1)
	for i := range examples {
		examples[i].Right = func(*logic.Result) bool { return false }
	}
	if used := countUsed(train(t, examples, settings())); used != 0 {
		t.Errorf("%d weights moved", used)
	}
}

func TestCancellationStopsTraining(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s, reports := settings(), 0
	s.Progress = func(_, _, _ int) {
		reports++
		cancel()
	}
	weights, err := learn.Train(ctx, toySet(t, 0, trainingRows), s)
	if !errors.Is(err, context.Canceled) || weights != nil || reports != 1 {
		t.Errorf("error %v after %d reports, with weights: %v", err, reports, weights != nil)
	}
}
