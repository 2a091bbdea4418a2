package tabask

import (
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
)

const (
	// cheapScans is how often a program may read the table and still be run without being likely.
	cheapScans = 1
	// A dearer one needs this share of the best probability: in the first stage, or with its result guessed.
	firstStageShare, guessedShare = 1.0 / 5, 1.0 / 50
)

// candidates parses until no program that was put off has a chance.
func (v *databaseVisit) candidates(parse func(parser.Runner) []parser.Candidate) []parser.Candidate {
	runner := thriftyRunner{v.Remote, map[uint64]bool{}}
	for {
		if candidates := parse(runner); v.Err() != nil || !runner.admitLikely(candidates) {
			return candidates
		}
	}
}

// thriftyRunner guesses the results of the programs that take many scans, until they are admitted.
type thriftyRunner struct {
	*logic.Remote
	putOff map[uint64]bool
}

func (r thriftyRunner) Prepare(programs []*logic.Expr) {
	var wanted []*logic.Expr
	for _, e := range programs {
		if _, known := r.putOff[e.Hash()]; !known {
			r.putOff[e.Hash()] = r.Scans(e) > cheapScans
		}
		if !r.putOff[e.Hash()] {
			wanted = append(wanted, e)
		}
	}
	r.Remote.Prepare(wanted)
}

func (r thriftyRunner) Run(e *logic.Expr) *logic.Result {
	if r.putOff[e.Hash()] {
		return r.Skip(e)
	}
	return r.Remote.Run(e)
}

// Size is exact for the parts of a program that was run, since Prepare has counted them.
func (r thriftyRunner) Size(rows *logic.Expr) int { return r.GuessSize(rows) }

// admitLikely takes candidates, best first, and reports whether there are more to run.
func (r thriftyRunner) admitLikely(candidates []parser.Candidate) (admitted bool) {
	var bestFirstStage float64
	for _, c := range candidates {
		bestFirstStage = max(bestFirstStage, c.Votes[0])
	}
	for _, c := range candidates {
		likely := c.Votes[0] >= firstStageShare*bestFirstStage || c.Probability >= guessedShare*candidates[0].Probability
		if likely && r.putOff[c.Program.Hash()] {
			r.putOff[c.Program.Hash()], admitted = false, true
		}
	}
	return admitted
}
