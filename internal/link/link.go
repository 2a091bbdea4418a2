// Package link finds which words of a question name which columns, values and literals.
package link

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

// MaxWords is the longest question, in tokens: one for each bit of a Span.
const MaxWords = 64

// maxBytes turns away a huge question before it is split into words.
const maxBytes = 4096

// Questions that cannot be linked.
var (
	ErrEmpty = errors.New("the question is empty")
	ErrLong  = fmt.Errorf("the question is longer than the limit of %d words or %d bytes", MaxWords, maxBytes)
)

// Question is a question with everything that its words may refer to.
type Question struct {
	Text   string
	Tokens []text.Token
	// Aside is the sentences after Text that only say how to answer.
	Aside string
	*Linker
	// Vectors has the vector of each content word that has one.
	Vectors   []vectors.Vector
	spellings []spelling
	concepts  [][]string
	Mentions  [][]Mention // by column, best first
	Values    []Value     // best first
	Literals  []text.Literal
	Quotes    []Quote
	Terms     []Term
	// Defined are the words that the glossary has.
	Defined Span
	// TableName is where the table itself is named: "loans" of loans.csv.
	TableName Span
	// Capitals are the words that are capitalised although they start no sentence.
	Capitals Span
	Stops    Span
}

// Linker links questions to one table. It is safe for concurrent use.
type Linker struct {
	Catalog  Catalog
	Known    *vectors.Table
	Meanings []Meaning // by column
	nameKin  map[string]Kinship
	name     []spelling
	glossary Glossary
}

// New prepares to link questions to a table. Without word vectors, it links by spelling alone.
func New(catalog Catalog, known *vectors.Table) *Linker {
	l := &Linker{Catalog: catalog, Known: known, name: spellAll(catalog.Name())}
	l.nameKin = kinOf(text.Lemmas(lastWord(catalog.Name())))
	columns := catalog.Columns()
	for i := range columns {
		l.Meanings = append(l.Meanings, meaningOf(&columns[i], known))
	}
	return l
}

// lastWord is the noun of a name: "loans" of "overdue loans".
func lastWord(name []text.Token) string {
	for _, word := range slices.Backward(name) {
		if meaningful(word) {
			return word.Text
		}
	}
	return ""
}

// Link reads a question against the table. Relative dates are read against now.
func (l *Linker) Link(question string, now time.Time) (*Question, error) {
	if len(question) > maxBytes {
		return nil, ErrLong
	}
	q := &Question{Text: question, Tokens: text.Tokens(question), Linker: l}
	q.cutAside()
	switch {
	case len(q.Tokens) == 0:
		return nil, ErrEmpty
	case len(q.Tokens) > MaxWords:
		return nil, ErrLong
	}
	for i, token := range q.Tokens {
		if text.IsStop(token.Text) {
			q.Stops |= At(i)
		}
		q.Vectors = append(q.Vectors, vectorOf(token, l.Known))
		q.concepts = append(q.concepts, Concepts(token.Lemma))
	}
	q.spellings = spellAll(q.Tokens)
	q.Literals = text.Literals(q.Text, q.Tokens, now)
	q.splitDates()
	q.findCapitals()
	q.findQuotes()
	q.findMentions()
	q.dropHeaderNumbers()
	q.findValues()
	q.applyGlossary()
	return q, nil
}

// splitDates also reads "March 2024" as a month and a year, for a table that keeps years in a column of their own.
func (q *Question) splitDates() {
	if !slices.ContainsFunc(q.Catalog.Columns(), func(c Column) bool { return c.Kind == table.Year }) {
		return
	}
	for _, l := range q.Literals {
		if last := l.To - 1; l.Kind != text.NumberLiteral && l.Until.Year <= l.Date.Year && l.Date.Month != 0 && last > l.From && q.Tokens[last].Number == float64(l.Date.Year) {
			year := text.Literal{From: last, To: l.To, Kind: text.NumberLiteral, Number: float64(l.Date.Year)}
			l.To, l.Date.Year, l.Until.Year = last, 0, 0
			q.Literals = append(q.Literals, l, year)
		}
	}
	slices.SortStableFunc(q.Literals, func(a, b text.Literal) int { return a.From - b.From })
}

// dropHeaderNumbers takes the 2 of "exam 2" for no number, where a column has just that name.
func (q *Question) dropHeaderNumbers() {
	for _, mentions := range q.Mentions {
		for _, m := range mentions {
			if m.Share == 1 && m.Match == Exact && !m.Outdone {
				q.Literals = slices.DeleteFunc(q.Literals, func(l text.Literal) bool {
					span := Range(l.From, l.To)
					return l.Kind == text.NumberLiteral && !isYear(l.Number) && m.Span.Covers(span) && m.Span.First() < l.From
				})
			}
		}
	}
}

func isYear(number float64) bool { return number >= 1500 && number <= 2100 }

// Spelling is the question's own text from the first word of a span to the last.
func (q *Question) Spelling(s Span) string {
	return q.Text[q.Tokens[s.First()].Start:q.Tokens[s.Last()].End]
}

// Before is the punctuation between word i and the word before it.
func (q *Question) Before(i int) string {
	start, end := 0, len(q.Text)
	if i > 0 {
		start = q.Tokens[i-1].End
	}
	if i < len(q.Tokens) {
		end = q.Tokens[i].Start
	}
	return strings.TrimSpace(q.Text[start:max(start, end)])
}

// phrase finds the places where the question has these lemmas in a row.
func (q *Question) phrase(lemmas []string) (spans []Span) {
	for i := 0; i+len(lemmas) <= len(q.Tokens); i++ {
		n := 0
		for n < len(lemmas) && q.Tokens[i+n].Lemma == lemmas[n] {
			n++
		}
		if n == len(lemmas) {
			spans = append(spans, Range(i, i+n))
		}
	}
	return spans
}
