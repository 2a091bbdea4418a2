package parser

import (
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/text"
)

// A direction is one end of an order, with the steps and operators that lead there.
type direction struct {
	role                             role
	best, few, nth, sort, extreme    step
	top, nthTop, sortRows, measure   *logic.Operator
	topGroups, nthGroup, orderGroups *logic.Operator
}

var directions = []direction{{
	role:    role{"high", "ranked"},
	best:    step{"highest", "high", hintHigh, hintLow, -2},
	few:     step{"highest few", "high", hintHigh, hintLow, -3},
	nth:     step{"nth highest", "high", hintHigh, hintLow, never},
	sort:    step{"sort down", "", hintDown, hintUp, -1.5},
	extreme: step{"max", "high", hintMost | hintLast, hintLeast | hintFirst, -3},
	top:     logic.Top, nthTop: logic.NthTop, sortRows: logic.SortDown, measure: logic.Max,
	topGroups: logic.TopGroups, nthGroup: logic.NthTopGroup, orderGroups: logic.SortGroupsDown,
}, {
	role:    role{"low", "ranked"},
	best:    step{"lowest", "low", hintLow, hintHigh, -2.5},
	few:     step{"lowest few", "low", hintLow, hintHigh, -3},
	nth:     step{"nth lowest", "low", hintLow, hintHigh, never},
	sort:    step{"sort up", "", hintUp, hintDown, -1},
	extreme: step{"min", "low", hintLeast | hintFirst, hintMost | hintLast, -3},
	top:     logic.Bottom, nthTop: logic.NthBottom, sortRows: logic.SortUp, measure: logic.Min,
	topGroups: logic.BottomGroups, nthGroup: logic.NthBottomGroup, orderGroups: logic.SortGroupsUp,
}}

var (
	firstRow = step{"first", "", hintFirst, hintLast | hintMost | hintBefore, -2}
	lastRow  = step{"last", "", hintLast, hintFirst | hintLeast | hintAfter, -2.5}
	firstFew = step{"first few", "", hintFirst, hintMost, never}
	lastFew  = step{"last few", "", hintLast, hintLeast, never}
	nthRow   = step{name: "nth", uncued: -1}
	sorting  = step{"sort", "", hintSort, hintUp | hintDown, -3}
	closeTo  = step{"close to", "", hintClosest, 0, never}
	nextBest = step{"next best", "", hintNext, 0, never}
)

// maxPlaces is the largest number that is read as a length of a list or a place in it.
const maxPlaces = 100

// listPlaces lists the numbers that may be a list's length ("top 3"), and those that may be a place in it ("second").
func (s *search) listPlaces() {
	for _, l := range s.Literals {
		if l.Kind != text.NumberLiteral || l.Number < 2 || l.Number > maxPlaces || l.Number != float64(int(l.Number)) || l.Money || l.Percent || l.Duration {
			continue
		}
		list, use := &s.lengths, "length"
		if l.Ordinal {
			list, use = &s.ordinals, "place"
		}
		p := s.literal(l, use)
		p.expr, p.rows = logic.Number(l.Number), int32(l.Number)
		*list = append(*list, p)
	}
	if len(s.ordinals) == 0 && s.allows(nextBest) && s.hints&(hintMost|hintLeast) != 0 {
		p := s.take(nextBest, 0)
		p.expr, p.rows = logic.Number(2), 2
		s.ordinals = append(s.ordinals, p)
	}
}

// rankings lists the ways to cut or sort things by a key, which is a field for rows and a measure for groups.
func (s *search) rankings(d direction, key part, top, nth, sort *logic.Operator) []part {
	parts := s.list(2 + len(s.lengths) + len(s.ordinals))
	add := func(t step, near link.Span, at stage, rows int32, op *logic.Operator, count *logic.Expr, more ...part) {
		if !s.allows(t) {
			return
		}
		p := s.merge(s.take(t, near), append(more, key)...)
		p.shape, p.stage, p.rows, p.ranked, p.expr = p.shape.And(key.shape), at, rows, key.columns, key.expr
		p.apply = func(things *logic.Expr) *logic.Expr {
			if count == nil {
				return logic.Call(op, things, key.expr)
			}
			return logic.Call(op, things, key.expr, count)
		}
		parts = append(parts, p)
	}
	add(d.sort, key.named, sorted, s.rows, sort, nil, s.take(sorting, key.named))
	if top == nil {
		return parts
	}
	add(d.best, key.named, picked, 1, top, one())
	for _, n := range s.lengths {
		add(d.few, n.anchors, shortlist, n.rows, top, n.expr, n)
	}
	for _, n := range s.ordinals {
		add(d.nth, n.words, picked, 1, nth, n.expr, n)
	}
	return parts
}

// selectors lists the ways to pick or order rows.
func (s *search) selectors() []part {
	parts := s.list(48)
	byPlace := func(t step, op *logic.Operator, at stage, count *logic.Expr, rows int32, more ...part) {
		if s.allows(t) {
			p := s.merge(s.take(t, 0), append(more, s.timeDirection(t))...)
			p.stage, p.rows = at, rows
			p.apply = func(rows *logic.Expr) *logic.Expr { return logic.Call(op, rows, count) }
			parts = append(parts, p)
		}
	}
	byPlace(firstRow, logic.First, picked, one(), 1)
	byPlace(lastRow, logic.Last, picked, one(), 1)
	for _, n := range s.lengths {
		byPlace(firstFew, logic.First, shortlist, n.expr, n.rows, n)
		byPlace(lastFew, logic.Last, shortlist, n.expr, n.rows, n)
	}
	for _, n := range s.ordinals {
		byPlace(nthRow, logic.Nth, picked, n.expr, 1, n)
	}
	for _, d := range directions {
		for _, key := range s.readAll(d.role, 7, (*column).ordered, s.plain, s.computed) {
			parts = append(parts, s.rankings(d, key, d.top, d.nthTop, d.sortRows)...)
		}
		if s.hints&(hintSort|hintUp|hintDown) != 0 {
			for _, key := range s.readAll(role{"alphabetical", "ranked"}, 3, func(c *column) bool { return !c.ordered() }, s.plain) {
				key.shape = score.Of("alphabetical")
				key = s.plus(key, s.gramNode(key.shape))
				parts = append(parts, s.rankings(d, key, nil, nil, d.sortRows)...)
			}
		}
	}
	low := directions[1]
	for _, key := range s.distances() {
		parts = append(parts, s.rankings(low, key, low.top, low.nthTop, low.sortRows)...)
	}
	return s.best(parts, 20)
}

// distances lists the keys for "closest to 80".
func (s *search) distances() (keys []part) {
	if !s.allows(closeTo) {
		return nil
	}
	for _, l := range s.Literals {
		if l.Kind != text.NumberLiteral || l.From == 0 || s.Tokens[l.From-1].Text != "to" {
			continue
		}
		for _, f := range s.readAll(role{"close", "ranked"}, 3, (*column).numeric, s.plain) {
			p := s.merge(s.take(closeTo, spanOf(l)), s.literal(l, "close to"), f)
			p.expr = logic.Call(logic.Distance, f.expr, logic.Number(l.Number))
			keys = append(keys, p)
		}
	}
	return keys
}

// selections picks from or orders each set of rows.
func (s *search) selections(sets []part) []part {
	return s.cross(sets, s.selectors(), rule{
		name: "select", width: 40,
		fits: func(set, selector *part) bool { return set.rows > 1 && set.fixed()&selector.ranked == 0 },
		bond: func(set, selector *part) score.Node {
			return s.fact(score.Of("select from").And(selector.shape).Int(bucket(int(set.rows))), 0)
		},
		build: func(p, set, selector *part) {
			p.expr, p.stage, p.rows = selector.apply(set.expr), selector.stage, min(set.rows, selector.rows)
		},
	})
}
