package text

import (
	"slices"
	"strings"
	"testing"

	"github.com/kljensen/snowball/english"
)

func TestFormsShareALemma(t *testing.T) {
	t.Parallel()
	for want, forms := range map[string]string{
		"win": "win Won wins winning", "lose": "lose lost loss losses losing", "woman": "woman women",
		"person": "person people", "birth": "birth born", "sell": "sell sold sale sales",
		"countri": "country countries", "cafe": "Café cafes", "1200": "1,200 1200 1200th",
	} {
		for form := range strings.FieldsSeq(forms) {
			if got := Lemma(form); got != want {
				t.Errorf("Lemma(%q) = %q, want %q", form, got, want)
			}
		}
	}
}

func TestLemmas(t *testing.T) {
	t.Parallel()
	want := []string{"woman", "3", "race", "win", "1200"}
	if got := Lemmas("Women's 3rd races (won 1,200)"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSkippingTheStemmerChangesNothing(t *testing.T) {
	t.Parallel()
	const letters = "abcdefghijklmnopqrstuvwxyz"
	stems := []string{"", "internat", "internati", "generat", "controlle", "controll", "hopef", "capitali", "responsibili", "geolo", "frequen", "electr"} //nolint:misspell // stems, not words
	for _, stem := range stems {
		for _, a := range letters {
			for _, b := range letters {
				word := stem + string(a) + string(b)
				if !hasStemmableEnding(word) && english.Stem(word, true) != word {
					t.Errorf("%q is skipped, but stems to %q", word, english.Stem(word, true))
				}
			}
		}
	}
}

func TestIsStop(t *testing.T) {
	t.Parallel()
	for word, want := range map[string]bool{"the": true, "of": true, "did": true, "which": true, "not": false, "before": false, "year": false} {
		if IsStop(word) != want {
			t.Errorf("IsStop(%q) = %v", word, !want)
		}
	}
}
