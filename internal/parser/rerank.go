package parser

import (
	"math"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/macro"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/text"
)

// closeLikeness is the cosine from which a word counts as one more name of a column that the program uses.
const closeLikeness = 0.55

// rerank runs a program and adds the features that the beam cannot afford.
func (s *search) rerank(p *part, runner Runner) Candidate {
	c := Candidate{Program: p.expr, Result: runner.Run(p.expr), Explained: p.words, Doubts: p.doubts, Macro: macro.Macro{Rows: p.shape, Head: p.outer}}
	for _, column := range s.columns {
		if p.columns&column.bit != 0 {
			for _, m := range column.mentions {
				if !m.Outdone && m.Likeness >= closeLikeness {
					c.Explained |= m.Span
				} else if !m.Outdone {
					c.Explained |= m.Spelled
				}
			}
		}
	}
	for _, cue := range s.cues {
		if cue.hint&p.meets&hintRepeatable != 0 {
			c.Explained |= cue.span
		}
	}
	g := s.graph
	c.Search = g.Sum(p.node, s.worthNode(p.words))
	c.Final = g.Sum(c.Search, g.Sum(s.gramNode(p.shape.And(p.outer)), s.gramNode(p.outer.Name("head"))))
	c.Final = g.Sum(c.Final, g.Sum(s.unexplainedNode(c.Explained), s.resultNode(p, c.Result)))
	c.Final = g.Sum(c.Final, g.Sum(s.sizesNode(p.expr, runner), s.askedNode(p)))
	return c
}

func (s *search) worthNode(words link.Span) score.Node {
	key := score.Of("worth of").And(score.Key(words))
	node, ok := s.leaves[key]
	if !ok {
		for i := range words.Words() {
			node = s.graph.Sum(node, s.worthNodes[i])
		}
		s.leaves[key] = node
	}
	return node
}

// unexplainedNode scores what the program leaves out.
func (s *search) unexplainedNode(explained link.Span) score.Node {
	k := score.Of("unexplained")
	return s.leaf(k.And(score.Key(explained)), func() float32 {
		left := ^explained
		for i, words := range []link.Span{s.values, s.numbers, s.headers &^ s.TableName, s.partHeaders &^ s.TableName, s.Capitals} {
			s.graph.Add(k.Int(i).Int(bucket((words & left).Len())))
		}
		var met, unmet hint
		for _, c := range s.cues {
			if c.span&explained != 0 {
				met |= c.hint
			} else {
				unmet |= c.hint
			}
		}
		s.graph.Cross(k, (unmet &^ met).appendKeys(nil))
		for i := range ((s.values | s.numbers | s.partHeaders) & left).Words() {
			kind := k.If(s.values.Has(i)).If(s.headers.Has(i)).If(s.numbers.Has(i)).If(s.TableName.Has(i))
			s.graph.Add(k.And(s.lemmas[i]))
			s.graph.Add(kind.And(at(s.masked, i-1)))
			s.graph.Add(kind.If(i == s.headAt).And(s.wh))
		}
		return 0
	})
}

// resultNode scores the shape of the answer against what the question asks for.
func (s *search) resultNode(p *part, r *logic.Result) score.Node {
	length := bucket(r.Len())
	kind, echoes := score.Of("result").Int(length).Int(r.Width()), false
	look := score.Of("look")
	if r.Len() > 0 {
		v := r.At(0, 0)
		look = look.If(strings.Contains(v.Text, "\n")).If(strings.ContainsAny(v.Text, "(,;")).Int(bucket(strings.Count(v.Text, " ")))
		kind = kind.And(valueClass(v, r.Len() == 1))
		echoes = r.Len() <= 2 && s.echoes(v)
	}
	general := s.leaf(kind.If(echoes), func() float32 {
		g := s.graph
		g.Add(kind)
		g.Add(kind.And(s.wh))
		g.Add(kind.Name("head").And(s.head))
		g.Add(score.Of("echoes").If(echoes).If(s.hints&hintOr != 0))
		g.Cross(score.Of("length").Int(min(length, 2)), s.content)
		plural := s.headAt >= 0 && strings.HasSuffix(s.Tokens[s.headAt].Text, "s")
		g.Add(score.Of("plural").Int(length).And(s.wh).If(plural).If(s.hints&hintEvery != 0))
		if length == 0 {
			return -2
		}
		return 0
	})
	return s.graph.Sum(general, s.leaf(kind.And(p.outer).And(p.shape).And(look), func() float32 {
		s.graph.Add(look.And(p.outer))
		s.graph.Add(look.And(s.wh))
		s.graph.Add(kind.And(p.outer))
		s.graph.Add(p.outer.And(p.shape).Int(length))
		return 0
	}))
}

func valueClass(v logic.Value, alone bool) score.Key {
	k := score.Of("value").If(v.Computed)
	switch {
	case v.Text != "" && (v.Text[0] < '0' || v.Text[0] > '9') || math.IsNaN(v.Number):
		return k
	case !alone:
		return k.Name("numbers")
	}
	return k.Int(bucket(int(min(math.Abs(v.Number), 10)))).If(isYear(v.Number)).If(v.Number != math.Floor(v.Number)).If(v.Number < 0)
}

// echoes reports whether a value only repeats what the question says.
func (s *search) echoes(v logic.Value) bool {
	for _, named := range s.Values {
		if named.Text == v.Text && s.values&named.Span != 0 {
			return true
		}
	}
	for _, l := range s.Literals {
		if l.Kind == text.NumberLiteral && l.Number == v.Number && !v.Computed && !l.Spelled {
			return true
		}
	}
	return false
}

// sizesNode scores how many rows or groups each operator gave, and whether it changed anything.
func (s *search) sizesNode(e *logic.Expr, runner Runner) score.Node {
	if len(e.Args) == 0 {
		return 0
	}
	key := score.Of("sizes").And(score.Key(e.Hash()))
	if node, ok := s.leaves[key]; ok {
		return node
	}
	var node score.Node
	k, idle := score.Of("size").Name(e.Op.Name), false
	size := -1
	if sized(e) {
		size = runner.Size(e)
		k = k.Int(bucket(size))
		idle = size == int(s.rows)
	}
	for _, arg := range e.Args {
		node = s.graph.Sum(node, s.sizesNode(arg, runner))
		if sized(arg) {
			before := runner.Size(arg)
			idle = idle || before == size
			if size < 0 {
				k = k.Int(bucket(before))
			}
		} else if arg.Type() == logic.Measure {
			k = k.Name(arg.Op.Name)
		}
	}
	node = s.graph.Sum(node, s.fact(k.If(idle), 0))
	s.leaves[key] = node
	return node
}

func sized(e *logic.Expr) bool { return e.Type() == logic.Rows || e.Type() == logic.Groups }
