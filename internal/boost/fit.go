package boost

import (
	"math/rand/v2"
	"slices"
)

const (
	bins = 32
	// shrinkage is the share of its best step that each tree takes.
	shrinkage = 0.06
	// ridge pulls the leaves with few cases towards zero.
	ridge = 15
	// inputShare of the inputs is offered to each level, so that the trees differ.
	inputShare = 0.4
)

// Case is some inputs and their outcome. Offset is log odds that are known already.
type Case struct {
	Inputs []float32
	Offset float32
	Yes    bool
}

type moments struct{ slope, curve float64 }

func (m moments) gain() float64 { return m.slope * m.slope / (m.curve + ridge) }

// A binned input has its cuts, and for each case how many of them it is over.
type binned struct {
	cuts []float32
	bin  []uint8
}

// Fit grows trees that correct the cases' offsets. The same cases give the same forest.
func Fit(cases []Case, trees int) Forest {
	if len(cases) == 0 {
		return nil
	}
	inputs := make([]binned, len(cases[0].Inputs))
	for i := range inputs {
		inputs[i] = binInput(cases, i)
	}
	logOdds, errors, leaves := make([]float32, len(cases)), make([]moments, len(cases)), make([]uint8, len(cases))
	for i, c := range cases {
		logOdds[i] = c.Offset
	}
	random := rand.New(rand.NewPCG(1, 1))
	forest := make(Forest, trees)
	for t := range forest {
		for i, c := range cases {
			chance := Chance(logOdds[i])
			if errors[i] = (moments{-chance, chance * (1 - chance)}); c.Yes {
				errors[i].slope++
			}
		}
		forest[t] = grow(inputs, errors, leaves, random)
		for i, leaf := range leaves {
			logOdds[i] += forest[t].Leaves[leaf]
		}
	}
	return forest
}

func binInput(cases []Case, input int) (b binned) {
	values := make([]float32, len(cases))
	for i, c := range cases {
		values[i] = c.Inputs[input]
	}
	sorted := slices.Sorted(slices.Values(values))
	for i := range bins - 1 {
		b.cuts = append(b.cuts, sorted[i*len(sorted)/(bins-1)])
	}
	b.cuts = slices.Compact(b.cuts)
	for _, v := range values {
		bin, _ := slices.BinarySearch(b.cuts, v)
		b.bin = append(b.bin, uint8(bin))
	}
	return b
}

// grow fits one tree to the errors, and sets each case's leaf.
func grow(inputs []binned, errors []moments, leaves []uint8, random *rand.Rand) (tree Tree) {
	clear(leaves)
	for level := range Depth {
		bestGain, bestInput, bestCut := -1.0, 0, 0
		for i := range inputs {
			if random.Float64() < inputShare {
				if cut, gain := inputs[i].bestCut(errors, leaves, 1<<level); gain > bestGain {
					bestGain, bestInput, bestCut = gain, i, cut
				}
			}
		}
		tree.Inputs[level], tree.Cuts[level] = uint16(bestInput), inputs[bestInput].cuts[bestCut]
		for c, bin := range inputs[bestInput].bin {
			if int(bin) > bestCut {
				leaves[c] |= 1 << level
			}
		}
	}
	var sums [1 << Depth]moments
	for c, leaf := range leaves {
		sums[leaf].slope += errors[c].slope
		sums[leaf].curve += errors[c].curve
	}
	for leaf, sum := range sums {
		tree.Leaves[leaf] = float32(shrinkage * sum.slope / (sum.curve + ridge))
	}
	return tree
}

func (b *binned) bestCut(errors []moments, leaves []uint8, nodes int) (best int, bestGain float64) {
	var histograms [1 << (Depth - 1)][bins]moments
	for c, bin := range b.bin {
		m := &histograms[leaves[c]][bin]
		m.slope += errors[c].slope
		m.curve += errors[c].curve
	}
	var gains [bins]float64
	for node := range nodes {
		var all, below moments
		for _, m := range histograms[node] {
			all = moments{all.slope + m.slope, all.curve + m.curve}
		}
		for cut := range b.cuts {
			below = moments{below.slope + histograms[node][cut].slope, below.curve + histograms[node][cut].curve}
			gains[cut] += below.gain() + moments{all.slope - below.slope, all.curve - below.curve}.gain()
		}
	}
	bestGain = slices.Max(gains[:])
	return slices.Index(gains[:], bestGain), bestGain
}
