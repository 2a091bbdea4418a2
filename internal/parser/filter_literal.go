package parser

import (
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// A comparison is one way to hold a value against a bound, for rows and for groups.
type comparison struct {
	step
	rows, groups *logic.Operator
	role         role
}

var (
	equals  = step{name: "equals", cues: hintExactly}
	between = step{"between", "", hintBetween, hintAnd, -1}
	during  = step{name: "during", uncued: -1}

	comparisons = []comparison{
		{step{"over", "above", hintMore | hintAfter, hintCompared, never}, logic.Greater, logic.HavingOver, role{"above", "bounded"}},
		{step{"under", "below", hintFewer | hintBefore, hintCompared, never}, logic.Less, logic.HavingUnder, role{"below", "bounded"}},
		{step{"at least", "above", hintAtLeast, hintCompared, never}, logic.AtLeast, logic.HavingAtLeast, role{"above", "bounded"}},
		{step{"at most", "below", hintAtMost, hintCompared | hintMost | hintFirst, never}, logic.AtMost, logic.HavingAtMost, role{"below", "bounded"}},
	}

	thanAverage = step{"than average", "than all", hintAverage, 0, never}
	thanMedian  = step{"than median", "than all", hintMedian, 0, never}
	thanLeast   = step{"than least", "than all", hintLeast, 0, never}
	thanColumn  = step{name: "than column", uncued: -1}
)

func spanOf(l text.Literal) link.Span { return link.Range(l.From, l.To) }

// A bound is a literal as one column takes it. A period has two ends; any other literal is both.
type bound struct {
	from, until *logic.Expr
	// matching is the rows that have the value, and reach is -1, 0 or 1 for a value below, in or above the column's range.
	matching, reach int
}

func (s *search) boundFor(l text.Literal, c *column) (b bound, ok bool) {
	position := l.Number
	if l.Kind == text.NumberLiteral && c.Kind == table.Date {
		if !isYear(l.Number) {
			return b, false
		}
		l.Kind, l.Date = text.DateLiteral, text.Date{Year: int16(l.Number)}
	}
	switch {
	case l.Kind == text.NumberLiteral:
		if !c.numeric() || l.Duration && c.Kind != table.Duration {
			return b, false
		}
		b.from, b.matching = logic.Number(l.Number), s.Catalog.CountNumber(c.index, l.Number)
	case c.Kind == table.Date:
		b.from, b.matching, position = logic.Date(l.Date), s.Catalog.CountDate(c.index, l.Date), float64(l.Date.Year)
		if l.Kind == text.PeriodLiteral {
			b.until, b.matching = logic.Date(l.Until), c.Rows-1
		}
	case c.Calendar == "month" && l.Date.Year == 0 && l.Date.Day == 0:
		b.from, b.matching = logic.Number(float64(l.Date.Month)), c.Rows/12+1
		if l.Kind == text.PeriodLiteral {
			b.until = logic.Number(float64(l.Until.Month))
		}
	case c.Kind == table.Year && l.Date.Month == 0:
		position = float64(l.Date.Year)
		b.from, b.matching = logic.Number(position), s.Catalog.CountNumber(c.index, position)
		if l.Kind == text.PeriodLiteral {
			b.until, b.matching = logic.Number(float64(l.Until.Year)), c.Rows-1
		}
	default:
		return b, false
	}
	if b.until == nil {
		b.until = b.from
	}
	switch {
	case l.Kind != text.NumberLiteral && l.Date.Year == 0:
	case position < c.Min && l.Kind != text.PeriodLiteral:
		b.reach = -1
	case position > c.Max:
		b.reach = 1
	}
	return b, true
}

// literal scores the words around a literal for a use of it.
func (s *search) literal(l text.Literal, use string) part {
	span := spanOf(l)
	k := score.Of("literal").Name(use)
	return s.merge(part{words: span, anchors: span, node: s.leaf(k.And(score.Key(span)).And(literalClass(l)), func() float32 {
		s.addContext(k, span)
		s.graph.Add(k.And(literalClass(l)))
		s.graph.Add(k.Name("in a name").If(s.values.Covers(span)).If(s.partHeaders.Covers(span)))
		if l.Spelled {
			s.graph.Add(k.And(s.lemmas[l.From]))
		}
		s.graph.Add(score.Of("literal in a name").If(s.values.Covers(span)).If(s.headers.Covers(span)))
		if s.headers.Covers(span) {
			return -2.5
		}
		return 0
	})})
}

func literalClass(l text.Literal) score.Key {
	return score.Of("class").Int(int(l.Kind)).If(isYear(l.Number)).If(l.Ordinal).If(l.Spelled).If(l.Percent).If(l.Money).If(l.Duration)
}

// fit scores how well a literal suits a column.
func (s *search) fit(l text.Literal, c *column, b bound, exact bool) part {
	k := score.Of("fit").If(exact)
	return part{doubts: OutOfRange.when(b.reach != 0), node: s.leaf(k.Int(c.index).And(score.Key(spanOf(l))).And(literalClass(l)).Int(b.matching), func() float32 {
		g := s.graph
		g.Add(k.And(literalClass(l)).And(c.class))
		g.Add(k.Name("units").If(l.Money).If(c.Money).If(l.Percent).If(c.Percent))
		g.Add(k.Name("reach").Int(b.reach).Int(bucket(b.matching)).If(c.share() > 0))
		g.Cross(k.And(literalClass(l)), c.header)
		g.Cross(k.Name("right").And(at(s.lemmas, l.To)), c.header)
		g.Cross(k.Name("left").And(at(s.lemmas, l.From-1)), c.header)
		if b.reach != 0 || exact && b.matching == 0 {
			return -1
		}
		return 0
	})}
}

// literalFilters holds each number, date and period against each column that can take it.
func (s *search) literalFilters() (equal, compared []part) {
	for i, l := range s.Literals {
		for _, c := range s.columns {
			b, ok := s.boundFor(l, c)
			timely := l.Kind != text.NumberLiteral || c.dated() && isYear(l.Number)
			if !ok || b.reach != 0 && c.share() == 0 && !timely {
				continue
			}
			if b.matching > 0 || timely || c.share() > 0 {
				equal = append(equal, s.equalTo(l, c, b))
			}
			if c.Kind == table.Year && c.HasSecond && l.Kind == text.NumberLiteral && timely {
				p := s.merge(s.take(during, 0), s.literal(l, "equals"), s.use(c, role{"equals", "filter"}, spanOf(l)))
				p.expr, p.rows = logic.Call(logic.And, logic.Call(logic.AtMost, c.expr, b.from), logic.Call(logic.AtLeast, logic.Call(logic.SecondOf, c.expr), b.from)), s.rows
				compared = append(compared, p)
			}
			compared = s.appendBounded(compared, l, field{expr: c.expr, column: c}, b)
			for _, upper := range s.Literals[i+1:] {
				if top, ok := s.boundFor(upper, c); ok && s.spansRange(l, upper) {
					p := s.merge(s.take(between, spanOf(l)), s.literal(l, "from"), s.literal(upper, "to"), s.fit(l, c, b, false),
						s.use(c, role{"between", "bounded"}, spanOf(l)|spanOf(upper)))
					p.expr, p.rows = logic.Call(logic.Between, c.expr, b.from, top.until), s.rows
					compared = append(compared, p)
				}
			}
		}
		if l.Kind == text.NumberLiteral && !isYear(l.Number) {
			for _, f := range s.computed {
				number := logic.Number(l.Number)
				compared = s.appendBounded(compared, l, f, bound{from: number, until: number})
			}
		}
	}
	return equal, s.best(s.concat(compared, s.relativeBounds()), 16)
}

// spansRange reports whether two literals may be the ends of a range: "from 3 to 5", "3-5".
func (s *search) spansRange(low, high text.Literal) bool {
	switch gap := high.From - low.To; {
	case gap < 0 || gap > 3 || isYear(low.Number) != isYear(high.Number) && low.Kind == high.Kind && s.hints&hintBetween == 0:
		return false
	case gap == 0:
		return s.Before(high.From) != ""
	}
	return slices.ContainsFunc(s.hintAt[low.To:high.From], func(h hint) bool { return h&(hintAnd|hintBetween|hintAtMost) != 0 })
}

func (s *search) equalTo(l text.Literal, c *column, b bound) part {
	p := s.merge(s.take(equals, 0), s.literal(l, "equals"), s.fit(l, c, b, true), s.use(c, role{"equals", "filter"}, spanOf(l)))
	p.expr, p.rows, p.pinned = logic.Call(logic.Is, c.expr, b.from), int32(b.matching), c.bit
	if b.from.Hash() != b.until.Hash() {
		p.expr = logic.Call(logic.Between, c.expr, b.from, b.until)
	}
	if c.Kind == table.Date && l.Date.Day == 0 || l.Kind == text.PeriodLiteral {
		p.shape = p.shape.Name("period")
		p.periods = c.bit
	}
	return p
}

func (s *search) appendBounded(filters []part, l text.Literal, f field, b bound) []part {
	for _, cmp := range comparisons {
		if !s.allows(cmp.step) {
			continue
		}
		p := s.merge(s.take(cmp.step, spanOf(l)), s.literal(l, cmp.name), s.read(f, cmp.role, spanOf(l)))
		if f.plain() {
			p = s.merge(p, s.fit(l, f.column, b, false))
		}
		end := b.from
		if cmp.rows == logic.Greater || cmp.rows == logic.AtMost {
			end = b.until
		}
		p.expr, p.rows = logic.Call(cmp.rows, f.expr, end), s.rows
		filters = append(filters, p)
	}
	return filters
}

// relativeBounds holds a column against its own average, median or minimum, or against another column.
func (s *search) relativeBounds() (filters []part) {
	all := logic.Call(logic.All)
	for _, cmp := range comparisons[:2] {
		if !s.allows(cmp.step) {
			continue
		}
		for _, c := range s.columns {
			if !c.ordered() || c.Identifier {
				continue
			}
			use := s.use(c, cmp.role, 0)
			add := func(than part, bound *logic.Expr) {
				p := s.merge(s.take(cmp.step, than.words), than, use)
				p.expr, p.shape, p.rows = logic.Call(cmp.rows, c.expr, bound), than.shape, s.rows
				filters = append(filters, p)
			}
			for i, t := range []step{thanAverage, thanMedian, thanLeast} {
				if s.allows(t) && c.numeric() {
					add(s.take(t, link.At(len(s.Tokens)-1)), of(logic.Call([]*logic.Operator{logic.Average, logic.Median, logic.Min}[i], c.expr), all))
				}
			}
			for _, other := range s.columns {
				if other.ordered() && other.dated() == c.dated() && namedApart(c, other) && c.mentions[0].Span.First() < other.mentions[0].Span.First() {
					add(s.merge(s.take(thanColumn, 0), s.use(other, role{"than", "bounded"}, 0)), other.expr)
				}
			}
		}
	}
	return filters
}
