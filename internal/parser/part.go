package parser

import (
	"cmp"
	"math"
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
)

// A part is a piece of a program, with its score and the words that it explains.
type part struct {
	node score.Node
	// total is the node's score plus the worth of the explained words.
	total float32
	// words are all that the part explains. Of those, anchors are values and literals, which
	// a program uses once, and named are the mentions of columns.
	words, anchors, named link.Span
	// columns are all that the part reads; pinned those that it fixes to one value; ranked those
	// that it orders by; shown those that it returns.
	columns, pinned, ranked, shown columnSet
	// periods are the pinned date columns that still hold several days.
	periods columnSet
	// shape names the operators of the part, without its columns and values.
	shape score.Key
	// outer is the shape of a whole program's head; its shape is then that of its rows.
	outer score.Key
	// rows is the most rows that the part can hold, as far as the catalog tells.
	rows int32
	// place orders the parts of a list, so that each list is built once.
	place  int16
	doubts Doubts
	// meets are the hints that its steps answer to.
	meets hint
	// stage is what a set of rows has been through, or what a part that waits for rows can take.
	stage stage
	// groups marks a head that groups its rows.
	groups bool

	// A part is one expression, a list of them, or a function that waits for its argument.
	expr  *logic.Expr
	list  []*logic.Expr
	apply func(*logic.Expr) *logic.Expr
}

// stage is a set of states that rows can be in.
type stage uint8

const (
	filtered  stage = 1 << iota // no more than filtered
	picked                      // one row, or the rows tied for one place
	shortlist                   // the first or best few
	sorted
	named // filtered down to the row or two that a value names

	anyStage = filtered | picked | shortlist | sorted
)

// merge joins the scores and bookkeeping of parts. The rest comes from the first.
func (s *search) merge(p part, others ...part) part {
	for i := range others {
		s.absorb(&p, &others[i])
	}
	p.total = s.graph.Score(p.node) + s.worthOf(p.words)
	return p
}

func (s *search) absorb(p, other *part) {
	p.node = s.graph.Sum(p.node, other.node)
	p.words |= other.words
	p.anchors |= other.anchors
	p.named |= other.named
	p.columns |= other.columns
	p.pinned |= other.pinned
	p.periods |= other.periods
	p.ranked |= other.ranked
	p.shown |= other.shown
	p.doubts |= other.doubts
	p.meets |= other.meets
}

// plus adds a node's score to a part.
func (s *search) plus(p part, n score.Node) part {
	p.node = s.graph.Sum(p.node, n)
	p.total += s.graph.Score(n)
	return p
}

// best sorts parts by score, and keeps those that fit the width and are within the beam's margin.
func (s *search) best(parts []part, width int) []part {
	return s.leading(parts, s.scaled(width), s.beam.Margin)
}

// inTurn sorts parts by score and keeps all. Parts of different kinds leave different words to the
// rest of the program, so a low score does not rule one out.
func (s *search) inTurn(lists ...[]part) []part {
	parts := s.concat(lists...)
	return s.leading(parts, len(parts), math.MaxFloat32)
}

func (s *search) leading(parts []part, width int, margin float32) []part {
	order := s.order[:0]
	for i := range parts {
		order = append(order, int32(i))
	}
	s.order = order
	slices.SortFunc(order, func(a, b int32) int { return better(parts[a].total, parts[b].total, a-b) })
	kept := s.list(min(len(parts), width))
	for _, i := range order[:cap(kept)] {
		if parts[i].total < parts[order[0]].total-margin {
			break
		}
		kept = append(kept, parts[i])
	}
	return kept
}

// better orders by score, best first, and then by a tie-break.
func better(a, b float32, tie int32) int {
	switch {
	case a > b:
		return -1
	case a < b:
		return 1
	}
	return int(tie)
}

func (s *search) scaled(width int) int { return max(1, int(float32(width)*s.beam.Scale)) }

// A rule of the grammar makes one part of two.
type rule struct {
	name string
	// width is how many parts it keeps, before the beam's scale; exactWidth, if set, is not scaled.
	width, exactWidth int
	// fits turns down the pairs that make no sense. Parts that share an anchor never fit.
	fits func(a, b *part) bool
	// bond scores how well the two go together, beyond their shapes and shared words.
	bond func(a, b *part) score.Node
	// build finishes p, which is a and b merged.
	build func(p, a, b *part)
}

// slack is how much a bond is trusted to add at most. Pairs that need more are never scored.
const slack = 3

type pairing struct {
	a, b        int32
	joint, bond score.Node
	total       float32
}

// cross applies a rule to two lists, each best first, and builds only the best pairs.
func (s *search) cross(lefts, rights []part, r rule) []part {
	pairs := s.pairings(lefts, rights, r, cmp.Or(r.exactWidth, s.scaled(r.width)))
	parts := s.list(len(pairs))[:len(pairs)]
	for i, pair := range pairs {
		p, a, b := &parts[i], &lefts[pair.a], &rights[pair.b]
		*p = *a
		s.absorb(p, b)
		p.node, p.total = s.graph.Sum(p.node, s.graph.Sum(pair.joint, pair.bond)), pair.total
		p.shape = a.shape.And(b.shape)
		r.build(p, a, b)
	}
	return parts
}

func (s *search) pairings(lefts, rights []part, r rule, width int) []pairing {
	if len(lefts) == 0 || len(rights) == 0 {
		return nil
	}
	site := score.Of(r.name)
	pairs, floor := s.scratch[:0], float32(-1e9)
	prune := func() {
		slices.SortFunc(pairs, func(x, y pairing) int { return better(x.total, y.total, cmp.Or(x.a-y.a, x.b-y.b)) })
		if len(pairs) >= width {
			pairs = pairs[:width]
			floor = max(floor, pairs[width-1].total)
		}
	}
	for i := range lefts {
		a := &lefts[i]
		for j := range rights {
			b := &rights[j]
			if a.total+b.total+slack < floor {
				break
			}
			if a.anchors&b.anchors != 0 || r.fits != nil && !r.fits(a, b) {
				continue
			}
			pair := pairing{a: int32(i), b: int32(j), total: a.total + b.total - s.worthOf(a.words&b.words)}
			if pair.total+slack < floor {
				continue
			}
			pair.joint = s.joint(site, a, b)
			if r.bond != nil {
				pair.bond = r.bond(a, b)
			}
			if pair.total += s.graph.Score(pair.joint) + s.graph.Score(pair.bond); pair.total < floor {
				continue
			}
			floor = max(floor, pair.total-s.beam.Margin)
			if pairs = append(pairs, pair); len(pairs) >= 2*width+8 {
				prune()
			}
		}
	}
	prune()
	s.scratch = pairs
	for len(pairs) > 0 && pairs[len(pairs)-1].total < floor {
		pairs = pairs[:len(pairs)-1]
	}
	return pairs
}

// joint scores two parts by their shapes, and by whether they lean on the same words or columns.
func (s *search) joint(site score.Key, a, b *part) score.Node {
	sameName := a.named&b.named&^s.Stops != 0
	sameWord := (a.named&b.anchors|a.anchors&b.named)&^s.Stops != 0
	sameCue := (a.words&b.words)&^(a.named&b.named) != 0
	sameColumn := a.columns&b.columns != 0
	overlap := site.If(sameName).If(sameWord).If(sameCue).If(sameColumn)
	return s.leaf(overlap.And(a.shape).And(b.shape), func() (prior float32) {
		s.graph.Add(overlap)
		s.graph.Add(overlap.And(a.shape))
		s.graph.Add(overlap.Name("right").And(b.shape))
		s.graph.Add(site.And(a.shape).And(b.shape))
		if sameName && !sameColumn || sameWord {
			return -1.5
		}
		return 0
	})
}

// leaf makes a bundle of features once a question. add puts them in the graph and returns their prior.
func (s *search) leaf(key score.Key, add func() (prior float32)) score.Node {
	node, ok := s.leaves[key]
	if !ok {
		node = s.graph.Leaf(add())
		s.leaves[key] = node
	}
	return node
}

// fact is a leaf of a single feature.
func (s *search) fact(key score.Key, prior float32) score.Node {
	return s.leaf(key, func() float32 {
		s.graph.Add(key)
		return prior
	})
}

// top is the first few of a sorted list.
func (s *search) top(parts []part, width int) []part { return parts[:min(len(parts), s.scaled(width))] }

// site is where a condition stands in the question: at its values, or else at its column's name.
func (p *part) site() link.Span { return cmp.Or(p.anchors, p.named) }

// fixed is the columns that have one value in all rows of the part.
func (p *part) fixed() columnSet { return p.pinned &^ p.periods }
