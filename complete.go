package tabask

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tabask/tabask/internal/text"
)

const (
	maxCompletions = 50
	// completionReach is how many bytes back a name that is being typed may begin.
	completionReach = 80
)

// Complete finds the column names and values that a question may be about to end in. Each can follow head,
// which is the question without the part of them that is typed already. Columns come first.
func (t *Table) Complete(question string) (head string, names []string) {
	inWord := false
	for start, r := range question {
		if !inWord && !unicode.IsSpace(r) && len(question)-start <= completionReach {
			if names := t.namesFrom(question[start:]); len(names) > 0 {
				return question[:start], names
			}
		}
		inWord = unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	if inWord {
		return question, nil
	}
	return question, t.Columns()
}

func (t *Table) namesFrom(typed string) (names []string) {
	prefix := text.Fold(typed)
	if strings.HasSuffix(typed, " ") {
		prefix += " "
	}
	offer := func(name string) {
		if len(names) < maxCompletions && strings.HasPrefix(text.Fold(name), prefix) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, c := range t.data.Columns {
		offer(c.Name)
	}
	for _, c := range t.data.Columns {
		if !c.Kind.Numeric() {
			for code := range uint32(c.Size()) {
				offer(c.Text(code))
			}
		}
	}
	return names
}
