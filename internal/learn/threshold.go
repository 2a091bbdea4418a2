package learn

import "gonum.org/v1/gonum/mathext"

// Audience is a kind of question with its own promise of precision.
type Audience uint8

// The audiences. Model-labelled questions are apart, so that they cannot make up for those by people.
const (
	Everyday Audience = iota
	ModelLabelled
	Wikipedia
	audiences
)

// precision is lower for Wikipedia's questions, whose labels are noisier.
func (a Audience) precision() float64 {
	if a == Wikipedia {
		return 0.90
	}
	return 0.95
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

// threshold is the lowest confidence at which every audience's precision is bounded at its promise.
// The outcomes come most confident first.
func threshold(outcomes []outcome) float64 {
	var size, answered, right [audiences]int
	var holds [audiences]bool
	for _, o := range outcomes {
		size[o.audience]++
	}
	lowest := unreachable
	for i, o := range outcomes {
		a := o.audience
		if answered[a]++; o.right {
			right[a]++
		}
		holds[a] = atLeast(a.precision(), right[a], answered[a])
		all := i+1 == len(outcomes) || outcomes[i+1].confidence < o.confidence
		for a := range audiences {
			all = all && (holds[a] || size[a] < minAudience)
		}
		if all {
			lowest = o.confidence
		}
	}
	return lowest
}

// atLeast reports whether the one-sided Clopper-Pearson bound on a rate reaches a precision.
func atLeast(precision float64, right, answered int) bool {
	return right > 0 && mathext.RegIncBeta(float64(right), float64(answered-right+1), precision) <= risk
}
