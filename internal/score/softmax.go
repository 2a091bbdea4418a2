package score

import "math"

// Softmax gives the probabilities of the scores that are kept, and 0 to the rest. A nil list keeps all.
func Softmax(scores []float32, kept []bool) []float32 {
	highest := float32(math.Inf(-1))
	for i, s := range scores {
		if kept == nil || kept[i] {
			highest = max(highest, s)
		}
	}
	probabilities := make([]float32, len(scores))
	var sum float64
	for i, s := range scores {
		if kept == nil || kept[i] {
			probabilities[i] = float32(math.Exp(float64(s - highest)))
			sum += float64(probabilities[i])
		}
	}
	for i := range probabilities {
		probabilities[i] /= float32(sum)
	}
	return probabilities
}
