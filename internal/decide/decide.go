// Package decide chooses between answering and declining, and says why. Hard rules turn down what no
// confidence could excuse. A learned gate then estimates the chance that the best reading is right.
package decide

import (
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/text"
)

// Decision is the verdict on a question's best reading.
type Decision struct {
	// Confidence is the chance that the reading is right. It is 0 if a hard rule turns it down.
	Confidence float64
	// Reason is why the question is declined. It is empty for an answer.
	Reason string
}

// Decide judges the readings of a question, best first. A minimum of 0 answers whenever there is a result.
func (g *Gate) Decide(q *link.Question, readings []parser.Candidate, minConfidence float64) Decision {
	if len(readings) == 0 {
		return Decision{Reason: "found no reading of the question for this table"}
	}
	c := NewCase(q, readings)
	if objection := c.Objection(); objection != "" {
		if minConfidence > 0 || readings[0].Result.Len() == 0 {
			return Decision{Reason: objection}
		}
		return Decision{}
	}
	d := Decision{Confidence: g.Confidence(c.Evidence())}
	if d.Confidence < minConfidence {
		d.Reason = c.misgiving(g)
	}
	return d
}

// Case is a question with its readings, of which there is at least one.
type Case struct {
	*link.Question
	parser.Signals
	readings []parser.Candidate
	best     *parser.Candidate
	// unused are the content words that the best reading leaves unexplained.
	unused link.Span
}

// NewCase prepares to judge the best of some readings.
func NewCase(q *link.Question, readings []parser.Candidate) *Case {
	return &Case{q, parser.SignalsOf(q), readings, &readings[0], unused(q, readings[0])}
}

func unused(q *link.Question, reading parser.Candidate) link.Span {
	return link.Range(0, len(q.Tokens)) &^ (q.Stops | q.TableName&^q.Defined | reading.Explained)
}

// Unused lists the content words that a reading leaves unexplained.
func Unused(q *link.Question, reading parser.Candidate) []string {
	words := []string{}
	for i := range unused(q, reading).Words() {
		if word := q.Tokens[i].Text; !isFiller(word) && word[0] >= '0' {
			words = append(words, q.Spelling(link.At(i)))
		}
	}
	for _, token := range text.Tokens(q.Aside) {
		if !text.IsStop(token.Text) {
			words = append(words, q.Aside[token.Start:token.End])
		}
	}
	return words
}

// isFiller reports whether a word only asks, or points at the table.
func isFiller(word string) bool {
	return oneOf(word, "than many much show list give tell find return get display know please pls thanks hi hey ok so just table data chart sheet whats provide according")
}
