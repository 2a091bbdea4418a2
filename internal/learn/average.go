package learn

import "github.com/tabask/tabask/internal/score"

// snapshots is how many times in the last epoch the weights are taken into their mean. The mean is
// steadier than the last weights, which lean towards the last examples.
const snapshots = 12

// mean is the running mean of some weights.
type mean struct {
	weights score.Weights
	count   int
}

func (m *mean) add(weights *score.Weights) {
	m.count++
	share := 1 / float32(m.count)
	for f, weight := range weights {
		m.weights[f] += share * (weight - m.weights[f])
	}
}
