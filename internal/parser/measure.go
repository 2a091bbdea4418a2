package parser

import (
	"cmp"
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
)

const maxMeasures = 4

var (
	counting      = step{"count", "counting", hintCount, hintSum, -1}
	countDistinct = step{"count distinct", "counting", hintCount, hintSum, -2}
	distinctly    = step{"distinctly", "", hintDistinct, 0, -1}
	summing       = step{"sum", "", hintSum, hintCount, -1}
	averaging     = step{"average", "", hintAverage, 0, -4}
	median        = step{"median", "", hintMedian, 0, never}
	deviation     = step{"deviation", "", hintDeviation, 0, never}
	spread        = step{"spread", "", hintDifference, hintElapsed, never}
	streak        = step{"streak", "", hintStreak, 0, never}
	sharing       = step{"share", "", hintShare, hintRatio, never}
	quotient      = step{"per", "", hintRatio, hintShare | hintAverage, never}
	perAverage    = step{name: "on average per", cues: hintAverage}
	oneValue      = step{name: "value"}
	severalValues = step{name: "values"}
)

// listMeasures lists the ways to make one value of many rows. s.amounts keeps those that add up.
func (s *search) listMeasures() {
	measures := s.list(48)
	over := func(t step, op *logic.Operator, fields []part, more ...part) (made []part) {
		if !s.allows(t) {
			return nil
		}
		made = s.list(len(fields))
		for _, f := range fields {
			taken := s.take(t, f.named)
			p := s.merge(taken, append(more, f)...)
			p.expr, p.shape, p.shown = logic.Call(op, f.expr), taken.shape.And(f.shape), f.columns
			p.place = int16(min(taken.words.First(), f.named.First())*link.MaxWords + f.named.First())
			made = append(made, p)
		}
		measures = append(measures, made...)
		return made
	}
	counts := s.counts()
	repeating := func(c *column) bool { return !c.Unique() || c.share() > 0 }
	distincts := over(countDistinct, logic.CountDistinct, s.readAll(role{"distinct", "counted"}, 4, repeating, s.plain, s.periods), s.take(distinctly, 0))
	s.divisors = distincts
	sums := over(summing, logic.Sum, s.readAll(role{"summed", "measured"}, 6, (*column).summable, s.plain, s.computed))
	averaged := s.readAll(role{"averaged", "measured"}, 5, (*column).averageable, s.plain, s.computed)
	over(averaging, logic.Average, averaged)
	over(median, logic.Median, averaged)
	over(deviation, logic.Deviation, averaged)
	over(spread, logic.Spread, averaged, s.bothEnds())
	for _, d := range directions {
		over(d.extreme, d.measure, s.readAll(role{d.role.name, "measured"}, 4, (*column).ordered, s.plain, s.computed))
	}
	s.amounts = s.best(s.concat(counts, sums, distincts), 8)
	s.measures = s.best(s.concat(measures, counts, s.shares(), s.quotients()), 24)
	s.measureLists = s.best(s.chains("measures", slices.Clone(s.measures), maxMeasures, 5), 28)
}

// bothEnds explains the "highest" and "lowest" of "the difference between the highest and lowest".
func (s *search) bothEnds() (p part) {
	if s.hints&(hintMost|hintLast) == 0 || s.hints&(hintLeast|hintFirst) == 0 {
		return p
	}
	for _, c := range s.cues {
		if c.hint&(hintMost|hintLeast|hintFirst|hintLast) != 0 {
			p.words |= c.span
		}
	}
	return p
}

// counts lists the count of rows, alone and as the count of what a column names.
func (s *search) counts() []part {
	// Where an order has several lines, rows are not orders.
	lines := func(c *column) bool { return c.Identifier && !c.Unique() && c.Distinct*5 > c.Rows }
	rows := part{words: s.TableName}
	for _, c := range s.columns {
		if lines(c) && c.share() > .5 {
			rows.words &^= c.mentions[0].Span
		}
	}
	count := s.merge(s.take(counting, 0), rows)
	count.expr, count.place = logic.Call(logic.Count), int16((count.words&^s.TableName).First()*link.MaxWords)
	counts := []part{count}
	for _, named := range s.readAll(role{"counted", "counted"}, 2, func(c *column) bool { return c.share() > 0 && !lines(c) }, s.plain) {
		if named.named != 0 {
			named.columns = 0
			counts = append(counts, s.merge(count, named))
		}
	}
	return counts
}

// shares lists the percentage of an amount that meets a condition.
func (s *search) shares() []part {
	if !s.allows(sharing) {
		return nil
	}
	return s.cross(s.amounts, s.top(s.conditions, 12), rule{
		name: "share", width: 10,
		bond: func(_, condition *part) score.Node { return s.placement("share of", condition) },
		build: func(p, amount, condition *part) {
			share := s.take(sharing, 0)
			*p = s.merge(*p, share)
			p.expr, p.shape, p.pinned = logic.Call(logic.Share, amount.expr, condition.expr), share.shape.And(amount.shape), 0
		},
	})
}

// placement scores where a condition stands when it is what the question asks about, and not what it assumes.
func (s *search) placement(name string, condition *part) score.Node {
	span := condition.anchors | condition.named
	if span == 0 {
		return 0
	}
	k := score.Of(name)
	return s.leaf(k.And(score.Key(span)), func() float32 {
		s.addContext(k, span)
		later := (s.values|s.numbers)&^link.Range(0, span.Last()+1) != 0
		earlier := (s.values|s.numbers)&link.Range(0, span.First()) != 0
		s.graph.Add(k.If(later).If(earlier))
		return 0
	})
}

// quotients divides one amount by another: "fines per borrower".
func (s *search) quotients() []part {
	if !s.allows(quotient) {
		return nil
	}
	return s.cross(s.amounts, s.best(s.concat(s.amounts, s.divisors), 10), rule{
		name: "quotient", width: 4,
		fits: func(a, b *part) bool {
			return a.expr.Hash() != b.expr.Hash() && b.words&^a.words != 0 && (b.expr.Op != logic.Count || s.hints&hintAverage == 0)
		},
		bond: func(a, b *part) score.Node {
			return s.fact(score.Of("quotient").Int(distanceBetween(s.nameOf(a), s.nameOf(b))).And(at(s.outline, s.nameOf(b).First()-1)), -1)
		},
		build: func(p, a, b *part) {
			per := s.take(quotient, b.named)
			*p = s.merge(*p, per, s.take(perAverage, 0))
			p.expr, p.shape = logic.Call(logic.Per, a.expr, b.expr), per.shape.And(p.shape)
		},
	})
}

// nameOf is where the question names what a measure measures: a column, or else the rows or a period.
func (s *search) nameOf(m *part) link.Span {
	return cmp.Or(m.named, m.words&s.TableName, link.At(m.words.Last()))
}

// measureHeads lists the ways to return one or several measures of the rows.
func (s *search) measureHeads() []part {
	heads := s.list(len(s.measureLists) + 1)
	for _, m := range s.measureLists {
		t := oneValue
		if len(m.list) > 1 {
			t = severalValues
		}
		p := s.merge(m, s.take(t, 0))
		p.stage = filtered | shortlist
		if m.expr.Op == logic.Count {
			p.stage |= picked
		}
		p.apply = func(rows *logic.Expr) *logic.Expr {
			if len(m.list) == 1 {
				return of(m.expr, rows)
			}
			return logic.Call(logic.Totals, append([]*logic.Expr{rows}, m.list...)...)
		}
		heads = append(heads, p)
	}
	if s.allows(streak) {
		p := s.merge(s.take(streak, 0), s.take(oneValue, 0), s.take(counting, 0))
		p.stage, p.apply = filtered, func(rows *logic.Expr) *logic.Expr { return of(logic.Call(logic.Streak), rows) }
		heads = append(heads, p)
	}
	return heads
}
