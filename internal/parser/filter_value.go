package parser

import (
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
)

var (
	isValue    = step{name: "is"}
	flagSet    = step{name: "flag set", family: "flag"}
	flagClear  = step{"flag clear", "flag", hintNot, 0, -2}
	marked     = step{name: "marked", uncued: -3}
	isBlank    = step{"blank", "", hintBlank, 0, -4}
	isFilled   = step{"filled", "", hintFilled, 0, -3}
	isZero     = step{"zero", "", hintBlank, hintSign, never}
	isPositive = step{"positive", "", hintSign, hintFilled, -3}
	isNegative = step{"negative", "", hintSign, 0, -4}
	finished   = step{"finished", "", hintFinish, 0, never}
	unfinished = step{"unfinished", "", hintFinish, 0, never}
	isOne      = step{"placed first", "", hintOutcome, 0, never}
	pairWon    = step{"first number higher", "outcome", hintOutcome, 0, never}
	pairLost   = step{"first number lower", "outcome", hintOutcome, 0, never}
	pairTied   = step{"numbers level", "outcome", hintOutcome, 0, never}
	contains   = step{"contains", "substring", hintContains, 0, -2}
	startsWith = step{"starts with", "substring", hintStarts, 0, never}
	endsWith   = step{"ends with", "substring", hintEnds, 0, never}
)

// valueFilters matches the values that the question names.
func (s *search) valueFilters() (filters []part) {
	for i, v := range s.Values {
		c := s.byIndex[v.Column]
		if c == nil {
			continue
		}
		anchor := part{words: v.Span, anchors: v.Span, pinned: c.bit, doubts: valueDoubts(v), node: s.leaf(score.Of("value").Int(i), func() float32 {
			g, k := s.graph, score.Of("value")
			quality := k.Int(int(v.Match)).Int(int(v.Share * 4)).If(v.Phrase)
			g.Add(quality)
			g.Add(quality.Int(bucket(v.Span.Len())))
			g.Add(quality.And(c.class))
			g.Add(k.Name("rows").Int(bucket(v.Rows)).If(v.Rows*10 > c.Rows*8))
			g.Add(k.Name("outdone").If(v.Outdone).If(v.Phrase).If(v.Share == 1))
			g.Add(k.Name("also").If(s.partHeaders.Covers(v.Span)).If(s.TableName.Covers(v.Span)).If(s.Stops.Covers(v.Span)).If(v.Share == 1))
			g.Add(k.Name("marked").If(s.Capitals&v.Span != 0).If(s.Quoted().Covers(v.Span)).If(s.values.Covers(v.Span)))
			g.Add(k.Name("head").If(v.Span.Has(s.headAt)).And(s.wh))
			// A name may be a whole cell in some rows, and one of a list in others.
			twofold := slices.ContainsFunc(s.Values, func(w link.Value) bool { return w.Span == v.Span && w.Column == v.Column && w.Phrase != v.Phrase })
			g.Add(k.Name("twofold").If(twofold).If(v.Phrase).If(c.HasParts).If(c.Unique()))
			g.Add(k.Name("twofold").If(twofold).If(v.Phrase).Int(bucket(v.Span.Len())).And(s.wh))
			if v.Span.Len() == 1 {
				word := k.And(s.lemmas[v.Span.First()])
				g.Add(word.Int(int(v.Match)))
				g.Cross(word, c.header)
			}
			s.addContext(k, v.Span)
			if v.Outdone || !s.values.Covers(v.Span) {
				return v.Share - 1.5
			}
			return v.Share - .5
		})}
		p := s.merge(s.take(isValue, 0), anchor, s.use(c, role{"is", "filter"}, v.Span))
		op := logic.Is
		if v.Phrase {
			op = logic.Mentions
		}
		p.expr, p.rows = logic.Call(op, c.expr, logic.Text(v.Text)), int32(v.Rows)
		filters = append(filters, p)
	}
	return filters
}

// termFilters are the conditions that the user has given a name.
func (s *search) termFilters() (filters []part) {
	for _, term := range s.Terms {
		p := s.merge(s.take(isValue, 0), part{words: term.Span, anchors: term.Span})
		p.expr, p.rows = term.Condition, s.rows
		filters = append(filters, p)
	}
	return filters
}

// flagFilters reads the name of a yes/no column as a condition: "overdue loans".
func (s *search) flagFilters() (filters []part) {
	for _, c := range s.columns {
		if !c.Flag() {
			continue
		}
		for i, t := range []step{flagSet, flagClear} {
			p := s.condition(t, c, logic.Call(logic.Is, c.expr, logic.Text([]string{c.Yes, c.No}[i])))
			p.pinned = c.bit
			filters = append(filters, p)
		}
	}
	return filters
}

// condition scores a test of a column that no value of the question anchors.
func (s *search) condition(t step, c *column, expr *logic.Expr) part {
	use := s.use(c, role{t.name, "state"}, 0)
	p := s.merge(s.take(t, use.named), use)
	p.expr, p.rows = expr, s.rows
	return p
}

// markerFilters tries the words that many cells open with, for a question that says it another way: "W" for "won".
func (s *search) markerFilters() (filters []part) {
	for _, c := range s.columns {
		for _, m := range c.Markers {
			if len(s.Values) > 0 && s.names(m.Lemma) {
				continue
			}
			expr := logic.Call(logic.OpensWith, c.expr, logic.Text(m.Word))
			if m.Value != "" {
				expr = logic.Call(logic.Is, c.expr, logic.Text(m.Value))
			}
			k := score.Of("marker").Name(m.Lemma)
			p := s.plus(s.condition(marked, c, expr), s.leaf(k, func() float32 {
				s.graph.Add(k)
				s.graph.Cross(k, s.content)
				return 0
			}))
			p.pinned, p.rows = c.bit, int32(m.Rows)
			p.doubts |= GuessedValue
			filters = append(filters, p)
		}
	}
	return s.best(filters, 4)
}

func (s *search) names(lemma string) bool {
	for i, token := range s.Tokens {
		if token.Lemma == lemma && !s.Stops.Has(i) {
			return true
		}
	}
	return false
}

// stateFilters tests a cell with no value from the question: blank, zero, negative, a won game.
func (s *search) stateFilters() (filters []part) {
	zero := logic.Number(0)
	for _, c := range s.columns {
		add := func(possible bool, t step, op *logic.Operator, args ...*logic.Expr) {
			if possible && s.allows(t) {
				filters = append(filters, s.condition(t, c, logic.Call(op, args...)))
			}
		}
		named, amount := c.share() > 0, c.summable() && !c.Flag()
		add(c.Blanks > 0 || named && s.hints&hintBlank != 0, isBlank, logic.Blank, c.expr)
		add(c.Blanks > 0 && (named || s.hints&hintBlank != 0), isFilled, logic.Filled, c.expr)
		add(amount && named && c.Min <= 0, isZero, logic.Is, c.expr, zero)
		add(amount && named && c.Min <= 0, isPositive, logic.Greater, c.expr, zero)
		add(amount && (c.Min < 0 || named && s.hints&hintSign != 0), isNegative, logic.Less, c.expr, zero)
		add(amount && c.Min == 1 && !c.HasSecond, isOne, logic.Is, c.expr, one())
		placing := c.numeric() && c.Min == 1 && s.hints&hintFinish != 0 // "Ret" or "DNF" stands where the place would
		add(placing, finished, logic.Filled, logic.Call(logic.NumberOf, c.expr))
		add(placing, unfinished, logic.Blank, logic.Call(logic.NumberOf, c.expr))
		if c.Kind == table.Pair {
			first, second := logic.Call(logic.NumberOf, c.expr), logic.Call(logic.SecondOf, c.expr)
			add(true, pairWon, logic.Greater, first, second)
			add(true, pairLost, logic.Less, first, second)
			add(true, pairTied, logic.Is, first, second)
		}
	}
	return s.best(filters, 8)
}

// substringFilters looks for quoted text inside cells.
func (s *search) substringFilters() (filters []part) {
	for _, quote := range s.Quotes {
		for _, c := range s.columns {
			if c.share() == 0 && !c.label {
				continue
			}
			for i, t := range []step{contains, startsWith, endsWith} {
				if s.allows(t) {
					p := s.merge(s.take(t, quote.Span), part{words: quote.Span, anchors: quote.Span}, s.use(c, role{"substring", "filter"}, quote.Span))
					op := []*logic.Operator{logic.Contains, logic.StartsWith, logic.EndsWith}[i]
					p.expr, p.rows = logic.Call(op, c.expr, logic.Text(quote.Text)), s.rows
					filters = append(filters, p)
				}
			}
		}
	}
	return s.best(filters, 6)
}
