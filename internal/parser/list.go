package parser

import (
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
)

const maxShown = 6

var (
	listing    = step{"list", "", hintDistinct, 0, 0}
	everything = step{"every column", "", hintEverything, 0, -4}
	inBoth     = step{"in both", "", hintBoth, hintAnd, never}
	inNone     = step{"in none", "", hintNot, 0, never}
)

// chains lists each item alone, and the likely runs of several in the order that the question has them.
func (s *search) chains(name string, items []part, longest, width int) []part {
	for i := range items {
		items[i].list = []*logic.Expr{items[i].expr}
	}
	all, level := slices.Clone(items), items
	for size := 2; size <= longest && len(level) > 0; size++ {
		shape := score.Of(name).Int(size)
		level = s.cross(level, items, rule{
			name: name, width: width,
			fits: func(a, b *part) bool {
				return a.place < b.place && (b.words != 0 || size == 2 && a.words != 0) &&
					!slices.ContainsFunc(a.list, func(e *logic.Expr) bool { return e.Hash() == b.expr.Hash() })
			},
			bond: func(a, b *part) score.Node { return s.listJoint(shape, a.words, b.words) },
			build: func(p, a, b *part) {
				p.list, p.shape, p.place = append(slices.Clip(a.list), b.expr), shape, b.place
			},
		})
		// A longer list is worth trying only while the last item paid its way.
		level = s.where(level, func(p *part) bool { return p.total > all[0].total-s.beam.Margin/2 })
		all = append(all, level...)
	}
	return all
}

// listJoint scores the words between one item of a list and the next.
func (s *search) listJoint(shape score.Key, a, b link.Span) score.Node {
	if b &^= a; a == 0 || b == 0 {
		return s.fact(shape.Name("wordless").If(a == 0).If(s.hints&hintAnd != 0), -2)
	}
	from, to := (a&link.Range(0, b.First())).Last()+1, b.First()
	return s.leaf(shape.Int(from).Int(to), func() float32 {
		k, listed := score.Of("between items"), s.Before(from) == "," || s.Before(to) == ","
		for i := from; i < to; i++ {
			s.graph.Add(k.And(s.outline[i]))
			listed = listed || s.hintAt[i]&hintAnd != 0
		}
		s.graph.Add(k.If(listed).Int(stretch(to - from)))
		s.graph.Add(shape.If(listed).If(s.hints&hintAnd != 0))
		if listed {
			return 0
		}
		return -2
	})
}

// listHeads lists the ways to return cells of the rows.
func (s *search) listHeads() []part {
	shown := s.readAll(role{"shown", "shown"}, 14, nil, s.plain, s.periods, s.computed, s.pieces)
	for i := range shown {
		shown[i].shown = shown[i].columns
	}
	lists := s.best(s.chains("columns", shown, maxShown, 8), 24)
	heads := make([]part, 0, len(lists)+1)
	for _, fields := range lists {
		heads = append(heads, s.listHead(listing, fields))
	}
	if s.hints&hintEverything != 0 || s.partHeaders&^s.TableName == 0 {
		var all part
		for _, c := range s.Catalog.Columns() {
			all.list = append(all.list, logic.Column(c.Name))
		}
		heads = append(heads, s.listHead(everything, all))
	}
	return append(heads, s.overlapHeads(s.top(lists, 3))...)
}

func (s *search) listHead(t step, fields part) part {
	p := s.merge(s.take(t, 0), fields)
	p.shape, p.stage = p.shape.And(fields.shape), anyStage
	// Names are listed once each, but two rows with the same amount are two amounts.
	distinct := s.hints&hintDistinct != 0 || !slices.ContainsFunc(s.columns, func(c *column) bool { return c.bit&p.shown != 0 && c.summable() })
	repeats := !slices.ContainsFunc(s.columns, func(c *column) bool { return c.Unique() && slices.Contains(fields.list, c.expr) })
	p.apply = func(rows *logic.Expr) *logic.Expr {
		op := logic.Select
		switch count := lengthOf(rows); {
		case count > 1 && len(fields.list) == 1 && (rows.Op == logic.Top || rows.Op == logic.Bottom) && rows.Args[1].Hash() == fields.expr.Hash():
			// The three highest ages are three numbers, however many rows tie for third.
			d := directions[slices.IndexFunc(directions, func(d direction) bool { return d.top == rows.Op })]
			rows = logic.Call(logic.First, logic.Call(d.sortRows, rows.Args[0], rows.Args[1]), rows.Args[2])
		case repeats && (count == 1 || count == 0 && distinct):
			op = logic.Distinct
		}
		return logic.Call(op, append([]*logic.Expr{rows}, fields.list...)...)
	}
	return p
}

// lengthOf is how many places a ranking keeps, or 0 for rows that are not cut to a length.
func lengthOf(rows *logic.Expr) int {
	switch rows.Op {
	case logic.Top, logic.Bottom, logic.First, logic.Last:
		if rows.Args[len(rows.Args)-1].Hash() == one().Hash() {
			return 1
		}
		return 2
	case logic.NthTop, logic.NthBottom:
		return 1
	}
	return 0
}

// overlapHeads return the values of the rows that also, or never, occur under another condition:
// "branches that lent both an atlas and a novel".
func (s *search) overlapHeads(lists []part) (heads []part) {
	lists = s.where(lists, func(p *part) bool { return p.shown != 0 && !s.columns[p.shown.first()].Unique() })
	for _, t := range []step{inBoth, inNone} {
		if !s.allows(t) {
			continue
		}
		heads = append(heads, s.cross(lists, s.top(s.filters, 8), rule{
			name: t.name, width: 4,
			fits: func(fields, other *part) bool { return other.anchors != 0 && fields.shown&other.columns == 0 },
			build: func(p, fields, other *part) {
				overlap := s.take(t, other.anchors)
				*p = s.merge(*p, overlap)
				p.shape, p.stage, p.pinned = overlap.shape, filtered, 0
				among := logic.Call(logic.Among, fields.list[0], other.expr)
				if t == inNone {
					among = logic.Call(logic.Not, among)
				}
				p.apply = func(rows *logic.Expr) *logic.Expr {
					return logic.Call(logic.Distinct, append([]*logic.Expr{within(rows, among)}, fields.list...)...)
				}
			},
		})...)
	}
	return heads
}
