package learn_test

import (
	"context"
	"errors"
	"testing"

	"github.com/tabask/tabask/internal/learn"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
)

func TestInducedMacrosNarrowTheSearchAndKeepTheAnswer(t *testing.T) {
	examples := toySet(t, 0, trainingRows)
	free := parser.Setup{Weights: train(t, examples, settings()), Beam: parser.AskingBeam()}
	examples[0].Right = func(*logic.Result) bool { return false }
	grammar, err := learn.InduceMacros(t.Context(), examples, free)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := len(grammar.Examples), len(examples)-1; got != want {
		t.Errorf("the grammar has %d questions, want the %d with a consistent program", got, want)
	}
	restricted, p := free, parser.New()
	restricted.Macros = grammar
	for _, e := range toySet(t, trainingRows, trainingRows+4) {
		if macros := grammar.Trigger(parser.Wording(e.Question)); len(macros) != 1 {
			t.Errorf("%s: %d macros, but every question has one shape", e.Question.Text, len(macros))
		}
		all := len(p.Parse(e.Question, logic.NewRunner(e.Table), free))
		found := p.Parse(e.Question, logic.NewRunner(e.Table), restricted)
		if len(found) == 0 || len(found) >= all || !e.Right(found[0].Result) {
			t.Errorf("%s: %d of %d programs are left, want fewer and the best one right", e.Question.Text, len(found), all)
		}
	}
}

func TestCancellationStopsInduction(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := learn.InduceMacros(ctx, toySet(t, 0, 1), parser.Setup{}); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}
