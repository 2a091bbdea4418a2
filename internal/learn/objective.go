package learn

import "math"

// likelihoodSlopes is the gradient, by each program's score, of the log of the probability that
// the consistent programs have together.
func likelihoodSlopes(scores []float32, consistent []bool) []float32 {
	all := softmax(scores, nil)
	slopes := softmax(scores, consistent)
	for i := range slopes {
		slopes[i] -= all[i]
	}
	return slopes
}

// softmax gives the probabilities of the scores that are kept. A nil list keeps all.
func softmax(scores []float32, kept []bool) []float32 {
	highest := float32(math.Inf(-1))
	for i, s := range scores {
		if kept == nil || kept[i] {
			highest = max(highest, s)
		}
	}
	probabilities := make([]float32, len(scores))
	var sum float32
	for i, s := range scores {
		if kept == nil || kept[i] {
			probabilities[i] = float32(math.Exp(float64(s - highest)))
			sum += probabilities[i]
		}
	}
	for i := range probabilities {
		probabilities[i] /= sum
	}
	return probabilities
}
