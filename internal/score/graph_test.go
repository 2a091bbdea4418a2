package score_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tabask/tabask/internal/score"
)

func TestScoresAddWeightsAndPriors(t *testing.T) {
	a, b := score.Of("a"), score.Of("b")
	weights := new(score.Weights)
	weights[a.Feature()], weights[a.And(a).Feature()], weights[a.And(b).Feature()] = 1, 2, 4
	var g score.Graph
	g.Reset(weights)
	g.Add(a)
	single := g.Leaf(.5)
	g.Cross(a, []score.Key{a, b})
	crossed := g.Leaf(0)
	for name, c := range map[string]struct {
		node score.Node
		want float32
	}{
		"empty":          {0, 0},
		"leaf":           {single, 1.5},
		"cross":          {crossed, 6},
		"prior alone":    {g.Leaf(-3), -3},
		"sum":            {g.Sum(single, crossed), 7.5},
		"sum with self":  {g.Sum(single, single), 3},
		"sum with empty": {g.Sum(0, crossed), 6},
	} {
		if got := g.Score(c.node); got != c.want {
			t.Errorf("%s scores %v, want %v", name, got, c.want)
		}
	}

	g.Add(a)
	g.Reset(weights)
	if got := g.Score(g.Leaf(0)); got != 0 {
		t.Errorf("a leaf scores %v from a feature added before Reset", got)
	}
}

const featureCount = 8

func key(i int) score.Key { return score.Of("feature").Int(i) }

// randomGraph has leaves that repeat features and sums that share nodes.
func randomGraph(seed uint64, weights *score.Weights) (*score.Graph, []score.Node) {
	random, g := rand.New(rand.NewPCG(seed, 0)), &score.Graph{}
	g.Reset(weights)
	nodes := []score.Node{0}
	for range 6 {
		for range random.IntN(4) {
			g.Add(key(random.IntN(featureCount)))
		}
		nodes = append(nodes, g.Leaf(random.Float32()))
	}
	for range 10 {
		nodes = append(nodes, g.Sum(nodes[random.IntN(len(nodes))], nodes[random.IntN(len(nodes))]))
	}
	return g, nodes
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	const step, tolerance = 1. / 128, .01
	weights := new(score.Weights)
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 1))
		for i := range featureCount {
			weights[key(i).Feature()] = random.Float32() - .5
		}
		objective := func() (sum float64) {
			g, nodes := randomGraph(seed, weights)
			for _, n := range nodes {
				sum += math.Sin(float64(g.Score(n)))
			}
			return sum
		}

		g, nodes := randomGraph(seed, weights)
		slopes := make([]float32, g.Len())
		for _, n := range nodes {
			slopes[n] += float32(math.Cos(float64(g.Score(n))))
		}
		gradient := map[score.Feature]float64{}
		for _, s := range g.Gradient(slopes, nil) {
			gradient[s.Feature] += float64(s.Value)
		}

		for i := range featureCount {
			feature := key(i).Feature()
			weight := weights[feature]
			weights[feature] = weight + step
			above := objective()
			weights[feature] = weight - step
			want := (above - objective()) / (2 * step)
			weights[feature] = weight
			if got := gradient[feature]; math.Abs(got-want) > tolerance*(1+math.Abs(want)) {
				t.Errorf("seed %d, feature %d: slope %v, want %v", seed, i, got, want)
			}
		}
	}
}
