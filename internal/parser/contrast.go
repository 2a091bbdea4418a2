package parser

import (
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
)

// A contrast makes one answer of two values, which come in the order that the question has them.
type contrast struct {
	step
	build func(a, b *logic.Expr) *logic.Expr
}

func inOrder(op *logic.Operator) func(a, b *logic.Expr) *logic.Expr {
	return func(a, b *logic.Expr) *logic.Expr { return logic.Call(op, a, b) }
}

func reversed(op *logic.Operator) func(a, b *logic.Expr) *logic.Expr {
	return func(a, b *logic.Expr) *logic.Expr { return logic.Call(op, b, a) }
}

var (
	arithmetic = []contrast{
		{step{"gap", "difference", hintDifference, hintMore | hintFewer | hintElapsed | hintBefore | hintAfter | hintGrowth, -2}, inOrder(logic.Gap)},
		{step{"subtract", "difference", hintDifference, 0, never}, inOrder(logic.Subtract)},
		{step{"change", "difference", hintGrowth, 0, never}, reversed(logic.Subtract)},
		{step{"divide", "", hintRatio, hintProduct, never}, inOrder(logic.Divide)},
		{step{"percent of", "", hintShare, 0, never}, inOrder(logic.Percent)},
		{step{"growth", "growth", hintGrowth, hintShare, never}, inOrder(logic.Growth)},
		{step{"growth over", "growth", hintGrowth, hintShare, never}, reversed(logic.Growth)},
	}
	verdicts = []contrast{
		{step{"exceeds", "", hintMore | hintAfter, hintFewer | hintBefore | hintFirst | hintLast, never}, inOrder(logic.Exceeds)},
		{step{"falls short", "", hintFewer | hintBefore, hintMore | hintAfter | hintFirst | hintLast, never}, reversed(logic.Exceeds)},
		{step{"reaches", "", hintAtLeast, 0, never}, inOrder(logic.Reaches)},
		{step{"stays within", "", hintAtMost, 0, never}, reversed(logic.Reaches)},
		{step{"level", "", hintSame, 0, -2}, inOrder(logic.Equals)},
	}
	daysBetween = step{"days between", "difference", hintElapsed, 0, never}
	byPosition  = step{name: "position", uncued: -1}
	tableEnds   = step{"first and last", "", hintFirst | hintLast, 0, never}
	tableTop    = step{"first two", "", hintMost | hintFirst, 0, never}
	choosing    = step{"choose", "", hintOr, 0, -2}
)

// contrasts lists the contrasts that the question allows. Each waits for a list of two values.
func (s *search) contrasts() (parts []part) {
	add := func(p part, build func(a, b *logic.Expr) *logic.Expr) {
		p.apply = func(both *logic.Expr) *logic.Expr { return build(both.Args[0], both.Args[1]) }
		parts = append(parts, p)
	}
	for _, c := range arithmetic {
		if s.allows(c.step) {
			add(s.take(c.step, 0), c.build)
		}
	}
	if s.allows(yesOrNo) {
		for _, c := range verdicts {
			if s.allows(c.step) {
				add(s.merge(s.take(c.step, 0), s.take(yesOrNo, 0)), c.build)
			}
		}
	}
	if high, low := s.offeredWords(); high != 0 {
		words := []*logic.Expr{logic.Text(s.Spelling(high)), logic.Text(s.Spelling(low))}
		for i, order := range []func(a, b *logic.Expr) *logic.Expr{inOrder(logic.Exceeds), reversed(logic.Exceeds)} {
			p := s.merge(s.take(choosing, 0), part{words: high | low, node: s.fact(score.Of("choose").Int(i).And(s.lemmas[high.First()]), float32(1-i))})
			p.shape = p.shape.Int(i)
			add(p, func(a, b *logic.Expr) *logic.Expr { return logic.Call(logic.Choose, order(a, b), words[0], words[1]) })
		}
	}
	return s.best(parts, 5)
}

// offeredWords finds a choice such as "more or less", with the word for the greater first.
func (s *search) offeredWords() (high, low link.Span) {
	const up, down = hintMore | hintAfter, hintFewer | hintBefore
	for i := 1; i+1 < len(s.Tokens); i++ {
		other := i + 1
		if s.Before(i) == "/" {
			other = i
		}
		switch left, right := s.hintAt[i-1], s.hintAt[other]; {
		case s.Tokens[i].Text != "or" && other != i:
		case left&up != 0 && right&down != 0 && left&hintFewer == 0:
			return link.At(i - 1), link.At(other)
		case left&down != 0 && right&up != 0:
			return link.At(other), link.At(i - 1)
		}
	}
	return 0, 0
}

// both carries two values to a contrast.
func both(a, b *logic.Expr) *logic.Expr { return &logic.Expr{Args: []*logic.Expr{a, b}} }

// contrastHeads compares one measure of two sets of rows, or two measures of one.
func (s *search) contrastHeads() []part {
	contrasts := s.contrasts()
	measures := s.best(s.concat(s.where(s.measures, func(m *part) bool { return m.anchors == 0 }), s.rowValues()), 10)
	operands := s.cross(s.rivalRows(), measures, rule{
		name: "measure of two", width: 12,
		fits: func(rivals, m *part) bool {
			return rivals.rows <= 2 || m.expr.Op != logic.Only
		},
		bond: func(rivals, m *part) score.Node {
			return s.fact(score.Of("measure of two").And(m.shape).Int(bucket(int(rivals.rows))), 0)
		},
		build: func(p, rivals, m *part) {
			measure := m.expr
			if measure.Op == logic.Sum && rivals.rows == 2 {
				measure = logic.Call(logic.Only, measure.Args[0])
			}
			p.shape, p.expr = m.shape, measure
			p.apply = func(rows *logic.Expr) *logic.Expr {
				return both(of(measure, within(rows, rivals.list[0])), of(measure, within(rows, rivals.list[1])))
			}
		},
	})
	var heads []part
	for _, p := range operands {
		if p.expr.Op == logic.Min && p.shown != 0 && s.columns[p.shown.first()].Kind == table.Date && p.expr.Args[0].Op != logic.YearOf && s.allows(daysBetween) {
			days, values := s.merge(p, s.take(daysBetween, 0)), p.apply
			days.shape, days.stage = score.Of(daysBetween.name), filtered
			days.apply = func(rows *logic.Expr) *logic.Expr { return logic.Call(logic.DaysBetween, values(rows).Args...) }
			heads = append(heads, days)
		}
	}
	operands = s.best(s.concat(operands, s.rivalMeasures(measures)), 14)
	return append(heads, s.cross(operands, contrasts, rule{
		name: "contrast", width: 16,
		build: func(p, operands, contrast *part) {
			p.stage = filtered
			p.apply = func(rows *logic.Expr) *logic.Expr { return contrast.apply(operands.apply(rows)) }
		},
	})...)
}

// rivalRows lists the pairs of row sets that a question may compare.
func (s *search) rivalRows() []part {
	rivals, all := slices.Clone(s.top(s.pairs, 4)), logic.Call(logic.All)
	first := logic.Call(logic.First, all, one())
	if s.hints&hintDifference != 0 {
		for i, t := range []step{tableEnds, tableTop} {
			if s.allows(t) {
				p := s.take(t, 0)
				for _, c := range s.cues {
					if c.hint&(t.cues|hintNext) != 0 {
						p = s.merge(p, part{words: c.span})
					}
				}
				p.list, p.rows = []*logic.Expr{first, []*logic.Expr{logic.Call(logic.Last, all, one()), logic.Call(logic.Nth, all, logic.Number(2))}[i]}, 2
				rivals = append(rivals, p)
			}
		}
	}
	for _, f := range s.top(s.where(s.equalities, func(p *part) bool {
		return p.pinned != 0 && p.expr.Op == logic.Is && s.columns[p.pinned.first()].Distinct == 2
	}), 1) {
		if s.allows(negation) {
			not := s.take(negation, 0)
			p := s.merge(f, not)
			p.list, p.pinned = []*logic.Expr{f.expr, logic.Call(logic.Not, f.expr)}, 0
			if earlier := link.Range(0, not.words.First()); earlier&(f.site()|s.mentionsOf(f.pinned)) == 0 {
				slices.Reverse(p.list) // "unpaid to paid"
			}
			rivals = append(rivals, p)
		}
	}
	return s.best(rivals, 5)
}

// mentionsOf is all the words that spell the first of some columns.
func (s *search) mentionsOf(columns columnSet) (words link.Span) {
	for _, m := range s.columns[columns.first()].mentions {
		words |= m.Spelled
	}
	return words
}

// rowValues lists what can be compared between two rows although it doesn't add up: a year, a date, a position.
func (s *search) rowValues() []part {
	var values []part
	divides := s.hints&(hintRatio|hintShare|hintGrowth) != 0
	if !divides {
		position := s.take(byPosition, 0)
		position.expr = logic.Call(logic.Min, logic.Call(logic.Position))
		values = append(values, position)
	}
	years := slices.DeleteFunc(slices.Clone(s.periods), func(f field) bool { return f.view != yearView })
	for _, f := range s.readAll(role{"compared", "measured"}, 4, func(c *column) bool { return c.ordered() && !c.summable() && (!divides || !c.Identifier) }, s.plain, years) {
		f.expr, f.shape, f.shown = logic.Call(logic.Min, f.expr), f.shape.Name("compared"), f.columns
		values = append(values, f)
	}
	return values
}

// rivalMeasures pairs two measures of the same rows, each named by the question.
func (s *search) rivalMeasures(measures []part) []part {
	if s.hints&(hintDifference|hintRatio|hintShare|hintYesNo|hintGrowth) == 0 {
		return nil
	}
	return s.cross(measures, measures, rule{
		name: "two measures", width: 4,
		fits: func(a, b *part) bool {
			return a.place < b.place && a.named != 0 && b.named != 0 && a.expr.Hash() != b.expr.Hash() && a.words&^b.words != 0 && b.words&^a.words != 0
		},
		build: func(p, a, b *part) {
			p.apply = func(rows *logic.Expr) *logic.Expr { return both(of(a.expr, rows), of(b.expr, rows)) }
		},
	})
}
