package unanimous

import (
	"fmt"
	"strings"
	"testing"
)

func TestNGrams(t *testing.T) {
	for n, want := range map[int]string{1: "a b", 2: "<s>+a a+b b+</s>", 3: "<s>+<s>+a <s>+a+b a+b+</s>"} {
		if got := strings.Join(NGrams([]string{"a", "b"}, n), " "); got != want {
			t.Errorf("%d-grams are %q, want %q", n, got, want)
		}
	}
}

func TestNamesAreTypedByContext(t *testing.T) {
	var names Names
	for _, n := range [][3]string{
		{"elm", "STATE", "Elm"}, {"new elm", "STATE", "New Elm"}, {"wend", "RIVER", "Wend"},
		{"ash", "STATE", "Ash State"}, {"ash", "RIVER", "Ash River"}, {"mobile", "CITY", "Mobile"},
	} {
		names.Add(n[0], Name{n[1], n[2]})
	}
	names.Learn(strings.Fields("mobile homes in elm"), []Name{{"STATE", "Elm"}})
	names.Learn(strings.Fields("length of the wend"), []Name{{"RIVER", "Wend"}})
	for phrase, want := range map[string]string{
		"cities in new elm": "[cities in STATE] [{STATE New Elm}]",
		"cities in ash":     "[cities in STATE] [{STATE Ash State}]",
		"source of the ash": "[source of the RIVER] [{RIVER Ash River}]",
		"mobile phones":     "[mobile phones] []",
		"size of ash":       `"ash" could be Ash State or Ash River`,
	} {
		typed, found, err := names.Replace(strings.Fields(phrase))
		got := fmt.Sprint(typed, found)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %s, want %s", phrase, got, want)
		}
	}
}
