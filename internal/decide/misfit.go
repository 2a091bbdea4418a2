package decide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// misfit says how the best reading computes something near what was asked, and not the thing itself.
// The parser is sure of such a reading, since the language or the table has nothing nearer.
func (c *Case) misfit() string {
	u := usesOf(c.best.Program, c.Catalog.Columns())
	return cmp.Or(c.missedCalculation(), c.opposite(u), c.sibling(u), c.passedOver(u), c.countOfMoney(u), c.missedMoney(u),
		c.missedAge(), c.whenWithoutTime(u), c.latestBySize(u), c.missedMargin(u), c.missedWinner(u), c.eitherSide(u), c.levelOverTime(u))
}

// calculations are words that change every number in an answer.
const calculations = `density capita geometric harmonic weighted cumulative rolling percentile quartile variance
	correlation correlated cagr annualized annualised median grew grow grown growth shrank shrunk`

func (c *Case) missedCalculation() string {
	for i := range c.unused.Words() {
		if oneOf(c.word(i), calculations) {
			words := link.At(i)
			if c.word(i-1) == "per" {
				words |= link.At(i - 1)
			}
			return fmt.Sprintf("found no way to compute %q", c.Spelling(words))
		}
	}
	return ""
}

// opposite objects to a column or a value that was taken for its opposite, which word vectors put close to it.
func (c *Case) opposite(u uses) string {
	if u.any(logic.Not, logic.IsNot) {
		return ""
	}
	names := slices.Clone(u.values)
	for _, column := range u.measured {
		names = append(names, column.Name)
	}
	for _, name := range names {
		for _, word := range text.Tokens(text.SplitName(name)) {
			if slices.ContainsFunc(c.Tokens, func(t text.Token) bool { return t.Lemma == word.Lemma }) {
				continue
			}
			for i, asked := range c.Tokens {
				if link.Opposed(asked, word) && !(c.Headers | c.Names | c.TableName | c.Defined).Has(i) {
					return fmt.Sprintf("the table has %s, and %q is its opposite", name, c.Spelling(link.At(i)))
				}
			}
		}
	}
	return ""
}

// countOfMoney objects to "how many households" from Household Income.
func (c *Case) countOfMoney(u uses) string {
	how := c.says("how")
	if how < 0 || c.word(how+1) != "many" || c.Headers.Has(how+2) || !c.PartHeaders.Has(how+2) {
		return ""
	}
	for _, column := range u.summed {
		if column.Money || named(column, "$ income price cost salary median average mean avg") {
			return fmt.Sprintf("%s is no count of %q", column.Name, c.Spelling(link.At(how+2)))
		}
	}
	return ""
}

// missedMoney objects to "who earned the most" ranked by a count of rows, or by anything else that is not money.
func (c *Case) missedMoney(u uses) string {
	columns := c.Catalog.Columns()
	money := slices.IndexFunc(columns, func(column link.Column) bool { return holdsMoney(&column) })
	if money < 0 || !u.any(logic.TopGroups, logic.BottomGroups) || slices.ContainsFunc(u.columns, holdsMoney) {
		return ""
	}
	for i := range c.unused.Words() {
		if isMoneyWord(c.Tokens[i].Lemma) && !c.Operators.Has(i) || oneOf(c.word(i), "bring brings brought") && c.word(i+1) == "in" {
			return fmt.Sprintf("%q may be about money, and the best reading makes no use of %s", c.Spelling(link.At(i)), columns[money].Name)
		}
	}
	return ""
}

func isMoneyWord(lemma string) bool {
	return slices.ContainsFunc(link.Concepts(lemma), func(concept string) bool { return oneOf(concept, "money pay price") })
}

func holdsMoney(column *link.Column) bool {
	return column.Money || column.Kind == table.Number && slices.ContainsFunc(column.Words, func(t text.Token) bool { return isMoneyWord(t.Lemma) })
}

// missedAge objects to "11 year olds" read as a year.
func (c *Case) missedAge() string {
	for i := range c.unused.Words() {
		if oneOf(c.word(i), "old olds") && oneOf(c.word(i-1), "year years") && c.PartHeaders.Has(i-1) {
			return "that asks for an age, and the best reading has none"
		}
	}
	return ""
}

func (c *Case) whenWithoutTime(u uses) string {
	first := c.best.Result.At(0, 0).String()
	if c.says("when") == 0 && !c.Headers.Has(1) && !strings.ContainsAny(first, "0123456789") && !u.any(logic.MonthName, logic.Weekday, logic.Choose) &&
		!slices.ContainsFunc(u.columns, func(column *link.Column) bool {
			return dated(column) || named(column, "when date day month weekday time season period quarter term era round week")
		}) {
		return "that asks when, and the best reading gives no date or time"
	}
	return ""
}

// latestBySize objects to the highest value for "the latest", unless values grow with time.
func (c *Case) latestBySize(u uses) string {
	latest := c.says("latest newest earliest current recent")
	if latest >= 0 && len(u.measured) > 0 && u.any(logic.Max, logic.Min) && !slices.ContainsFunc(u.columns, dated) &&
		slices.ContainsFunc(c.Catalog.Columns(), func(column link.Column) bool { return dated(&column) }) &&
		!slices.ContainsFunc(u.measured, func(column *link.Column) bool {
			return column.Identifier || column.Kind != table.Number || column.Order != table.Unordered || column.Calendar != ""
		}) {
		return fmt.Sprintf("%q asks for a time, and the best reading goes by the size of %s", c.Spelling(link.At(latest)), u.measured[0].Name)
	}
	return ""
}

// missedMargin objects to "won by 2" held against one side's score.
func (c *Case) missedMargin(u uses) string {
	won := slices.IndexFunc(c.Tokens, func(t text.Token) bool { return oneOf(t.Text, "win won lose lost") })
	if won >= 0 && c.word(won+1) == "by" && len(c.Literals) > 0 && c.Literals[len(c.Literals)-1].From > won &&
		!u.any(logic.Minus, logic.Apart, logic.Gap, logic.Subtract) && !slices.ContainsFunc(u.columns, func(column *link.Column) bool {
		return named(column, "margin difference diff by gap lead") || column.Kind == table.Mixed || column.Kind == table.Pair
	}) {
		return fmt.Sprintf("found no margin for %q", c.Spelling(link.Range(won, won+2)))
	}
	return ""
}

// missedWinner objects to a count of games that leaves out who won them.
func (c *Case) missedWinner(u uses) string {
	beat := c.says("beat beaten defeat defeated")
	if beat < 0 || !u.any(logic.Count) {
		return ""
	}
	columns := c.Catalog.Columns()
	for i := range columns {
		if slices.ContainsFunc(columns[i].Markers, func(m link.Marker) bool { return oneOf(m.Lemma, "w win") }) && !slices.Contains(u.columns, &columns[i]) {
			return fmt.Sprintf("%q asks who won, and the best reading makes no use of %s", c.Spelling(link.At(beat)), columns[i].Name)
		}
	}
	return ""
}

// levelOverTime objects to adding up a population or a balance that the table gives again for each period.
func (c *Case) levelOverTime(u uses) string {
	if slices.ContainsFunc(u.columns, dated) {
		return ""
	}
	for _, level := range u.summed {
		if !named(level, "population area balance headcount inventory capacity") {
			continue
		}
		for _, period := range c.Catalog.Columns() {
			if dated(&period) && period.Distinct > 1 && slices.ContainsFunc(c.Catalog.Columns(), func(thing link.Column) bool {
				cells := thing.Distinct * period.Distinct
				return !thing.Kind.Numeric() && !dated(&thing) && thing.Distinct > 1 && cells >= thing.Rows && cells*4 <= thing.Rows*5
			}) {
				return fmt.Sprintf("%s is given again for each %s, so a total would count it several times; say which %[2]s", level.Name, period.Name)
			}
		}
	}
	return ""
}

// faintLikeness is the cosine below which a word is as likely a sibling of a header as its synonym.
const faintLikeness = 0.5

// sibling objects to figures from a column that only resembles what was asked: nitrate for "phosphate",
// or Household Income for "house price".
func (c *Case) sibling(u uses) string {
	columns := c.Catalog.Columns()
	for i, mentions := range c.Mentions {
		used := slices.IndexFunc(mentions, func(m link.Mention) bool { return m.Span&c.best.Explained != 0 })
		if used < 0 || !slices.Contains(u.measured, &columns[i]) {
			continue
		}
		m := mentions[used]
		words := m.Span &^ c.Operators
		if words == 0 || m.Kinship != link.Unlisted {
			continue
		}
		// A real word, and no typo, that goes on into another name.
		next := m.Span.Last() + 1
		renamed := m.Match > link.Alias && c.Vectors[words.Last()] != nil && c.unused.Has(next) && link.Concepts(c.Tokens[next].Lemma) != nil
		if renamed {
			words |= link.At(next)
		}
		if renamed || words&m.Spelled == 0 && m.Likeness < faintLikeness && !columns[i].SharesConcept(c.Tokens[words.Last()].Lemma) {
			return fmt.Sprintf("%q matches no column; the nearest is %s", c.Spelling(words), columns[i].Name)
		}
	}
	return ""
}

// passedOver objects to figures from a column that no word spells, when an unused word names another.
func (c *Case) passedOver(u uses) string {
	columns := c.Catalog.Columns()
	other := -1
	for i, mentions := range c.Mentions {
		for _, m := range mentions {
			switch {
			case slices.Contains(u.measured, &columns[i]) && m.Spelled != 0:
				return ""
			case columns[i].Kind == table.Number && !slices.Contains(u.columns, &columns[i]) && (c.unused &^ c.Operators).Covers(m.Span) &&
				!m.Outdone && (m.Match <= link.Misspelt || m.Kinship != link.Unlisted):
				other = i
			}
		}
	}
	if other < 0 || len(u.measured) == 0 {
		return ""
	}
	return fmt.Sprintf("can't tell whether you mean %s or %s", u.measured[0].Name, columns[other].Name)
}

// eitherSide objects to "scored against" on columns for and against, since "against" may name the opponent.
func (c *Case) eitherSide(u uses) string {
	scored := c.says("score scored scoring")
	for _, column := range u.measured {
		if len(column.Words) > 1 && oneOf(column.Words[len(column.Words)-1].Text, "for against") && c.unused.Has(scored) && slices.ContainsFunc(c.Tokens, func(t text.Token) bool { return t.Text == "against" }) {
			return fmt.Sprintf("can't tell which side %q is about, so %s may be the wrong column", c.Spelling(link.At(scored)), column.Name)
		}
	}
	return ""
}
