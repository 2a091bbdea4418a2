package parser_test

import (
	"testing"
	"time"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
)

// costly guesses perfectly, and remembers what it was asked to run.
type costly struct {
	*logic.Runner
	prepared map[uint64]bool
}

func (c costly) Prepare(programs []*logic.Expr) {
	for _, e := range programs {
		c.prepared[e.Hash()] = true
	}
}

func (costly) Margin() float32 { return 1 }

func (c costly) Skip(e *logic.Expr) *logic.Result { return c.Run(e) }

func (c costly) GuessSize(e *logic.Expr) int { return c.Size(e) }

func TestSparingACostlyRunnerMakesNoCandidateSurer(t *testing.T) {
	u := newUntrained(loans(t))
	q, err := link.New(u.index, nil).Link("total fee at Hillside", time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	setup, runner := parser.Setup{Weights: u.weights, Beam: parser.AskingBeam()}, costly{logic.NewRunner(u.table), map[uint64]bool{}}
	all, spared := u.parser.Parse(q, runner.Runner, setup), u.parser.Parse(q, runner, setup)
	if len(spared) != len(all) || spared[0].Probability != all[0].Probability {
		t.Errorf("%d candidates led by %v, not %d led by %v", len(spared), spared[0].Probability, len(all), all[0].Probability)
	}
	if len(runner.prepared) >= len(all) || !runner.prepared[spared[0].Program.Hash()] {
		t.Errorf("%d of %d programs were run, and the best must be one", len(runner.prepared), len(all))
	}
}
