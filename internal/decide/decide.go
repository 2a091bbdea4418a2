// Package decide chooses between answering and declining, and says why.
package decide

import (
	"fmt"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/parser"
)

// DefaultMinConfidence is the least confidence that is answered unless the caller sets another.
const DefaultMinConfidence = 0.5

// Decision is the verdict on a question's best reading.
type Decision struct {
	Confidence float64
	// Reason is why the question is declined. It is empty for an answer.
	Reason string
}

// Decide judges the readings of a question, best first. A minimum of 0 answers whenever there is a result.
func Decide(q *link.Question, readings []parser.Candidate, minConfidence float64) Decision {
	if len(readings) == 0 {
		return Decision{Reason: "found no reading of the question for this table"}
	}
	best := readings[0]
	d := Decision{Confidence: min(best.Probability, 1)}
	switch dropped := q.Specifics() &^ best.Explained; {
	case dropped != 0 && minConfidence > 0:
		return Decision{Reason: "the best reading makes no use of " + quoteAll(phrases(q, dropped))}
	case best.Result.Len() == 0:
		d.Reason = "no row matches"
	case d.Confidence < minConfidence:
		d.Reason = "no reading is likely enough"
	}
	return d
}

// Unused lists the content words that a reading leaves unexplained.
func Unused(q *link.Question, reading parser.Candidate) []string {
	words := []string{}
	for i := range (link.Range(0, len(q.Tokens)) &^ (q.Stops | q.TableName | reading.Explained)).Words() {
		words = append(words, q.Spelling(link.At(i)))
	}
	return words
}

func phrases(q *link.Question, words link.Span) (list []string) {
	for run := range words.Runs() {
		list = append(list, q.Spelling(run))
	}
	return list
}

func quoteAll(phrases []string) string {
	quoted := make([]string, len(phrases))
	for i, phrase := range phrases {
		quoted[i] = fmt.Sprintf("%q", phrase)
	}
	return strings.Join(quoted, " or ")
}
