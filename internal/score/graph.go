package score

// Node is a sum of weights in a Graph. The zero Node is the empty sum.
type Node int32

// Graph holds the scores of one question's programs. A leaf is a bundle of features, and any other
// node is the sum of two earlier ones, so programs that share a part share its score and its gradient.
type Graph struct {
	weights  Scorer
	nodes    []node
	features []Feature
	open     int32 // where the features of the next leaf start

	// The working memory of Rescore.
	needed   []bool
	rescored []float32
}

type node struct {
	score, prior float32
	leaf         bool
	// A leaf's range of features, or a sum's two nodes.
	a, b int32
}

// Reset empties the graph, keeping its memory, to score with the given weights.
func (g *Graph) Reset(weights Scorer) {
	g.weights, g.nodes, g.features, g.open = weights, append(g.nodes[:0], node{leaf: true}), g.features[:0], 0
}

// Add puts a feature into the next leaf.
func (g *Graph) Add(k Key) { g.features = append(g.features, k.Feature()) }

// Cross puts the conjunction of a key with each of the others into the next leaf.
func (g *Graph) Cross(k Key, others []Key) {
	for _, other := range others {
		g.features = append(g.features, k.And(other).Feature())
	}
}

// Leaf bundles the features added since the last leaf. The prior is their score before any training.
func (g *Graph) Leaf(prior float32) Node {
	end := int32(len(g.features))
	g.nodes = append(g.nodes, node{prior + g.weights.Sum(g.features[g.open:]), prior, true, g.open, end})
	g.open = end
	return Node(len(g.nodes) - 1)
}

// Sum adds two nodes.
func (g *Graph) Sum(a, b Node) Node {
	if a == 0 || b == 0 {
		return a + b
	}
	g.nodes = append(g.nodes, node{g.nodes[a].score + g.nodes[b].score, 0, false, int32(a), int32(b)})
	return Node(len(g.nodes) - 1)
}

// Score is the value of a node.
func (g *Graph) Score(n Node) float32 { return g.nodes[n].score }

// Rescore is the value that each of some nodes would have under other weights.
func (g *Graph) Rescore(weights Scorer, roots []Node) []float32 {
	g.needed, g.rescored = append(g.needed[:0], make([]bool, len(g.nodes))...), append(g.rescored[:0], make([]float32, len(g.nodes))...)
	for _, root := range roots {
		g.needed[root] = true
	}
	for i := len(g.nodes) - 1; i > 0; i-- {
		if n := &g.nodes[i]; g.needed[i] && !n.leaf {
			g.needed[n.a], g.needed[n.b] = true, true
		}
	}
	for i, needed := range g.needed {
		switch n := &g.nodes[i]; {
		case !needed:
		case n.leaf:
			g.rescored[i] = n.prior + weights.Sum(g.features[n.a:n.b])
		default:
			g.rescored[i] = g.rescored[n.a] + g.rescored[n.b]
		}
	}
	scores := make([]float32, len(roots))
	for i, root := range roots {
		scores[i] = g.rescored[root]
	}
	return scores
}

// Len is the number of nodes, which is the length of the slopes that Gradient takes.
func (g *Graph) Len() int { return len(g.nodes) }

// Slope is one term of a gradient.
type Slope struct {
	Feature Feature
	Value   float32
}

// negligible is the slope below which a leaf is not worth an update.
const negligible = 1e-3

// Gradient appends the features' slopes, given each node's own. It overwrites the nodes' slopes.
func (g *Graph) Gradient(slopes []float32, out []Slope) []Slope {
	for i := len(g.nodes) - 1; i > 0; i-- {
		switch n, slope := g.nodes[i], slopes[i]; {
		case !n.leaf:
			slopes[n.a] += slope
			slopes[n.b] += slope
		case slope > negligible || slope < -negligible:
			for _, f := range g.features[n.a:n.b] {
				out = append(out, Slope{f, slope})
			}
		}
	}
	return out
}
