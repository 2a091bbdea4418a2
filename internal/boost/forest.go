// Package boost fits gradient-boosted decision trees to a yes or no.
package boost

import "math"

// Depth is the number of questions that each tree asks.
const Depth = 5

// Tree asks the same question of every node on a level, which keeps it small and hard to overfit.
type Tree struct {
	Inputs [Depth]uint16
	Cuts   [Depth]float32
	Leaves [1 << Depth]float32
}

// Forest is trees whose leaves add up to log odds.
type Forest []Tree

func (t *Tree) leaf(inputs []float32) (leaf int) {
	for level, input := range t.Inputs {
		if int(input) < len(inputs) && inputs[input] > t.Cuts[level] {
			leaf |= 1 << level
		}
	}
	return leaf
}

// LogOdds is the forest's opinion of some inputs.
func (f Forest) LogOdds(inputs []float32) (sum float32) {
	for i := range f {
		sum += f[i].Leaves[f[i].leaf(inputs)]
	}
	return sum
}

// Chance turns log odds into a probability.
func Chance(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }
