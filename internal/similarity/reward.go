package similarity

import (
	"math"
	"slices"
)

// Softmax rewards each program in proportion to exp(sharpness * similarity). The rewards sum to 1.
func Softmax(similarities []float32, sharpness float64) []float32 {
	rewards := make([]float32, len(similarities))
	if len(rewards) == 0 {
		return rewards
	}
	highest := slices.Max(similarities)
	var sum float32
	for i, s := range similarities {
		rewards[i] = float32(math.Exp(sharpness * float64(s-highest)))
		sum += rewards[i]
	}
	for i := range rewards {
		rewards[i] /= sum
	}
	return rewards
}

// Eliminate gives 0 to the least similar floor(ratio * n) programs and 1 to the rest. Programs that tie
// across the cut share what is left, so that their order does not count. One program is always kept.
func Eliminate(similarities []float32, ratio float64) []float32 {
	rewards := make([]float32, len(similarities))
	if len(rewards) == 0 {
		return rewards
	}
	dropped := min(int(ratio*float64(len(rewards))+1e-9), len(rewards)-1)
	cut := slices.Sorted(slices.Values(similarities))[dropped]
	above, level := 0, 0
	for _, s := range similarities {
		if s > cut {
			above++
		} else if s == cut {
			level++
		}
	}
	for i, s := range similarities {
		if s > cut {
			rewards[i] = 1
		} else if s == cut {
			rewards[i] = float32(len(rewards)-dropped-above) / float32(level)
		}
	}
	return rewards
}
