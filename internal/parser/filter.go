package parser

import (
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
)

const maxFilters = 4

var (
	allRows     = step{name: "all rows"}
	either      = step{"either", "or", hintOr, hintAnd | hintBoth, -2}
	eitherOf    = step{"either of two columns", "or", hintOr, 0, never}
	bothBound   = step{"bound on both", "", hintAnd | hintBoth, 0, never}
	eitherBound = step{"bound on either", "", hintOr, 0, never}
	negation    = step{"not", "", hintNot, 0, never}
	nextRow     = step{"next", "neighbour", hintAfter, hintBefore, -4}
	priorRow    = step{"previous", "neighbour", hintBefore, hintAfter, -4}
	rowsAfter   = step{"rows after", "beyond", hintAfter, hintBefore | hintMore | hintFewer | hintAtLeast, never}
	rowsBefore  = step{"rows before", "beyond", hintBefore, hintAfter | hintMore | hintFewer | hintAtMost, never}
	rowsInside  = step{"rows between", "", hintBetween, 0, never}
	sameAs      = step{"same as", "", hintSame, 0, never}
	moreThan    = step{"more than row", "than row", hintMore | hintAfter, hintFewer | hintBefore, never}
	lessThan    = step{"less than row", "than row", hintFewer | hintBefore, hintMore | hintAfter, never}
)

// listFilters lists the single conditions on rows. s.equalities keeps those that name a value.
func (s *search) listFilters() {
	equal, compared := s.literalFilters()
	s.equalities = s.best(s.concat(s.valueFilters(), equal, s.flagFilters(), s.markerFilters(), s.weekdayFilters(), s.termFilters()), 16)
	s.pairs = s.cross(s.equalities, s.equalities, rule{
		name: "pair", width: 6,
		fits: func(a, b *part) bool {
			return a.pinned == b.pinned && a.columns == b.columns && a.anchors != 0 && a.expr.Hash() != b.expr.Hash() && a.anchors.First() < b.anchors.First() && b.anchors != 0
		},
		bond:  s.spacing,
		build: func(p, a, b *part) { p.list, p.rows, p.pinned = []*logic.Expr{a.expr, b.expr}, a.rows+b.rows, 0 },
	})
	unions, substrings := s.unions(), s.substringFilters()
	simple := s.best(s.concat(s.equalities, compared, unions, substrings, s.stateFilters()), 28)
	deniable := s.best(s.concat(s.equalities, unions, substrings, s.where(compared, func(p *part) bool { return p.expr.Op == logic.Between })), 8)
	s.filters = s.best(s.concat(simple, s.negations(deniable), s.relativeFilters(), s.alternatives(simple), s.sharedBounds(compared)), 32)
	for i := range s.filters {
		f := &s.filters[i]
		if f.place, f.stage = int16(i), filtered; f.rows <= 2 {
			f.stage |= named
		}
	}
}

// spacing scores what stands between the anchors of two parts.
func (s *search) spacing(a, b *part) score.Node {
	k := score.Of("spacing").Int(distanceBetween(a.anchors, b.anchors))
	return s.fact(k.And(at(s.outline, a.anchors.Last()+1)), 0)
}

// unions joins two or three values of one column.
func (s *search) unions() []part {
	var two []part
	for _, pair := range s.pairs {
		or := s.take(either, link.At(pair.anchors.Last()))
		p := s.merge(pair, or)
		p.expr, p.list, p.shape = logic.Call(logic.Or, pair.list...), nil, or.shape
		two = append(two, p)
	}
	two = s.best(two, 4)
	return append(two, s.cross(two, s.equalities, rule{
		name: "third value", width: 2,
		fits: func(a, b *part) bool {
			return a.columns == b.columns && b.anchors != 0 && a.anchors.Last() < b.anchors.First()
		},
		bond: s.spacing,
		build: func(p, a, b *part) {
			p.expr, p.shape, p.rows, p.pinned = logic.Call(logic.Or, a.expr, b.expr), a.shape, a.rows+b.rows, 0
		},
	})...)
}

// alternatives joins two conditions that have an "or" between them.
func (s *search) alternatives(filters []part) []part {
	if !s.allows(eitherOf) {
		return nil
	}
	filters = s.top(filters, 10)
	return s.cross(filters, filters, rule{
		name: "alternatives", width: 4,
		fits: func(a, b *part) bool {
			return (a.pinned == 0 || a.pinned != b.pinned) && a.site().First() < b.site().First() && s.orBetween(a, b)
		},
		build: func(p, a, b *part) {
			or := s.take(eitherOf, b.anchors)
			*p = s.merge(*p, or)
			p.expr, p.shape, p.rows, p.pinned = logic.Call(logic.Or, a.expr, b.expr), or.shape, min(a.rows+b.rows, s.rows), 0
		},
	})
}

// sharedBounds holds two columns that are named side by side against one bound: "over 70 in maths and english".
func (s *search) sharedBounds(bounds []part) (filters []part) {
	bounds = s.top(bounds, 6)
	for i := range bounds {
		for j := range bounds {
			a, b := &bounds[i], &bounds[j]
			joint := a.named.Last() + 1
			if a.anchors == 0 || a.anchors != b.anchors || a.shape != b.shape || a.named == 0 || b.named == 0 || a.columns == b.columns || b.named.First() != joint+1 {
				continue
			}
			for k, t := range []step{bothBound, eitherBound} {
				if s.hintAt[joint]&t.cues != 0 {
					taken := s.take(t, b.named)
					p := s.merge(*a, taken, s.use(s.columns[b.columns.first()], role{"also", "bounded"}, 0))
					p.expr, p.shape = logic.Call([]*logic.Operator{logic.And, logic.Or}[k], a.expr, b.expr), taken.shape
					filters = append(filters, p)
				}
			}
		}
	}
	return filters
}

// orBetween reports whether the question has an "or" between two conditions.
func (s *search) orBetween(a, b *part) bool {
	if s.hints&hintOr == 0 || a.site() == 0 || b.site() == 0 {
		return false
	}
	between := link.Range(min(a.site().Last(), b.site().Last()), max(a.site().First(), b.site().First()))
	return slices.ContainsFunc(s.cues, func(c cue) bool { return c.hint&hintOr != 0 && between&c.span&^(a.words|b.words) != 0 })
}

func (s *search) negations(filters []part) (negated []part) {
	if !s.allows(negation) {
		return nil
	}
	for _, f := range filters {
		not := s.take(negation, f.site())
		p := s.merge(f, not)
		p.expr, p.shape, p.rows, p.pinned = logic.Call(logic.Not, f.expr), not.shape.And(f.shape), max(s.rows-f.rows, 2), 0
		negated = append(negated, p)
	}
	return negated
}

// relativeFilters finds rows by where they stand, or what they hold, next to a named row.
func (s *search) relativeFilters() (filters []part) {
	for _, anchor := range s.top(s.where(s.equalities, func(p *part) bool { return p.anchors != 0 }), 4) {
		relate := func(t step, rows int32, expr *logic.Expr, more ...part) {
			k := score.Of("relative to").Name(t.name)
			relation := s.plus(s.take(t, anchor.anchors), s.leaf(k.And(score.Key(anchor.anchors)).Int(bucket(int(anchor.rows))), func() float32 {
				s.addContext(k, anchor.anchors)
				s.graph.Add(k.Int(bucket(int(anchor.rows))))
				return 0
			}))
			p := s.merge(anchor, append(more, relation)...)
			p.expr, p.shape, p.rows, p.pinned = expr, relation.shape, rows, 0
			filters = append(filters, p)
		}
		for _, r := range []struct {
			step
			op   *logic.Operator
			rows int32
		}{{nextRow, logic.Next, anchor.rows}, {priorRow, logic.Previous, anchor.rows}, {rowsAfter, logic.After, s.rows}, {rowsBefore, logic.Before, s.rows}} {
			if s.allows(r.step) {
				relate(r.step, r.rows, logic.Call(r.op, anchor.expr), s.timeDirection(r.step))
			}
		}
		for _, c := range s.columns {
			if c.bit == anchor.pinned {
				continue
			}
			if s.allows(sameAs) && !c.Unique() {
				relate(sameAs, s.rows, logic.Call(logic.And, logic.Call(logic.Among, c.expr, anchor.expr), logic.Call(logic.Not, anchor.expr)),
					s.use(c, role{"same", "related"}, 0))
			}
			if s.allows(moreThan) && c.ordered() {
				relate(moreThan, s.rows, logic.Call(logic.Greater, c.expr, of(logic.Call(logic.Max, c.expr), anchor.expr)), s.use(c, role{"high", "related"}, 0))
				relate(lessThan, s.rows, logic.Call(logic.Less, c.expr, of(logic.Call(logic.Min, c.expr), anchor.expr)), s.use(c, role{"low", "related"}, 0))
			}
		}
	}
	if s.allows(rowsInside) {
		for _, pair := range s.top(s.pairs, 2) {
			inside := s.take(rowsInside, link.At(pair.anchors.First()))
			p := s.merge(pair, inside)
			both := logic.Call(logic.Or, pair.list...)
			p.expr = logic.Call(logic.And, logic.Call(logic.After, logic.Call(logic.First, both, one())), logic.Call(logic.Before, logic.Call(logic.Last, both, one())))
			p.list, p.shape, p.rows = nil, inside.shape, s.rows
			filters = append(filters, p)
		}
	}
	return s.best(filters, 14)
}

// timeDirection scores a step along the rows against the way that time runs in the table.
func (s *search) timeDirection(t step) part {
	k := score.Of("time runs").Name(t.name).Int(int(s.timeOrder))
	return part{node: s.leaf(k, func() float32 {
		s.graph.Add(k)
		s.graph.Cross(k, s.content)
		return 0
	})}
}

// rowSets lists all rows, and the rows that pass up to maxFilters conditions.
func (s *search) rowSets() []part {
	all := s.take(allRows, 0)
	all.expr, all.rows, all.stage = logic.Call(logic.All), s.rows, filtered
	var joined []part
	level := s.filters
	for size := 2; size <= maxFilters; size++ {
		shape := score.Of("and").Int(size)
		level = s.cross(level, s.filters, rule{
			name: "and", width: 40 / size,
			fits: func(a, b *part) bool {
				return a.place < b.place && (a.meets&b.meets&(hintBefore|hintAfter) == 0 || a.expr.Op != b.expr.Op || a.rows == s.rows) && a.fixed()&b.columns == 0 && a.columns&b.fixed() == 0 && a.pinned&b.pinned == 0
			},
			bond: func(a, b *part) score.Node {
				joined := score.Of("and").If(s.orBetween(a, b)).If(a.columns&b.columns != 0)
				return s.graph.Sum(s.fact(joined, 0), s.fact(shape.Int(distanceBetween(a.anchors, b.anchors)).If(min(a.rows, b.rows) == 1), -.5))
			},
			build: func(p, a, b *part) {
				p.expr, p.shape, p.rows, p.place = logic.Call(logic.And, a.expr, b.expr), shape, min(a.rows, b.rows), b.place
				p.stage |= b.stage
			},
		})
		joined = append(joined, level...)
	}
	return s.inTurn([]part{all}, s.filters, s.best(joined, 24))
}

func of(measure, rows *logic.Expr) *logic.Expr { return logic.Call(logic.Of, measure, rows) }

func one() *logic.Expr { return logic.Number(1) }

// within narrows rows by a condition, leaving out a needless "all rows".
func within(rows, condition *logic.Expr) *logic.Expr {
	if rows.Op == logic.All {
		return condition
	}
	return logic.Call(logic.And, rows, condition)
}
