package score_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tabask/tabask/internal/score"
)

func TestPackedWeightsStayClose(t *testing.T) {
	random, weights := rand.New(rand.NewPCG(1, 2)), new(score.Weights)
	features := []score.Feature{0, 31, 32, score.Feature(len(weights) - 1)}
	for range 2000 {
		features = append(features, score.Feature(random.IntN(5000)))
	}
	for _, f := range features {
		weights[f] = float32(random.NormFloat64() * 3)
	}
	packed, err := score.Unpack(score.Pack(weights).Bytes())
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range append(features, 6000) {
		got, want := float64(packed.Sum([]score.Feature{f})), float64(weights[f])
		if math.Abs(got-want) > .003+.025*math.Abs(want) {
			t.Errorf("feature %d: %v came back as %v", f, want, got)
		}
	}
}

func TestRescoreUsesOtherWeights(t *testing.T) {
	a, b := score.Of("a"), score.Of("b")
	other := new(score.Weights)
	other[a.Feature()], other[b.Feature()] = 2, 5
	var g score.Graph
	g.Reset(new(score.Weights))
	g.Add(a)
	first := g.Leaf(1)
	g.Add(b)
	sum := g.Sum(first, g.Leaf(0))
	if got := g.Rescore(other, []score.Node{sum, first}); got[0] != 8 || got[1] != 3 || g.Score(sum) != 1 {
		t.Errorf("got %v, and then %v under the graph's own weights", got, g.Score(sum))
	}
}
