package parser

import (
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/text"
)

var (
	yesOrNo     = step{"yes or no", "", hintYesNo, 0, never}
	exists      = step{name: "exists", cues: hintSome}
	holdsOfAll  = step{"holds of all", "", hintEvery, 0, -2}
	isBestGroup = step{name: "is the best group"}
	allDistinct = step{"all distinct", "", hintDistinct, 0, never}
)

// truthHeads lists the ways to answer yes or no about the rows.
func (s *search) truthHeads() []part {
	if !s.allows(yesOrNo) {
		return nil
	}
	asked := s.take(yesOrNo, 0)
	some := s.merge(s.take(exists, 0), asked)
	some.stage, some.apply = filtered, func(rows *logic.Expr) *logic.Expr { return logic.Call(logic.Exists, rows) }
	heads := []part{some}
	for _, condition := range s.top(s.conditions, 8) {
		p := s.plus(s.merge(s.take(holdsOfAll, 0), asked, condition), s.placement("holds", &condition))
		p.stage, p.pinned = picked|shortlist|named, 0
		if s.hints&hintEvery != 0 {
			p.stage |= filtered
		}
		p.apply = func(rows *logic.Expr) *logic.Expr { return logic.Call(logic.Every, rows, condition.expr) }
		heads = append(heads, p)

		p = s.plus(s.merge(some, condition), s.placement("holds", &condition))
		p.shape, p.stage, p.pinned = p.shape.Name("among the best"), shortlist, 0
		p.apply = func(rows *logic.Expr) *logic.Expr { return logic.Call(logic.Exists, within(rows, condition.expr)) }
		heads = append(heads, p)
	}
	heads = append(heads, s.cross(s.chosenGroups, s.equalities, rule{
		name: "is the best group", width: 3,
		fits: func(groups, named *part) bool {
			return groups.stage == picked && len(groups.list) == 1 && groups.shown&named.pinned&^groups.ranked != 0
		},
		build: func(p, groups, named *part) {
			*p = s.merge(*p, asked, s.take(isBestGroup, 0))
			p.stage, p.pinned, p.shown = filtered, 0, 0
			p.apply = func(rows *logic.Expr) *logic.Expr {
				return logic.Call(logic.Every, logic.Call(logic.Members, groups.apply(rows)), named.expr)
			}
		},
	})...)
	for _, m := range s.top(s.measures, 6) {
		if m.expr.Op == logic.CountDistinct && s.allows(allDistinct) {
			p := s.merge(s.take(allDistinct, 0), asked, m)
			p.stage = filtered
			p.apply = func(rows *logic.Expr) *logic.Expr {
				return logic.Call(logic.Equals, of(m.expr, rows), of(logic.Call(logic.Count), rows))
			}
			heads = append(heads, p)
		}
		heads = append(heads, s.thresholds(asked, m)...)
	}
	return s.best(heads, 24)
}

// thresholds holds a measure against each number of the question.
func (s *search) thresholds(asked, m part) (heads []part) {
	for _, l := range s.Literals {
		if l.Kind != text.NumberLiteral || m.anchors&spanOf(l) != 0 {
			continue
		}
		for _, c := range verdicts {
			if s.allows(c.step) {
				p := s.merge(s.take(c.step, spanOf(l)), asked, m, s.literal(l, "threshold"))
				p.shape, p.stage = score.Of("threshold").And(m.shape), filtered
				p.apply = func(rows *logic.Expr) *logic.Expr { return c.build(of(m.expr, rows), logic.Number(l.Number)) }
				heads = append(heads, p)
			}
		}
	}
	return heads
}
