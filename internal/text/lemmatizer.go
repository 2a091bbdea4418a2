package text

import (
	"iter"
	"strings"
)

// maxRemembered bounds a Lemmatizer's memory. The common words of a column come early.
const maxRemembered = 1 << 17

// Lemmatizer does for many cells what [Lemmas] does for one, but stems each word once: stemming
// costs more than all the rest. Its zero value is ready, and serves one goroutine.
type Lemmatizer struct {
	stemmed map[string][]string
}

// Append appends the lemmas of a cell.
func (l *Lemmatizer) Append(lemmas []string, cell string) []string {
	if l.stemmed == nil {
		l.stemmed = map[string][]string{}
	}
	for piece := range pieces(cell) {
		known, ok := l.stemmed[piece]
		if !ok {
			known = Lemmas(piece)
			if len(l.stemmed) < maxRemembered && !strings.ContainsAny(piece, "0123456789") { // codes and numbers seldom recur
				l.stemmed[piece] = known
			}
		}
		lemmas = append(lemmas, known...)
	}
	return lemmas
}

// Lemmas returns the lemmas of a cell.
func (l *Lemmatizer) Lemmas(cell string) []string {
	return l.Append(make([]string, 0, strings.Count(cell, " ")+1), cell)
}

// pieces cuts a cell at spaces and at punctuation after a word, which changes none of its tokens.
func pieces(cell string) iter.Seq[string] {
	isLetter := func(at int) bool { return 'a' <= cell[at]|0x20 && cell[at]|0x20 <= 'z' }
	return func(yield func(string) bool) {
		start := 0
		for at := range len(cell) {
			switch cell[at] {
			case ' ', '\n':
			case '.', ',', '@', '_', '/', '-':
				if at == 0 || !isLetter(at-1) || at+1 < len(cell) && cell[at+1] != ' ' && !isLetter(at+1) {
					continue
				}
			default:
				continue
			}
			if at > start && !yield(cell[start:at]) {
				return
			}
			start = at + 1
		}
		if start < len(cell) {
			yield(cell[start:])
		}
	}
}
