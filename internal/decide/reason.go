package decide

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

const (
	nearestValues   = 3
	nearestReadings = 5
	// A word this close to a column's values is taken for one more of their kind.
	kindLikeness  = 0.35
	valueLikeness = 0.45
	// A second reading with this share of the first one's probability is a rival.
	rivalShare = 0.2
	// A word that lowers the log odds by this much is to blame.
	blameworthy   = -0.25
	listedColumns = 12
	longestCode   = 3
)

// explainDropped says why a name or number is in no reading.
func (c *Case) explainDropped(dropped link.Span) string {
	// The parser has learned that questions have answers, so it would rather drop a filter than find nothing.
	for _, r := range c.readings[1:min(len(c.readings), nearestReadings)] {
		if r.Result.Len() == 0 && r.Explained.Covers(c.best.Explained|dropped) {
			return "no row matches: " + logic.English(r.Program)
		}
	}
	words := firstRun(dropped)
	for _, v := range c.Values {
		if v.Span&words != 0 && v.Span.Covers(words) && v.Share == 1 && v.Match <= link.Alias {
			return fmt.Sprintf("%s is a value of %s, but the best reading makes no use of it", v.Text, c.Catalog.Columns()[v.Column].Name)
		}
	}
	if first := words.First(); c.Defined.Has(first) || c.Tokens[first].Text[0] <= '9' {
		return fmt.Sprintf("can't tell what %q applies to", c.Spelling(words))
	}
	return cmp.Or(c.absentValue(words), fmt.Sprintf("%q matches no column or value", c.Spelling(words)))
}

// absentValue names the column that some words would be a value of, and its nearest values.
func (c *Case) absentValue(words link.Span) string {
	index, likeness := c.nearestContent(words, func(column *link.Column) bool {
		// A name is like the codes of its region, but is not one of them.
		return len(c.Spelling(words)) <= longestCode || slices.ContainsFunc(column.Samples, func(e link.Entry) bool { return len(e.Text) > longestCode })
	})
	if likeness < kindLikeness {
		index, likeness = c.nearestContent(words, anyColumn)
	}
	for i, mentions := range c.Mentions {
		for _, m := range mentions {
			beside := m.Span.Has(words.First()-1) || m.Span.Has(words.Last()+1) || m.Span.Has(words.First()-2) && c.word(words.First()-1) == "is"
			if beside && m.Spelled != 0 && !m.Outdone && m.Span&c.unused != 0 && !c.Catalog.Columns()[i].Kind.Numeric() {
				index, likeness = i, 1
			}
		}
	}
	if likeness < kindLikeness {
		return ""
	}
	column, spelling := &c.Catalog.Columns()[index], c.Spelling(words)
	if len(column.Samples) == 0 || column.Kind == table.Date {
		return ""
	}
	folded, meaning := text.Fold(spelling), c.meaningOf(spelling)
	closeness := func(e link.Entry) float32 {
		other := text.Fold(e.Text)
		return vectors.Cosine(meaning, c.meaningOf(other)) - float32(levenshtein.ComputeDistance(folded, other))/float32(max(len(folded), len(other)))
	}
	samples := slices.Clone(column.Samples)
	slices.SortStableFunc(samples, func(a, b link.Entry) int { return cmp.Compare(closeness(b), closeness(a)) })
	var nearest []string
	for _, e := range samples[:min(len(samples), nearestValues)] {
		nearest = append(nearest, e.Text)
	}
	return fmt.Sprintf("no %s is %s; the nearest are %s", column.Name, spelling, strings.Join(nearest, ", "))
}

func (c *Case) meaningOf(phrase string) vectors.Vector {
	var words []string
	for _, token := range text.Tokens(phrase) {
		words = append(words, token.Text)
	}
	return c.Known.Mean(words)
}

func anyColumn(*link.Column) bool { return true }

// nearestContent finds the suitable column whose values are most like some words.
func (c *Case) nearestContent(words link.Span, suits func(*link.Column) bool) (column int, likeness float32) {
	for i := range words.Words() {
		for j, m := range c.Meanings {
			if cosine := vectors.Cosine(c.Vectors[i], m.Content); cosine > likeness && suits(&c.Catalog.Columns()[j]) {
				column, likeness = j, cosine
			}
		}
	}
	return column, likeness
}

// misgiving names the likeliest cause of a low confidence.
func (c *Case) misgiving(g *Gate) string {
	worst, harm := -1, float32(blameworthy)
	for i := range c.unused.Words() {
		if weight := g.Words.weigh(c.wordFeatures(nil, i)); weight < harm && !isFiller(c.word(i)) {
			worst, harm = i, weight
		}
	}
	rival := len(c.readings) > 1 && c.readings[1].Probability > rivalShare*c.best.Probability
	switch {
	case worst >= 0 && !(c.PartHeaders | c.Operators | c.Names).Has(worst):
		words := c.unlinkedRun(worst)
		// Only a word that is very like a column's values is taken for one, as it has no capital to mark it.
		if _, likeness := c.nearestContent(words, anyColumn); likeness >= valueLikeness {
			if reason := c.absentValue(words); reason != "" {
				return reason
			}
		}
		return fmt.Sprintf("%q matches no column or value; the columns are %s", c.Spelling(words), c.columnNames())
	case rival:
		return fmt.Sprintf("two readings disagree: %q and %q", logic.English(c.best.Program), logic.English(c.readings[1].Program))
	case worst >= 0:
		return fmt.Sprintf("the best reading makes no use of %q", c.Spelling(link.At(worst)))
	}
	return fmt.Sprintf("not sure enough that you mean %q", logic.English(c.best.Program))
}

// unlinkedRun widens word i to the words beside it that match nothing either: "physics score".
func (c *Case) unlinkedRun(i int) link.Span {
	for run := range (c.unused &^ (c.PartHeaders | c.Operators | c.Names)).Runs() {
		if run.Has(i) && run.Len() <= 2 && !isFiller(c.word(run.First())) && !isFiller(c.word(run.Last())) {
			return run
		}
	}
	return link.At(i)
}

func (c *Case) columnNames() string {
	var names []string
	for i, column := range c.Catalog.Columns() {
		if more := len(c.Catalog.Columns()) - i; i == listedColumns && more > 2 {
			return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), more)
		}
		names = append(names, column.Name)
	}
	return strings.Join(names, ", ")
}
