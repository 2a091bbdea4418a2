package unanimous

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestReadPairs(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "[] []",
		"\ufeffa  b\tX\r\n\r\nc\t":    "[{[a b] [X]} {[c] []}] [1 3]",
		"a X\nb\tY\nc\n":              "lines 1 and 3: no tab between the source and target atoms",
		"a\tX\tY\n \tX\n":             "line 1: more than one tab; line 2: no source atoms",
		"why ?\tX\nwhat\tX ?\nb\tY\n": `line 2: the target atom "?" is kept for "don't know"`,
	} {
		examples, lines, err := ReadPairs(strings.NewReader(text))
		got := fmt.Sprint(examples, lines)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestReadPairsTakesLongLines(t *testing.T) {
	examples, _, err := ReadPairs(strings.NewReader(strings.Repeat("a ", 100000) + "\tX"))
	if err != nil || len(examples[0].Source) != 100000 {
		t.Error(err)
	}
}

func TestLinesExplainAContradiction(t *testing.T) {
	err := Lines{2, 3, 5, 9}.Explain(&Contradiction{Examples: []int{0, 2, 3}})
	if err.Error() != "no mapping fits lines 2, 5 and 9" || !errors.As(err, new(*Contradiction)) {
		t.Error(err)
	}
}
