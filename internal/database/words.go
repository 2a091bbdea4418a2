package database

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// proseWords is the mean length from which a column's cells hold nearly any word.
const proseWords = 3.5

// strangeWords are those that may name a value which the catalog lacks.
func strangeWords(q *link.Question) link.Span {
	signals, named := parser.SignalsOf(q), wholeValues(q)
	plain := signals.Operators | literals(q)
	headers := signals.Headers | signals.PartHeaders | q.TableName | q.Defined
	var strange link.Span
	for i := range q.Tokens {
		if len(decide.Unused(q, parser.Candidate{Explained: ^link.At(i)})) > 0 {
			strange |= link.At(i)
		}
	}
	strange = (strange&^plain | q.Capitals&^literals(q) | q.Quoted()) &^ (headers | named)
	// "North East" may be a value of its own, and "Elm 2".
	for run := range (named | strange | literals(q)).Runs() {
		isOne := slices.ContainsFunc(q.Values, func(v link.Value) bool { return isWhole(v) && v.Span.Covers(run) })
		if !isOne && run&^literals(q) != 0 {
			strange |= run
		}
	}
	return strange
}

func isWhole(v link.Value) bool { return v.Match == link.Exact && v.Share == 1 }

func wholeValues(q *link.Question) (words link.Span) {
	for _, v := range q.Values {
		if isWhole(v) {
			words |= v.Span
		}
	}
	return words
}

func literals(q *link.Question) (words link.Span) {
	for _, l := range q.Literals {
		words |= link.Range(l.From, l.To)
	}
	return words
}

// spelledHeader is the words that spell some of a column's name.
func spelledHeader(q *link.Question, column int) (words link.Span) {
	for _, m := range q.Mentions[column] {
		if !m.Outdone {
			words |= m.Spelled
		}
	}
	return words
}

// wordsFor picks the words to look up in an unlisted column of text.
func wordsFor(q *link.Question, column int, strange link.Span, thorough bool) link.Span {
	c, header := &q.Catalog.Columns()[column], spelledHeader(q, column)
	words := strange
	if c.Profile.Words >= proseWords && header == 0 && !thorough {
		words &= q.Capitals | q.Quoted()
	}
	for i := range header.Words() { // "customer West" may not be about the region
		next := i + 1
		if next < len(q.Tokens) && slices.Contains([]string{"is", "named", "called", "="}, q.Tokens[next].Text) {
			next++
		}
		if next < len(q.Tokens) && !(q.Stops | header).Has(next) {
			words |= link.At(next)
		}
	}
	hasDigits := slices.ContainsFunc(c.Samples, func(e link.Entry) bool { return strings.ContainsFunc(e.Text, unicode.IsDigit) })
	if hasDigits && (header != 0 || thorough) {
		words |= literals(q)
	}
	return words
}

// leansOnCounts reports whether the search would be steered by a count or a range that new rows can overturn.
func leansOnCounts(q *link.Question) bool {
	for i, c := range q.Catalog.Columns() {
		mentioned := spelledHeader(q, i) != 0
		if mentioned && c.Kind == table.Text && c.Unique() { // it would not be grouped by
			return true
		}
		for _, l := range q.Literals {
			if mentioned && c.Kind != table.Date && l.Kind == text.NumberLiteral && l.Number > c.Max ||
				(c.Kind == table.Date || c.Kind == table.Year) && float64(l.Date.Year) > c.Max {
				return true
			}
		}
	}
	return false
}
