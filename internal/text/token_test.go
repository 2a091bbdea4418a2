package text_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/text"
)

func TestTokens(t *testing.T) {
	t.Parallel()
	for input, want := range map[string]string{
		"?!":                          "",
		"Who won in São Paulo?":       "who won in sao paulo",
		"Q2 late_fee 10km 4x100":      "q 2 late fee 10 km 4 x 100",
		"China's teams' O’Neil":       "china teams o neil",
		"didn't can't WON’T they've":  "did not can not will not they have",
		"1,200 1,20 2019,2020 3.5.":   "1,200 1 20 2019 2020 3.5",
		"5.3.2019 No.5 .5":            "5 3 2019 no 5 .5",
		"1:23.4 1:02:03 3:1":          "1:23.4 1:02:03 3 1",
		"3rd 1990s 80's 5star 2019's": "3rd 1990s 80s 5 star 2019",
		"#1 $5 5% a&b 3+":             "# 1 $ 5 5 % a & b 3 +",
		"< <= = >= > != <> ≥":         "< <= = >= > != != >=",
		"caf\xe9 bar":                 "caf bar",
	} {
		var words []string
		for _, token := range text.Tokens(input) {
			words = append(words, token.Text)
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("Tokens(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestTokenOffsetsAreInTheOriginal(t *testing.T) {
	t.Parallel()
	const input = "Łódź’s  21ST didn't ≥ 1,200"
	var got []string
	for _, token := range text.Tokens(input) {
		got = append(got, input[token.Start:token.End])
	}
	if want := []string{"Łódź", "21ST", "did", "n't", "≥", "1,200"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNumeralTokens(t *testing.T) {
	t.Parallel()
	for _, want := range []text.Token{
		{Text: "1,200.5", Lemma: "1200.5", Number: 1200.5},
		{Text: ".5", Lemma: "0.5", Number: 0.5},
		{Text: "3rd", Lemma: "3", Number: 3},
		{Text: "007", Lemma: "007", Number: 7},
		{Text: "1990s", Lemma: "1990s", Number: 1990},
		{Text: "1:23.4", Lemma: "1:23.4", Number: 83.4},
		{Text: "1:02:03", Lemma: "1:02:03", Number: 3723},
	} {
		want.End = len(want.Text)
		if got := text.Tokens(want.Text); !slices.Equal(got, []text.Token{want}) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for _, token := range text.Tokens("two inf nan %") {
		if !math.IsNaN(token.Number) {
			t.Errorf("%q has the number %v", token.Text, token.Number)
		}
	}
}

func TestSplitName(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"DueDate": "Due Date", "late_fee": "late fee", "StuID": "Stu ID", "order.total": "order total",
		"HTTPStatus": "HTTP Status", "userIDs": "user IDs", "Q1Sales": "Q1 Sales", "__id": "id",
		"sales-report": "sales report", "Top 2.5%": "Top 2.5%", "1990-91": "1990-91", "": "",
	} {
		if got := text.SplitName(name); got != want {
			t.Errorf("SplitName(%q) = %q, want %q", name, got, want)
		}
	}
}

func BenchmarkLemmas(b *testing.B) {
	for b.Loop() {
		text.Lemmas("Maria Novak, 1,200 Harbour Road (closed)")
	}
}
