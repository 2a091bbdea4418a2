package tabask

import (
	"fmt"
	"testing"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
)

func TestDearProgramsAreRunOnlyIfLikely(t *testing.T) {
	e := newSQLite(t)
	e.makeSales()
	table := e.connect(DatabaseOptions{})
	cheap, _ := logic.Parse(`of(count(), all())`)
	dear, _ := logic.Parse(`of(sum(amount), members(top_groups(group(all(), region), count(), 1)))`)
	for _, c := range []struct {
		firstStage, guessed float64
		isRun               bool
	}{{.01, .01, false}, {.3, .01, true}, {.01, .1, true}} {
		v, err := table.store.visit(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		got := v.candidates(func(r parser.Runner) []parser.Candidate {
			r.Prepare([]*logic.Expr{cheap, dear})
			both := []parser.Candidate{{Program: cheap, Result: r.Run(cheap), Probability: .7}, {Program: dear, Result: r.Run(dear), Probability: c.guessed}}
			both[0].Votes[0], both[1].Votes[0] = .7, c.firstStage
			return both
		})[1]
		if shown := v.obstacle(got, false) == ""; shown != c.isRun || (fmt.Sprint(got.Result.At(0, 0)) == "42.75") != c.isRun {
			t.Errorf("%+v gives %v, shown: %t", c, got.Result.At(0, 0), shown)
		}
	}
}
