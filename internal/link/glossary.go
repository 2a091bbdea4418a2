package link

import (
	"slices"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/text"
)

// Glossary is the words that a user has defined for a table. They overrule what linking would make of them.
type Glossary []Definition

// Definition gives a phrase a meaning: a column's name, or else a condition on rows.
type Definition struct {
	Phrase    string
	Column    string
	Condition *logic.Expr
}

// Term is a place where the question uses a phrase that stands for a condition.
type Term struct {
	Span      Span
	Condition *logic.Expr
}

// With is a linker that also knows a glossary.
func (l *Linker) With(glossary Glossary) *Linker {
	with := *l
	with.glossary = slices.Clone(glossary)
	slices.SortStableFunc(with.glossary, func(a, b Definition) int { return len(b.Phrase) - len(a.Phrase) })
	return &with
}

func (q *Question) applyGlossary() {
	for _, d := range q.glossary {
		column := slices.IndexFunc(q.Catalog.Columns(), func(c Column) bool { return c.Name == d.Column })
		lemmas := text.Lemmas(d.Phrase)
		if len(lemmas) == 0 || column < 0 && d.Condition == nil {
			continue
		}
		for _, span := range q.phrase(lemmas) {
			if span&q.Defined != 0 {
				continue
			}
			q.Defined |= span
			q.forget(span)
			if d.Condition != nil {
				q.Terms = append(q.Terms, Term{span, d.Condition})
			} else {
				q.Mentions[column] = slices.Insert(q.Mentions[column], 0, Mention{Span: span, Spelled: span, Likeness: 1, Share: 1, Anywhere: 1})
			}
		}
	}
}

// forget drops all that was linked to some words, except a longer name that has them in it.
func (q *Question) forget(span Span) {
	longer := func(other Span, match Match, share float32) bool {
		return other != span && other.Covers(span) && match == Exact && share == 1
	}
	for i := range q.Mentions {
		q.Mentions[i] = slices.DeleteFunc(q.Mentions[i], func(m Mention) bool { return m.Span&span != 0 && !longer(m.Span, m.Match, m.Share) })
	}
	q.Values = slices.DeleteFunc(q.Values, func(v Value) bool { return v.Span&span != 0 && !longer(v.Span, v.Match, v.Share) })
	q.Literals = slices.DeleteFunc(q.Literals, func(l text.Literal) bool { return Range(l.From, l.To)&span != 0 })
}
