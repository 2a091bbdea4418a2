package decide

import (
	"math"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/vectors"
)

// Evidence is all that the gate knows of a reading.
type Evidence struct {
	// LogOdds is the parser's own opinion.
	LogOdds float32
	// Words are features of the wording: which words were left out, and which led to which operators.
	Words []score.Key
	// Figures are known to a stored gate by their order, so new ones go last.
	Figures []float32
}

// The leading components of an unexplained word's vector tell a thing or a place from a turn of phrase.
const wordComponents = 24

// Evidence gathers the evidence for and against the best reading.
func (c *Case) Evidence() Evidence {
	e := Evidence{LogOdds: logOdds(c.best.Probability), Words: c.wording()}
	add := func(figures ...float32) { e.Figures = append(e.Figures, figures...) }
	add(c.opinions()...)
	add(c.leftovers()...)
	add(c.outcome()...)
	add(c.setting()...)
	for kind := range parser.DoubtKinds {
		add(float32(c.best.Doubts >> kind & 1))
	}
	return e
}

func logOdds(p float64) float32 {
	p = min(max(p, 1e-4), 1-1e-5)
	return float32(math.Log(p / (1 - p)))
}

func figure(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// opinions are the margin over the next reading, and how far the committee agrees.
func (c *Case) opinions() []float32 {
	var runnerUp, entropy float64
	var agreeing float32
	members := c.best.Votes[1:]
	for i, r := range c.readings {
		entropy -= r.Probability * math.Log(max(r.Probability, 1e-12))
		if i == 1 {
			runnerUp = r.Probability
		}
	}
	for m, vote := range members {
		best := true
		for _, r := range c.readings {
			best = best && r.Votes[1+m] <= vote
		}
		agreeing += figure(best)
	}
	return []float32{
		logOdds(c.best.Probability), logOdds(runnerUp), float32(entropy), float32(len(c.readings)), c.best.Score, c.best.Score / float32(len(c.Tokens)),
		logOdds(c.best.Votes[0]), logOdds(min(members[0], members[1])), logOdds((members[0] + members[1] + c.best.Probability) / 3), agreeing,
	}
}

// leftovers count the words that the reading leaves unexplained, by what they seem to be.
func (c *Case) leftovers() []float32 {
	left := c.unused
	var unknown, afterPreposition, numbers, maybeValues link.Span
	var nearestHeader float32
	for i := range left.Words() {
		if isFiller(c.word(i)) {
			left &^= link.At(i)
			continue
		}
		if c.Vectors[i] == nil && c.word(i)[0] >= 'a' {
			unknown |= link.At(i)
		}
		if oneOf(c.word(c.wordBefore(i)), "in at for from by of on with per to") {
			afterPreposition |= link.At(i)
		}
		nearestHeader = max(nearestHeader, c.nearestHeader(i))
	}
	for _, l := range c.Literals {
		numbers |= link.Range(l.From, l.To)
	}
	for _, v := range c.Values {
		maybeValues |= v.Span
	}
	unlinked := left &^ (c.PartHeaders | c.Operators | maybeValues)
	_, nearestContent := c.nearestContent(unlinked, anyColumn)
	figures := []float32{nearestContent, nearestHeader, float32(left.Len()) / float32(len(c.Tokens))}
	for _, words := range []link.Span{
		left, unlinked, unknown, afterPreposition & unlinked, numbers, maybeValues, c.Names, c.Headers, c.PartHeaders, c.Operators, c.Head, link.At(len(c.Tokens) - 1),
	} {
		figures = append(figures, float32((words & left).Len()))
	}
	return figures
}

// wordBefore is the place of the word before word i, skipping an article.
func (c *Case) wordBefore(i int) int {
	if oneOf(c.word(i-1), "the a an our") {
		return i - 2
	}
	return i - 1
}

func (c *Case) nearestHeader(i int) (likeness float32) {
	for _, m := range c.Meanings {
		likeness = max(likeness, vectors.Cosine(c.Vectors[i], m.Header))
	}
	return likeness
}

// outcome describes the program and its result.
func (c *Case) outcome() []float32 {
	r := c.best.Result
	first := r.At(0, 0)
	operators, columns, conditions := 0, map[string]bool{}, 0
	walk(c.best.Program, func(e *logic.Expr) {
		switch {
		case e.Op == logic.ColumnRef:
			columns[e.Text()] = true
		case len(e.Args) > 0:
			operators++
			if e.Type() == logic.Rows && e.Args[0].Type() == logic.Field {
				conditions++
			}
		}
	})
	return []float32{
		float32(r.Len()), float32(r.Width()), figure(first.Computed), figure(first.Number == 0), figure(first.Text == "no"), float32(len(first.Text)),
		float32(c.best.Program.Type()), float32(operators), float32(len(columns)), float32(conditions),
	}
}

func walk(e *logic.Expr, visit func(*logic.Expr)) {
	visit(e)
	for _, arg := range e.Args {
		walk(arg, visit)
	}
}

// setting describes the question and the table. Untidy tables hide more from a program.
func (c *Case) setting() []float32 {
	var untidy, joinedNames, words float32
	columns := c.Catalog.Columns()
	for _, column := range columns {
		untidy += figure(column.Kind == table.Mixed || column.Kind == table.Pair || column.HasParts)
		joinedNames += figure(len(column.Words) > 1 && !strings.Contains(column.Name, " "))
		words += float32(column.Profile.Words)
	}
	n := float32(len(columns))
	return []float32{float32(len(c.Tokens)), float32(c.Stops.Len()), float32(columns[0].Rows), n, untidy / n, joinedNames / n, words / n, float32(c.TableName.Len())}
}

func (c *Case) wording() []score.Key {
	head, rows := score.Of("head").And(c.best.Macro.Head), score.Of("rows").And(c.best.Macro.Rows)
	keys := []score.Key{score.Of("bias"), head, rows, head.And(rows)}
	for i, token := range c.Tokens {
		word := score.Of("word").Name(token.Lemma)
		switch {
		case c.unused.Has(i):
			keys = append(c.wordFeatures(keys, i), word.And(head))
		case !c.Names.Has(i):
			keys = append(keys, word, word.And(head))
		}
	}
	return keys
}

// wordFeatures appends the features of an unexplained word.
func (c *Case) wordFeatures(keys []score.Key, i int) []score.Key {
	k := score.Of("unused")
	kind := k.If(c.PartHeaders.Has(i)).If(c.Operators.Has(i)).If(c.Names.Has(i)).If(c.Vectors[i] == nil)
	_, content := c.nearestContent(link.At(i), anyColumn)
	keys = append(keys, k.Name(c.Tokens[i].Lemma), kind, kind.If(c.Head.Has(i)),
		kind.Name("left").Name(c.word(c.wordBefore(i))), kind.Name("right").Name(c.word(i+1)),
		kind.Name("beside").If(c.Operators.Has(i-1)).If(c.PartHeaders.Has(i+1)).If(c.TableName.Has(i+1)).If(c.unused.Has(i-1)),
		kind.Name("content").Int(int(content*10)), kind.Name("header").Int(int(c.nearestHeader(i)*10)))
	for _, concept := range link.Concepts(c.Tokens[i].Lemma) {
		keys = append(keys, k.Name("concept").Name(concept))
	}
	if !(c.PartHeaders | c.Operators).Has(i) {
		for d, x := range c.Vectors[i][:min(len(c.Vectors[i]), wordComponents)] {
			if level := int(x * 10); level != 0 {
				keys = append(keys, k.Name("component").Int(d).If(level > 0))
			}
		}
	}
	return keys
}
