package parser

import "github.com/tabask/tabask/internal/score"

// askedFor is where the question's head noun is in the table.
type askedFor struct {
	// named are the columns that it names, and holding those that it is a value of.
	named, holding columnSet
	// kind describes the first of the named ones.
	kind score.Key
}

func (s *search) findAsked() askedFor {
	asked := askedFor{kind: score.Of("asked")}
	for _, c := range s.columns {
		if len(c.mentions) > 0 && c.mentions[0].Span.Has(s.headAt) && !c.mentions[0].Outdone {
			if asked.named == 0 {
				asked.kind = asked.kind.If(c.summable()).If(c.Unique()).If(c.mentions[0].Spelled != 0)
			}
			asked.named |= c.bit
		}
	}
	for _, v := range s.Values {
		if c := s.byIndex[v.Column]; c != nil && v.Span.Has(s.headAt) {
			asked.holding |= c.bit
		}
	}
	return asked
}

// askedNode scores what the program does with those columns.
func (s *search) askedNode(p *part) score.Node {
	asked, holding := s.asked.named, s.asked.holding
	k := s.asked.kind.If(asked != 0).If(asked&p.shown != 0).If(asked&p.ranked != 0).If(asked&p.pinned != 0).If(asked&p.columns != 0)
	held := score.Of("asked value").If(holding != 0).If(holding&p.shown != 0).If(holding&p.pinned != 0).If(asked != 0)
	again := score.Of("shows ranked").If(p.shown&p.ranked != 0).If(asked&p.shown != 0)
	return s.leaf(k.And(held).And(again).And(p.outer), func() float32 {
		for _, key := range []score.Key{k, held, again} {
			s.graph.Add(key.And(s.wh))
			s.graph.Add(key.And(p.outer))
			s.graph.Add(key.And(p.outer).And(s.wh))
		}
		return 0
	})
}
