package certain

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/text"
)

// operatorWords may ask for an operation, even where a cell happens to spell them.
const operatorWords = " all any average best bottom both count different distinct each every first highest largest last latest least" +
	" less lowest max maximum mean median min minimum more most next no none not number other overall previous same smallest sum top total unique worst yes "

// A claim is one thing that some words of a question may stand for.
type claim struct {
	span link.Span
	// kind is shared by the claims that can take each other's place. Without one, a claim only contests its words.
	kind string
	// column holds a value. It is empty for a number or date.
	column string
	// fillers are the literals that a program may make of the words, in an order that the kind fixes.
	fillers []*logic.Expr
}

func claimsOf(q *link.Question) (claims []claim) {
	for _, v := range q.Values {
		if v.Share < 1 || v.Phrase || v.Match > link.Alias {
			continue
		}
		column := q.Catalog.Columns()[v.Column]
		if v.Match == link.Exact && !column.Flag() && spells(q, v.Span, v.Text) && holders(q, v.Text) == 1 {
			claims = append(claims, valueClaim(v.Span, column.Name, v.Text))
		} else {
			claims = append(claims, claim{span: v.Span})
		}
	}
	for _, mentions := range q.Mentions {
		for _, m := range mentions {
			if m.Match <= link.Joined && m.Share == 1 {
				claims = append(claims, claim{span: m.Span})
			}
		}
	}
	relative := relativeWords(q)
	for _, l := range q.Literals {
		if !withUnit(q, l) {
			claims = append(claims, literalClaim(q, l, relative))
		}
	}
	return claims
}

func valueClaim(span link.Span, column, value string) claim {
	return claim{span, fmt.Sprintf("value of %q", column), column, []*logic.Expr{logic.Text(value)}}
}

// spells reports whether the words are a value letter for letter, or its plural, and nothing else.
func spells(q *link.Question, span link.Span, value string) bool {
	typed := text.Fold(q.Spelling(span))
	ending, ok := strings.CutPrefix(typed, text.Fold(value))
	return ok && (ending == "" || ending == "s" || ending == "es") &&
		!q.Stops.Covers(span) && span&q.Defined == 0 && !strings.Contains(operatorWords, " "+typed+" ")
}

// holders counts the values, in all columns, that have the same words as this one.
func holders(q *link.Question, value string) (count int) {
	lemmas := text.Lemmas(value)
	for _, e := range q.Catalog.Holding(lemmas[0]) {
		if slices.Equal(e.Lemmas, lemmas) {
			count++
		}
	}
	return count
}

// absentValues finds the values that a lesson names and compares with, but this table lacks.
func absentValues(lesson Lesson) (claims []claim) {
	q, seen := lesson.Question, map[[2]string]bool{}
	for parent, e := range walk(lesson.Program) {
		if e.Op != logic.TextLiteral || !testsEquality(parent) {
			continue
		}
		column, words := parent.Args[0].Text(), len(text.Tokens(e.Text()))
		if words == 0 || holders(q, e.Text()) > 0 || seen[[2]string{column, e.Text()}] {
			continue
		}
		seen[[2]string{column, e.Text()}] = true
		for i := 0; i+words <= len(q.Tokens); i++ {
			if span := link.Range(i, i+words); spells(q, span, e.Text()) {
				claims = append(claims, valueClaim(span, column, e.Text()))
			}
		}
	}
	return claims
}

func testsEquality(e *logic.Expr) bool {
	return (e.Op == logic.Is || e.Op == logic.IsNot) && e.Args[0].Op == logic.ColumnRef
}

// withUnit recognises "5 minutes" read as seconds. The unit is better kept in the wording.
func withUnit(q *link.Question, l text.Literal) bool {
	last := q.Tokens[l.To-1].Text
	return l.Duration && last != "am" && last != "pm" && slices.ContainsFunc(q.Literals, func(n text.Literal) bool {
		return n.Kind == text.NumberLiteral && !n.Duration && n.From == l.From && n.To < l.To
	})
}

func literalClaim(q *link.Question, l text.Literal, relative link.Span) claim {
	c := claim{span: link.Range(l.From, l.To)}
	if l.Kind == text.NumberLiteral {
		year := l.Number >= 1800 && l.Number <= 2100 && l.Number == float64(int(l.Number)) && !l.Money
		c.kind = fmt.Sprint("number ", year, l.Ordinal, l.Spelled, l.Percent, l.Money, l.Duration)
		c.fillers = []*logic.Expr{logic.Number(l.Number)}
		if year {
			c.fillers = append(c.fillers, logic.Date(text.Date{Year: int16(l.Number)}))
		}
		if text.Fold(q.Spelling(c.span)) == "one" { // as often a pronoun
			c.kind = ""
		}
		return c
	}
	ends := []text.Date{l.Date}
	if l.Kind == text.PeriodLiteral && l.Until != l.Date {
		ends = append(ends, l.Until)
	}
	for _, d := range ends {
		c.kind += fmt.Sprint("date ", d.Year != 0, d.Month != 0, d.Day != 0, d.Clock)
		c.fillers = append(c.fillers, logic.Date(d))
		if d.Month == 0 {
			c.fillers = append(c.fillers, logic.Number(float64(d.Year)))
		}
	}
	if c.span&relative != 0 {
		// "last year" may also be the table's last, so it stands only for itself on another day.
		c.kind += " " + text.Fold(q.Spelling(c.span))
	}
	return c
}

// relativeWords are those whose date depends on the day of asking.
func relativeWords(q *link.Question) (words link.Span) {
	if !slices.ContainsFunc(q.Literals, func(l text.Literal) bool { return l.Kind != text.NumberLiteral }) {
		return 0
	}
	early := text.Literals(q.Text, q.Tokens, time.Date(2001, time.February, 3, 0, 0, 0, 0, time.UTC))
	for _, l := range text.Literals(q.Text, q.Tokens, time.Date(2012, time.September, 20, 0, 0, 0, 0, time.UTC)) {
		if l.Kind != text.NumberLiteral && !slices.ContainsFunc(early, func(e text.Literal) bool {
			return e.From == l.From && e.Date == l.Date && e.Until == l.Until
		}) {
			words |= link.Range(l.From, l.To)
		}
	}
	return words
}
