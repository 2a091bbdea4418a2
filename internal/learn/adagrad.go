package learn

import (
	"math"

	"github.com/tabask/tabask/internal/score"
)

// adaGrad is AdaGrad with an L1 penalty, in its follow-the-regularised-leader form, where a weight
// depends on its own gradients alone and so costs nothing while its feature is absent.
type adaGrad struct {
	weights  *score.Weights
	state    []history
	rate, l1 float32
}

type history struct {
	// pull is the sum of past slopes, adjusted for the falling rate; squares is the sum of their squares.
	pull, squares float32
	// pending gathers the slopes of one example.
	pending float32
}

// smoothing keeps the first steps of a rare feature in proportion to its slope.
const smoothing = 1

func newAdaGrad(rate, l1 float32) *adaGrad {
	return &adaGrad{weights: new(score.Weights), state: make([]history, len(score.Weights{})), rate: rate, l1: l1}
}

// ascend takes one step up a gradient, in which a feature may occur several times.
func (a *adaGrad) ascend(gradient []score.Slope) {
	for _, s := range gradient {
		a.state[s.Feature].pending += s.Value
	}
	for _, s := range gradient {
		h, weight := &a.state[s.Feature], &a.weights[s.Feature]
		slope := h.pending
		if slope == 0 {
			continue
		}
		before := a.inverseRate(h.squares)
		h.squares += slope * slope
		after := a.inverseRate(h.squares)
		h.pull += slope + (after-before)**weight
		h.pending = 0
		*weight = (max(h.pull-a.l1, 0) + min(h.pull+a.l1, 0)) / after
	}
}

func (a *adaGrad) inverseRate(squares float32) float32 {
	return float32(math.Sqrt(float64(squares+smoothing))) / a.rate
}
