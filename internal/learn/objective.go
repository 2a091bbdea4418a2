package learn

import (
	"slices"

	"github.com/tabask/tabask/internal/score"
)

// Objective is what training maximises, with the equation of "Tackling Spuriousness with Similarity".
type Objective string

// The objectives.
const (
	// Likelihood raises the probability of all consistent programs together (4).
	Likelihood Objective = "likelihood"
	// SoftmaxMargin is Likelihood with a head start for the inconsistent programs. It is not the paper's.
	SoftmaxMargin Objective = "softmax-margin"
	// Top raises the best consistent program over the best inconsistent one (7).
	Top Objective = "top"
	// TopElimination is Top among the consistent programs that are most like the question (1 and 7).
	TopElimination Objective = "top-elimination"
	// Meritocratic raises every consistent program alike (5).
	Meritocratic Objective = "meritocratic"
	// SimilarityMeritocratic raises each by the softmax of its similarity to the question (8).
	SimilarityMeritocratic Objective = "similarity-meritocratic"
)

// Objectives lists them all.
func Objectives() []Objective {
	return []Objective{SoftmaxMargin, Likelihood, Top, TopElimination, Meritocratic, SimilarityMeritocratic}
}

// slopes is the objective's gradient by each program's score. Rewards are zero for an inconsistent
// program and for one that was eliminated.
func (o Objective) slopes(scores []float32, consistent []bool, rewards []float32) []float32 {
	switch o {
	case Top, TopElimination:
		return topSlopes(scores, consistent, rewards)
	case Meritocratic, SimilarityMeritocratic:
		var sum float32
		for _, reward := range rewards {
			sum += reward
		}
		slopes := score.Softmax(scores, nil)
		for i, p := range slopes {
			slopes[i] = rewards[i]/sum - p
		}
		return slopes
	case SoftmaxMargin:
		scores = slices.Clone(scores)
		for i := range scores {
			if !consistent[i] {
				scores[i] += headStart
			}
		}
	}
	slopes := score.Softmax(scores, consistent)
	for i, p := range score.Softmax(scores, nil) {
		slopes[i] -= p
	}
	return slopes
}

// headStart keeps training at an example until the right programs lead clearly.
const headStart = 3

// topMargin is the lead at which Top is content. Without one the scores grow apart without end,
// until the beam holds nothing to learn from.
const topMargin = 3

func topSlopes(scores []float32, consistent []bool, rewards []float32) []float32 {
	right, wrong := -1, -1
	for i, s := range scores {
		switch {
		case rewards[i] > 0 && (right < 0 || s > scores[right]):
			right = i
		case !consistent[i] && (wrong < 0 || s > scores[wrong]):
			wrong = i
		}
	}
	slopes := make([]float32, len(scores))
	if right >= 0 && wrong >= 0 && scores[right]-scores[wrong] < topMargin {
		slopes[right], slopes[wrong] = 1, -1
	}
	return slopes
}
