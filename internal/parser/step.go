package parser

import (
	"math"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/score"
)

// A step is one use of an operator in the grammar. Its name and family key its features.
type step struct {
	name, family string
	// cues are the hints that call for the step. It may also explain a word with one of the
	// others, as "best" may mean the lowest rank.
	cues, others hint
	// uncued is the prior of the step in a question with neither.
	uncued float32
}

// never keeps a rare step out of questions that have no word for it, where it could only be lucky.
const never = -math.MaxFloat32

// hopeless is the prior of such a step when the only word for it turns out to mean something else.
const hopeless = -10

// allows reports whether the question leaves room for the step.
func (s *search) allows(t step) bool { return t.uncued != never || s.hints&(t.cues|t.others) != 0 }

// take scores a step, which explains its cue that is nearest to the given words.
func (s *search) take(t step, near link.Span) part {
	name := score.Of(t.name)
	p := part{shape: name, meets: t.cues, node: s.stepNode(name, t.family)}
	if t.cues|t.others == 0 {
		return s.merge(s.plus(p, s.fact(name.Name("prior"), t.uncued)))
	}
	c := s.nearestCue(t, near)
	if c == nil {
		p.doubts = UncuedStep.when(t.uncued <= -2)
		return s.merge(s.plus(p, s.fact(name.Name("uncued"), max(t.uncued, hopeless))))
	}
	distance := distanceBetween(c.span, near)
	p.words, p.doubts = c.span, ContraryStep.when(c.hint&t.cues == 0)
	return s.merge(s.plus(p, s.leaf(name.Name("cue").And(score.Key(c.span)).Int(distance), func() (prior float32) {
		agrees, inHeader := c.hint&t.cues != 0, s.partHeaders&c.span != 0
		for _, k := range s.withFamily(name, t.family) {
			k = k.Name("cue")
			s.graph.Add(k.And(c.key))
			s.graph.Add(k.And(c.hint.key()))
			s.graph.Add(k.If(agrees).Int(distance))
			s.graph.Add(k.And(c.key).Int(distance))
			s.graph.Add(k.If(inHeader).If(s.headers&c.span != 0))
			s.graph.Add(k.And(c.key).Name("left").And(at(s.outline, c.span.First()-1)))
			s.graph.Add(k.And(c.key).Name("right").And(at(s.outline, c.span.Last()+1)))
		}
		if !agrees {
			prior -= 1.5
		}
		if distance > 3 || distance < -2 && distance != apart {
			prior -= .5
		}
		return prior
	})))
}

func (s *search) withFamily(name score.Key, family string) []score.Key {
	s.pair = [2]score.Key{name, score.Of("family").Name(family)}
	if family == "" {
		return s.pair[:1]
	}
	return s.pair[:]
}

// stepNode scores a step against every word of the question.
func (s *search) stepNode(name score.Key, family string) score.Node {
	node := s.gramNode(name)
	if family == "" {
		return node
	}
	return s.graph.Sum(node, s.gramNode(score.Of("family").Name(family)))
}

func (s *search) gramNode(name score.Key) score.Node {
	return s.leaf(name, func() float32 {
		s.graph.Add(name)
		s.graph.Add(name.And(s.style))
		s.graph.Add(name.And(s.style).And(s.wh))
		s.graph.Cross(name, s.grams)
		return 0
	})
}

func (s *search) nearestCue(t step, near link.Span) (nearest *cue) {
	least := math.MaxInt
	for i := range s.cues {
		c := &s.cues[i]
		// A symbol such as < means one thing only.
		if c.hint&t.cues == 0 && (c.hint&t.others == 0 || s.Tokens[c.span.First()].Text[0] < 'a') {
			continue
		}
		cost := 0
		switch {
		case near == 0:
		case c.span&near != 0:
			cost = 12
		case c.span.Last() < near.First():
			cost = 2 * (near.First() - c.span.Last())
		default:
			cost = 3 * max(1, c.span.First()-near.Last())
		}
		if c.hint&t.cues == 0 {
			cost += 5
		}
		if s.headers.Covers(c.span) {
			cost += 4
		}
		if cost < least {
			nearest, least = c, cost
		}
	}
	return nearest
}

// apart is the distance to words that aren't there.
const apart = -9

// distanceBetween buckets how far a stands before b; it is negative if a comes after, and 0 if they meet.
func distanceBetween(a, b link.Span) int {
	switch {
	case a == 0 || b == 0:
		return apart
	case a.Last() < b.First():
		return stretch(b.First() - a.Last())
	case b.Last() < a.First():
		return -stretch(a.First() - b.Last())
	}
	return 0
}

func stretch(words int) int {
	switch {
	case words > 6:
		return 5
	case words > 3:
		return 4
	}
	return words
}

// addContext puts the words around a span into the next leaf.
func (s *search) addContext(k score.Key, span link.Span) {
	first, last := span.First(), span.Last()
	g := s.graph
	g.Add(k.Int(1).And(at(s.masked, first-1)))
	g.Add(k.Int(2).And(at(s.masked, first-2)))
	g.Add(k.Int(3).And(at(s.masked, first-3)))
	g.Add(k.Int(4).And(at(s.outline, first-2)).And(at(s.outline, first-1)))
	g.Add(k.Int(5).And(at(s.masked, last+1)))
	g.Add(k.Int(6).And(at(s.outline, last+1)).And(at(s.outline, last+2)))
	g.Add(k.Int(7).And(at(s.outline, first-1)).And(at(s.outline, last+1)))
	g.Add(k.Int(8).Name(s.Before(first)).Name(s.Before(last + 1)))
	// The nearest cue on the left, and the nearest word that is neither a name nor an article.
	left := first - 1
	for left >= 0 && s.hintAt[left]&^(hintAnd|hintFilled) == 0 {
		left--
	}
	if left >= 0 {
		g.Add(k.Int(9).And(s.hintAt[left].key()).Int(stretch(first - left)))
	}
	for left = first - 1; left >= 0 && (s.outline[left] != s.lemmas[left] || s.hintAt[left] == hintAnd || isArticle(s.Tokens[left].Text)); {
		left--
	}
	g.Add(k.Int(10).And(at(s.lemmas, left)))
}

func isArticle(word string) bool { return word == "the" || word == "a" || word == "an" }

// weighWords scores what it is worth to explain each word.
func (s *search) weighWords() {
	var maybeValues link.Span
	for _, v := range s.Values {
		maybeValues |= v.Span
	}
	k := score.Of("worth")
	for i := range s.Tokens {
		kind := k.If(s.values.Has(i)).If(s.numbers.Has(i)).If(s.headers.Has(i)).If(s.partHeaders.Has(i)).
			If(s.TableName.Has(i)).If(s.Stops.Has(i)).If(s.hintAt[i] != 0)
		s.graph.Add(kind)
		s.graph.Add(kind.And(s.style).If(maybeValues.Has(i)))
		s.graph.Add(kind.If(maybeValues.Has(i)).If(s.Capitals.Has(i) || s.Quoted().Has(i)))
		s.graph.Add(k.And(s.lemmas[i]))
		s.graph.Add(k.Name("hint").And(s.hintAt[i].key()))
		s.graph.Add(kind.Name("left").And(at(s.outline, i-1)))
		s.graph.Add(kind.Name("right").And(at(s.outline, i+1)))
		s.graph.Add(kind.If(i == s.headAt).And(s.wh))
		s.worthNodes[i] = s.graph.Leaf(s.priorWorth(i))
		s.worth[i] = s.graph.Score(s.worthNodes[i])
	}
}

func (s *search) priorWorth(i int) float32 {
	switch {
	case s.Defined.Has(i):
		return 6
	case s.hintAt[i] == hintYesNo:
		return 1.5
	case s.Stops.Has(i):
		return 0
	case s.values.Has(i) || s.numbers.Has(i):
		return 2
	case s.TableName.Has(i):
		return .3
	case s.headers.Has(i):
		return 1.5
	case s.hintAt[i]&^hintWeak != 0:
		return 1
	case s.partHeaders.Has(i):
		return .7
	}
	return .2
}

func (s *search) worthOf(words link.Span) (sum float32) {
	for ; words != 0; words &= words - 1 {
		sum += s.worth[words.First()]
	}
	return sum
}
