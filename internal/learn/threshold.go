package learn

import (
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// Audience is a kind of question with its own promise of precision.
type Audience uint8

// The audiences.
const (
	Everyday Audience = iota
	ModelLabelled
	Wikipedia
)

// A promise is a precision among some of the questions.
type promise struct {
	among     []Audience
	precision float64
	// bounded asks for the precision with 95% confidence, and not only as measured.
	bounded bool
}

// promises are lower for Wikipedia's questions, whose labels are noisier. People's questions have one
// of their own, so that the model-labelled ones cannot make up for them.
func promises() []promise {
	return []promise{
		{[]Audience{Everyday, ModelLabelled}, 0.95, true},
		{[]Audience{Everyday}, 0.95, false},
		{[]Audience{Wikipedia}, 0.90, true},
	}
}

func (p promise) holds(right, answered int) bool {
	if p.bounded {
		return atLeast(p.precision, right, answered)
	}
	return float64(right) >= p.precision*float64(answered)
}

const (
	// risk is the chance that a bound is wrong.
	risk = 0.05
	// minAudience is the fewest questions of a kind that a precision can be shown for.
	minAudience = 200
	// unreachable is above any confidence.
	unreachable = 1.01
)

type outcome struct {
	confidence float64
	right      bool
	audience   Audience
}

// threshold is the lowest confidence at which every promise holds. The outcomes come most confident first.
func threshold(outcomes []outcome) float64 {
	broken := make([]bool, len(outcomes))
	for _, p := range promises() {
		size, answered, right := 0, 0, 0
		for _, o := range outcomes {
			if slices.Contains(p.among, o.audience) {
				size++
			}
		}
		if size < minAudience {
			continue
		}
		for i, o := range outcomes {
			if slices.Contains(p.among, o.audience) {
				if answered++; o.right {
					right++
				}
			}
			broken[i] = broken[i] || !p.holds(right, answered)
		}
	}
	for i, o := range slices.Backward(outcomes) {
		if !broken[i] && (i+1 == len(outcomes) || outcomes[i+1].confidence < o.confidence) {
			return o.confidence
		}
	}
	return unreachable
}

// atLeast reports whether the one-sided Clopper-Pearson bound on a rate reaches a precision.
func atLeast(precision float64, right, answered int) bool {
	return right > 0 && mathext.RegIncBeta(float64(right), float64(answered-right+1), precision) <= risk
}
