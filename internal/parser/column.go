package parser

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// The search looks at this many columns at most, so a wide table costs little more than a narrow one.
const maxColumns = 20

// columnSet has one bit for each column in the search.
type columnSet uint32

func (c columnSet) first() int { return bits.TrailingZeros32(uint32(c)) }

// A column is one of the table's columns as this question sees it.
type column struct {
	*link.Column
	index    int
	bit      columnSet
	expr     *logic.Expr
	mentions []link.Mention
	header   []score.Key
	// class is the column's kind, as fine as features tell kinds apart.
	class score.Key
	// label marks the first column of names, which a row usually goes by.
	label bool
	// traits are further features of the column, for this question.
	traits []score.Key
}

// numeric reports whether the column has numbers to compare.
func (c *column) numeric() bool { return c.Kind.Numeric() }

// summable reports whether the column measures something, so that its total means something.
func (c *column) summable() bool {
	return c.numeric() && c.Kind != table.Year && !c.Identifier && c.Calendar == ""
}

// averageable is looser: a mean year or hour means something.
func (c *column) averageable() bool { return c.numeric() && !c.Identifier }

func (c *column) dated() bool { return c.Kind == table.Date || c.Kind == table.Year }

func (c *column) ordered() bool { return c.numeric() || c.Kind == table.Date }

// sprawling reports whether the column has so many texts that grouping or sorting them on a hunch would be slow.
func (c *column) sprawling() bool {
	return c.Distinct > 20_000 && !c.ordered() && !c.label && len(c.mentions) == 0
}

// share is how well the question spells the header, from 0 to 1.
func (c *column) share() float32 {
	if len(c.mentions) == 0 || c.mentions[0].Spelled == 0 && (c.mentions[0].Outdone || c.mentions[0].Likeness < .45) {
		return 0
	}
	return c.mentions[0].Share
}

// chooseColumns picks the columns that the question is likeliest to need.
func (s *search) chooseColumns() {
	all := s.Catalog.Columns()
	label := slices.IndexFunc(all, func(c link.Column) bool { return c.Kind == table.Text && !c.Identifier })
	need := make([]float32, len(all))
	chosen := make([]int, len(all))
	for i := range all {
		chosen[i] = i
		if len(s.Mentions[i]) > 0 {
			need[i] = .2 + s.Mentions[i][0].Share
		}
		if i == label || all[i].Kind == table.Date || all[i].Kind == table.Year {
			need[i] += .5
		}
	}
	for _, v := range s.Values {
		need[v.Column] = max(need[v.Column], 1+v.Share)
	}
	slices.SortStableFunc(chosen, func(a, b int) int { return cmp.Compare(need[b], need[a]) })
	chosen = chosen[:min(len(chosen), maxColumns)]
	slices.Sort(chosen)
	s.byIndex = make([]*column, len(all))
	for slot, i := range chosen {
		c := &column{Column: &all[i], index: i, bit: 1 << slot, expr: logic.Column(all[i].Name), mentions: s.Mentions[i], label: i == label}
		c.class = score.Of(c.Kind.String()).If(c.Identifier).If(c.Flag()).If(c.Calendar != "")
		for _, word := range c.Words {
			if len(c.header) < 4 && (len(c.Words) == 1 || !text.IsStop(word.Text)) {
				c.header = append(c.header, score.Of(word.Lemma))
			}
		}
		for _, word := range c.Words[:min(len(c.Words), 4)] {
			c.header = appendConcepts(c.header, word.Lemma)
		}
		s.columns, s.byIndex[i] = append(s.columns, c), c
		if c.dated() && s.timeOrder == table.Unordered {
			s.timeOrder = c.Order
		}
	}
	s.findTraits()
}

// A role is what a program does with a column. Roles of one family share features.
type role struct{ name, family string }

// use scores a column in a role. It explains the mention that suits the role best, if any does;
// near are the words of a value that the mention is likely to stand beside.
func (s *search) use(c *column, r role, near link.Span) part {
	best, _ := s.uses(c, r, near)
	return best
}

// uses also gives the use with the next best mention, as the best may be needed by another column.
func (s *search) uses(c *column, r role, near link.Span) (best, next part) {
	name, family := score.Of("role").Name(r.name), score.Of("roles").Name(r.family)
	best = s.merge(part{node: s.floatingNode(c, name, family), doubts: unnamedDoubts(r)})
	for _, m := range c.mentions {
		p := part{node: s.mentionNode(c, m, name, family), words: m.Span, named: m.Span, doubts: mentionDoubts(m)}
		if near != 0 {
			p.node = s.graph.Sum(p.node, s.nearness(family, m.Span, near))
		}
		switch p = s.merge(p); {
		case p.total > best.total:
			best, next = p, best
		case next.node == 0 || p.total > next.total:
			next = p
		}
	}
	node := s.roleNode(c, name, family)
	finish := func(p part) part {
		p.columns, p.expr, p.place = c.bit, c.expr, int16(p.named.First()*maxColumns+c.bit.first())
		p.doubts |= columnDoubts(c, r)
		return s.plus(p, node)
	}
	return finish(best), finish(next)
}

// floatingNode scores a column that no word names.
func (s *search) floatingNode(c *column, name, family score.Key) score.Node {
	return s.leaf(name.Name("floating").Int(c.index), func() float32 {
		for _, k := range []score.Key{name, family} {
			k = k.Name("floating")
			s.graph.Add(k.Int(int(c.share() * 3)))
			s.graph.Add(k.And(s.style).If(c.share() > 0))
			s.graph.Add(k.And(c.class).If(c.label).And(s.wh))
			s.graph.Add(k.Int(bucket(c.index)).If(c.label).If(s.partHeaders.Has(s.headAt)))
			s.graph.Add(k.And(c.class).Int(int(c.Order)).If(s.headers != 0))
			s.graph.Cross(k, c.header)
			s.graph.Cross(k, c.traits)
		}
		return -1
	})
}

func (s *search) nearness(family score.Key, mention, value link.Span) score.Node {
	distance := distanceBetween(mention, value)
	var prior float32
	switch distance {
	case -1, 1, 2, 3:
		prior = .7
	case 0:
		prior = -.5
	}
	return s.fact(family.Name("near").Int(distance), prior)
}

func (s *search) roleNode(c *column, name, family score.Key) score.Node {
	key := name.Name("all").Int(c.index)
	node, ok := s.leaves[key]
	if !ok {
		node = s.graph.Sum(s.graph.Sum(s.columnNode(c, name), s.columnNode(c, family)), s.columnNode(c, score.Of("any role")))
		if family == score.Of("roles").Name("shown") {
			node = s.graph.Sum(node, s.contentNode(c))
		}
		s.leaves[key] = node
	}
	return node
}

// columnNode scores what a column is, and what it is called, against the question.
func (s *search) columnNode(c *column, k score.Key) score.Node {
	return s.leaf(k.Int(c.index), func() float32 {
		g, class := s.graph, k.And(c.class)
		g.Add(class)
		g.Add(class.And(s.style).If(c.Unique()))
		g.Add(class.Name("head").And(s.head))
		g.Add(class.Name("spread").If(c.Unique()).Int(bucket(c.Distinct)))
		g.Add(class.Name("numbers").If(c.Whole).If(c.Money).If(c.Percent))
		g.Add(class.Name("order").Int(int(c.Order)))
		g.Add(k.Name("label").If(c.label).And(s.wh))
		g.Add(k.Name("place").Int(bucket(c.index)).If(c.label))
		g.Add(k.Name("text").Int(bucket(int(c.Profile.Words))).If(c.Blanks*2 > c.Rows).If(c.Distinct == 1))
		g.Cross(k, c.traits)
		g.Cross(class.Int(int(c.Order)), s.content)
		for _, word := range c.header {
			word = k.And(word)
			g.Add(word)
			g.Add(word.Name("head").And(s.head))
			g.Cross(word, s.content)
		}
		return 0
	})
}

func (s *search) mentionNode(c *column, m link.Mention, name, family score.Key) score.Node {
	return s.leaf(name.Int(c.index).And(score.Key(m.Span)), func() float32 {
		g, share := s.graph, int(m.Share*4)
		word := s.Tokens[m.Span.Last()].Text
		for _, k := range []score.Key{name, family} {
			k = k.Name("mention")
			g.Add(k.Name("match").Int(share).Int(int(m.Match)))
			g.Add(k.Name("anywhere").Int(share).Int(int(m.Anywhere * 4)))
			if m.Match == link.Similar {
				g.Add(k.Name("likeness").Int(int(m.Likeness * 10)).If(m.Outdone).If(m.Spelled != 0))
				g.Add(k.Name("kinship").Int(int(m.Kinship)).If(m.Outdone))
			}
			g.Add(k.Name("rivals").If(m.Outdone).If(m.Rivals).Int(bucket(m.Span.Len())))
			g.Add(k.Name("head").If(m.Span.Has(s.headAt)))
			g.Add(k.Name("head").If(m.Span.Has(s.headAt)).And(s.wh).And(c.class))
			g.Add(k.Name("place").Int(bucket(m.Span.First())).If(m.Span.Last() == len(s.Tokens)-1))
			g.Add(k.Name("also").If(s.TableName.Covers(m.Span)).If(s.values&m.Span != 0).If(s.hintAt[m.Span.First()] != 0).If(c.label))
			g.Add(k.Name("plural").If(word[len(word)-1] == 's').And(c.class).If(c.Unique()))
			s.addContext(k, m.Span)
		}
		g.Add(score.Of("mention").Int(share).Int(int(m.Match)).If(m.Outdone))
		g.Add(score.Of("mention").Int(int(m.Match)).And(s.style))
		if m.Match == link.Similar {
			g.Add(score.Of("likeness").Int(int(m.Likeness * 20)).If(m.Outdone))
			g.Add(score.Of("kinship").Int(int(m.Kinship)).Int(int(m.Likeness * 10)).Int(share))
			g.Add(score.Of("likeness").And(s.lemmas[m.Span.Last()]))
			g.Add(score.Of("likeness").If(s.hintAt[m.Span.Last()] != 0).If(s.partHeaders.Covers(m.Span)).If(s.values&m.Span != 0).If(m.Spelled != 0))
		}
		if m.Outdone {
			return m.Share - 2
		}
		return m.Share - 1
	})
}
