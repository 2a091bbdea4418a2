package decide

import (
	"github.com/tabask/tabask/internal/boost"
	"github.com/tabask/tabask/internal/score"
)

// Gate estimates the chance that a reading is right.
type Gate struct {
	// Words corrects the parser's log odds by the wording, and Forest corrects the sum by the figures.
	Words  *WordWeights
	Forest boost.Forest
	// Threshold is the least confidence that is answered by default.
	Threshold float64
}

// Uncalibrated is the gate of a model with too few examples to learn one. It believes half of the parser's log odds.
func Uncalibrated() *Gate { return &Gate{Words: new(WordWeights), Threshold: 0.8} }

// WordWeights has a weight for each hashed feature of the wording.
type WordWeights [1 << 17]float32

// Slot is where a feature's weight is.
func (w *WordWeights) Slot(k score.Key) int { return int(k.Feature()) % len(w) }

func (w *WordWeights) weigh(keys []score.Key) (sum float32) {
	for _, k := range keys {
		sum += w[w.Slot(k)]
	}
	return sum
}

// trust is the share of its own log odds that the parser is given before any correction.
const trust = 0.5

// Opinion is the log odds by the parser and the wording alone.
func (w *WordWeights) Opinion(e Evidence) float32 { return trust*e.LogOdds + w.weigh(e.Words) }

// Inputs is what the forest sees: the opinion so far, what the wording added to it, and the figures.
func Inputs(e Evidence, opinion float32) []float32 {
	return append([]float32{opinion, opinion - trust*e.LogOdds}, e.Figures...)
}

// Confidence is the chance that a reading with this evidence is right.
func (g *Gate) Confidence(e Evidence) float64 {
	opinion := g.Words.Opinion(e)
	return boost.Chance(opinion + g.Forest.LogOdds(Inputs(e, opinion)))
}
