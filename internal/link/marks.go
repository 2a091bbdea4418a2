package link

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Quote is text that the question sets apart, in quotation marks or as "the letter x".
type Quote struct {
	Span Span
	Text string
}

// An apostrophe opens a quote only at the start of a word, and closes one only at the end.
var quoted = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|(?:^|[\s(])['‘]([^'’]+)['’](?:$|[^\pL])`)

func (q *Question) findQuotes() {
	if strings.ContainsAny(q.Text, `"“'‘`) {
		for _, match := range quoted.FindAllStringSubmatchIndex(q.Text, -1) {
			start, end := max(match[2], match[4], match[6]), max(match[3], match[5], match[7])
			var span Span
			for i, token := range q.Tokens {
				if token.Start >= start && token.End <= end {
					span |= At(i)
				}
			}
			if span != 0 {
				q.Quotes = append(q.Quotes, Quote{span, q.Text[start:end]})
			}
		}
	}
	for i := 1; i < len(q.Tokens); i++ {
		switch q.Tokens[i-1].Text {
		case "letter", "substring", "word", "string", "contain", "contains", "containing":
		case "with":
			if i < 2 || !strings.Contains(" start begin end ", " "+q.Tokens[i-2].Lemma+" ") {
				continue
			}
		default:
			continue
		}
		if !q.Quoted().Has(i) && (!q.Stops.Has(i) || len(q.Tokens[i].Text) == 1) {
			q.Quotes = append(q.Quotes, Quote{At(i), q.Spelling(At(i))})
		}
	}
}

// Quoted is the words of all quotes.
func (q *Question) Quoted() (all Span) {
	for _, quote := range q.Quotes {
		all |= quote.Span
	}
	return all
}

func (q *Question) findCapitals() {
	for i, token := range q.Tokens {
		first, _ := utf8.DecodeRuneInString(q.Text[token.Start:])
		if i > 0 && unicode.IsUpper(first) && !slices.Contains([]string{"i", "mr", "mrs", "ms", "dr"}, token.Text) && !strings.ContainsAny(q.Before(i), ".?!:") {
			q.Capitals |= At(i)
		}
	}
	// Capitals tell nothing in a question that is typed in title case or upper case.
	if len(q.Tokens) > 2 && q.Capitals.Len() == len(q.Tokens)-1 {
		q.Capitals = 0
	}
}

// Specifics are the names and numbers of the question: words that narrow it, so that an answer
// which ignores one is an answer to another question.
func (q *Question) Specifics() Span {
	specifics := q.Capitals | q.Quoted()
	for _, v := range q.Values {
		if c := &q.Catalog.Columns()[v.Column]; v.Match <= Alias && v.Share == 1 && v.Rows < c.Rows && !c.Flag() {
			specifics |= v.Span
		}
	}
	for _, mentions := range q.Mentions {
		for _, m := range mentions {
			specifics &^= m.Spelled
		}
	}
	for _, l := range q.Literals {
		if !l.Spelled {
			specifics |= Range(l.From, l.To)
		}
	}
	for _, v := range q.Values {
		// What every row has narrows nothing.
		if v.Rows >= q.Catalog.Columns()[v.Column].Rows {
			specifics &^= v.Span
		}
	}
	return (specifics&^q.TableName | q.Defined) &^ q.Stops
}
