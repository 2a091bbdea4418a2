package link

import (
	"strings"
	"sync"

	"github.com/tabask/tabask/internal/text"
)

const (
	opposedWords = `win/loss won/lost arrival/departure birth/death credit/debit
		income/expense asset/liability absence/attendance absent/present home/away pass/fail gross/net deposit/withdrawal
		sent/received inner/outer upper/lower interior/exterior internal/external north/south east/west
		northern/southern eastern/western domestic/international domestic/foreign wholesale/retail`
	// opposedStarts turn a word around: "upstream" and "downstream", "merit" and "demerit".
	opposedStarts = "up/down in/out im/ex in/ex in/de on/off over/under pre/post north/south east/west /de /dis /mis /non /un"
	// shortestTurned keeps "tail" from being the opposite of "detail".
	shortestTurned = 5
)

var opposedLemmas = sync.OnceValue(func() map[[2]string]bool {
	pairs := map[[2]string]bool{}
	for pair := range strings.FieldsSeq(opposedWords) {
		a, b, _ := strings.Cut(pair, "/")
		pairs[[2]string{text.Lemma(a), text.Lemma(b)}] = true
	}
	return pairs
})

// Opposed reports whether two words are opposites.
func Opposed(a, b text.Token) bool { return turns(a.Lemma, b.Lemma) || turns(b.Lemma, a.Lemma) }

func turns(a, b string) bool {
	if opposedLemmas()[[2]string{a, b}] {
		return true
	}
	for pair := range strings.FieldsSeq(opposedStarts) {
		from, to, _ := strings.Cut(pair, "/")
		if root, ok := strings.CutPrefix(a, from); ok && len(root) >= 4 && len(a) >= shortestTurned && b == to+root {
			return true
		}
	}
	return false
}
