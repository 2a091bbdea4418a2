package parser

import (
	"slices"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/text"
)

var (
	breakdown     = step{"breakdown", "", hintEach, 0, -2}
	groupKeys     = step{name: "group keys"}
	groupMeasures = step{name: "group keys and measures", uncued: -1}
	groupCount    = step{"count groups", "counting", hintCount, 0, never}
	inBestGroup   = step{name: "in best group", uncued: -3}
	portion       = step{"portion", "", hintShare, 0, never}
	havingExactly = comparison{name: "having exactly", uncued: -1, groups: logic.HavingExactly}
)

// listGroups lists the ways to group rows in s.keys, and the ways to then keep some groups in s.chosenGroups.
func (s *search) listGroups() {
	repeating := func(c *column) bool { return !c.Unique() || c.share() > 0 && s.hints&hintEach != 0 }
	keys := s.readAll(role{"key", "shown"}, 7, repeating, s.plain, s.periods)
	keys = s.best(s.chains("keys", keys, 2, 3), 8)
	for i := range keys {
		k := &keys[i]
		k.shown = k.columns
		k.apply = func(rows *logic.Expr) *logic.Expr {
			return logic.Call(logic.Group, append([]*logic.Expr{rows}, k.list...)...)
		}
	}
	s.keys = keys
	s.chosenGroups = s.cross(keys, s.groupSelectors(), rule{
		name: "choose groups", width: 14, fits: separate,
		build: func(p, key, selector *part) {
			p.expr, p.stage = selector.expr, selector.stage
			p.apply = func(rows *logic.Expr) *logic.Expr { return selector.apply(key.apply(rows)) }
		},
	})
}

func separate(key, other *part) bool { return key.shown&(other.shown|other.ranked) == 0 }

// memberSets lists the rows of the best group: "in the busiest branch".
func (s *search) memberSets() (sets []part) {
	for _, groups := range s.top(s.where(s.chosenGroups, func(p *part) bool { return p.stage == picked && len(p.list) == 1 }), 2) {
		p := s.merge(s.take(inBestGroup, 0), groups)
		p.expr, p.stage, p.rows, p.shown = logic.Call(logic.Members, groups.apply(logic.Call(logic.All))), filtered, s.rows, 0
		p.pinned |= groups.shown &^ groups.ranked
		sets = append(sets, p)
	}
	return sets
}

// groupHeads lists the ways to return something of each group, or of the chosen groups.
func (s *search) groupHeads() []part {
	chosen := s.chosenGroups
	heads := s.cross(s.keys, s.best(s.concat(s.measureLists, s.portions()), 12), rule{
		name: "breakdown", width: 12, fits: separate,
		bond: func(key, measures *part) score.Node {
			return s.fact(score.Of("key and measure").Int(distanceBetween(key.words, measures.words)), 0)
		},
		build: func(p, key, measures *part) {
			*p = s.merge(*p, s.take(breakdown, key.named|key.words))
			p.apply = summary(key.apply, measures.list...)
		},
	})
	heads = append(s.list(len(heads)+3*len(chosen)+4), heads...)
	for _, groups := range chosen {
		heads = append(heads, s.groupReports(groups)...)
	}
	heads = append(heads, s.cross(s.where(chosen, func(p *part) bool { return p.stage == filtered }), s.top(s.measureLists, 6), rule{
		name: "other measure", width: 4,
		fits: func(groups, m *part) bool {
			return (len(m.list) > 1 || m.expr.Hash() != groups.expr.Hash()) && m.words&^groups.words != 0
		},
		build: func(p, groups, m *part) {
			*p = s.merge(*p, s.take(groupMeasures, 0))
			p.apply = summary(groups.apply, m.list...)
		},
	})...)
	for i := range heads {
		heads[i].stage, heads[i].groups = filtered, true
	}
	return heads
}

func summary(groups func(*logic.Expr) *logic.Expr, measures ...*logic.Expr) func(*logic.Expr) *logic.Expr {
	return func(rows *logic.Expr) *logic.Expr {
		return logic.Call(logic.Summary, append([]*logic.Expr{groups(rows)}, measures...)...)
	}
}

// portions lists each group's percentage of an amount.
func (s *search) portions() (parts []part) {
	if !s.allows(portion) {
		return nil
	}
	for _, amount := range s.top(s.amounts, 3) {
		p := s.merge(s.take(portion, 0), amount)
		p.list = []*logic.Expr{logic.Call(logic.Portion, amount.expr)}
		parts = append(parts, p)
	}
	return parts
}

// groupSelectors lists the ways to rank groups by a measure, or to keep those whose measure passes a bound.
func (s *search) groupSelectors() []part {
	parts := s.list(48)
	measures := s.where(s.measures, func(m *part) bool { return m.expr.Op != logic.Max && m.expr.Op != logic.Min })
	for i, m := range measures {
		if i >= s.scaled(6) && m.expr.Op != logic.Count {
			continue
		}
		// A count of rows has no words of its own in "the most common genre", so what is scored is this use of it.
		key := s.plus(m, s.gramNode(score.Of("groups by").And(m.shape)))
		for _, d := range directions {
			parts = append(parts, s.rankings(d, key, d.topGroups, d.nthGroup, d.orderGroups)...)
		}
		for _, l := range s.Literals {
			if l.Kind != text.NumberLiteral || l.Ordinal {
				continue
			}
			for _, cmp := range append(slices.Clip(comparisons), havingExactly) {
				if !s.allows(cmp.step) {
					continue
				}
				p := s.merge(s.take(cmp.step, spanOf(l)), s.literal(l, cmp.name), s.literal(l, "having"), key)
				p = s.plus(p, s.nearness(score.Of("having"), key.named|key.words&s.TableName, spanOf(l)))
				p.shape, p.stage, p.expr, p.ranked = score.Of("having").And(m.shape), filtered, m.expr, m.columns
				p.apply = func(groups *logic.Expr) *logic.Expr {
					return logic.Call(cmp.groups, groups, m.expr, logic.Number(l.Number))
				}
				parts = append(parts, p)
			}
		}
	}
	return s.best(parts, 16)
}

// groupReports returns the chosen groups' keys, their keys and measure, or their number.
func (s *search) groupReports(groups part) []part {
	report := func(t step, apply func(*logic.Expr) *logic.Expr) part {
		taken := s.take(t, 0)
		p := s.merge(groups, taken)
		p.shape, p.apply = groups.shape.And(taken.shape), apply
		return s.plus(p, s.fact(taken.shape.Int(int(groups.stage)), 0))
	}
	measured := report(groupMeasures, summary(groups.apply, groups.expr))
	if groups.stage == sorted {
		measured = report(breakdown, measured.apply)
	}
	reports := []part{report(groupKeys, summary(groups.apply)), measured}
	if groups.stage == filtered && s.allows(groupCount) {
		reports = append(reports, report(groupCount, func(rows *logic.Expr) *logic.Expr { return logic.Call(logic.CountGroups, groups.apply(rows)) }))
	}
	return reports
}
