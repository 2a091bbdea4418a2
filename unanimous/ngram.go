package unanimous

import (
	"slices"
	"strings"
)

// The markers that NGrams puts around a phrase.
const (
	startMarker = "<s>"
	endMarker   = "</s>"
)

// NGrams returns the source atoms of a phrase: every run of n words, joined by
// "+". For n above 1, markers for the start and the end count as words. A word
// with two meanings breaks the model; its n-grams may each have one.
func NGrams(words []string, n int) []string {
	if n <= 1 {
		return slices.Clone(words)
	}
	padded := slices.Concat(slices.Repeat([]string{startMarker}, n-1), words, []string{endMarker})
	grams := make([]string, 0, len(words)+1)
	for i := n; i <= len(padded); i++ {
		grams = append(grams, strings.Join(padded[i-n:i], "+"))
	}
	return grams
}
