package link

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// cutAside drops the sentences after a question that say how to answer, and not what: "Answer True or False."
func (q *Question) cutAside() {
	for i := 2; i < len(q.Tokens); i++ {
		opener := q.Tokens[i].Text
		if opener == "the" && i+2 < len(q.Tokens) && q.Tokens[i+1].Text == "answer" {
			opener = "answer"
		}
		if strings.ContainsAny(q.Before(i), ".?!") && slices.Contains([]string{"answer", "respond", "reply", "true", "yes", "thanks"}, opener) && !slices.ContainsFunc(q.Tokens[i+1:], q.narrows) {
			start := q.Tokens[i].Start
			q.Text, q.Aside, q.Tokens = q.Text[:start], q.Text[start:], q.Tokens[:i]
			return
		}
	}
}

// narrows reports whether a word may be part of a filter, as in "Answer for the North only."
func (q *Question) narrows(word text.Token) bool {
	switch word.Text {
	case "only", "except", "excluding", "without", "ignore", "ignoring", "last", "this":
		return true
	case "true", "false", "yes", "no", "list", "number", "value", "name":
		return false
	}
	return isYear(word.Number) || word.Text[0] >= 'a' && !text.IsStop(word.Text) && len(q.Catalog.Holding(word.Lemma)) > 0
}
