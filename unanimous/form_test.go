package unanimous

import (
	"slices"
	"strings"
	"testing"
)

func mustParseForm(t *testing.T, text string) Form {
	t.Helper()
	form, err := ParseForm(text)
	if err != nil {
		t.Fatal(err)
	}
	return form
}

func TestParseForm(t *testing.T) {
	form := mustParseForm(t, " but( city , in('a (b), c') ) ")
	if got, want := form.String(), "but(city, in('a (b), c'))"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := form.Links(), []string{"=but", "but.1=city", "but.2=in", "in.1='a (b), c'"}; !slices.Equal(got, want) {
		t.Errorf("links are %q, want %q", got, want)
	}
	for _, text := range []string{"", "f(", "f()", "f(a", "f(a,)", "f(a))", "f('a)", "a b", strings.Repeat("f(", 1000)} {
		if form, err := ParseForm(text); err == nil {
			t.Errorf("%.20q parsed as %s", text, form)
		}
	}
}

func TestRebuildNeedsExactlyOneForm(t *testing.T) {
	var grammar Grammar
	for _, text := range []string{"count(big(city))", "big(old(city))", "old(big(lake))", "but(city, lake)"} {
		grammar.Add(mustParseForm(t, text))
	}
	for bag, want := range map[string]string{
		"lake big count": "count(big(lake))",
		"lake but city":  "but(city, lake)",
		"big old city":   "", // two orders
		"count lake":     "", // never nested so
		"big city city":  "",
		"":               "",
	} {
		if form, ok := grammar.Rebuild(strings.Fields(bag), nil); form.String() != want || ok != (want != "") {
			t.Errorf("%q gave %q, %v; want %q", bag, form, ok, want)
		}
	}
	form, _ := grammar.Rebuild([]string{"big", "old", "city"}, func(f Form) bool { return f.Head == "old" })
	if form.String() != "old(big(city))" {
		t.Errorf("with a test, got %q", form)
	}
	huge := append(slices.Repeat([]string{"big", "old"}, 40), "city")
	grammar.Add(mustParseForm(t, "big(big(old(old(city))))"))
	if _, ok := grammar.Rebuild(huge, func(Form) bool { return false }); ok {
		t.Error("an endless search gave a form")
	}
}

func TestClassesShareNestings(t *testing.T) {
	grammar := Grammar{Class: func(head string) string { return strings.TrimRight(head, "12") }}
	grammar.Add(mustParseForm(t, "f(g1(x))"))
	grammar.Add(mustParseForm(t, "g2(y)"))
	if form, _ := grammar.Rebuild([]string{"f", "g2", "x"}, nil); form.String() != "f(g2(x))" {
		t.Errorf("got %q", form)
	}
}

func TestOrderTellsFormsWithOneBagApart(t *testing.T) {
	bigrams := func(phrase string) []string { return NGrams(strings.Fields(phrase), 2) }
	var examples []FormExample
	for _, pair := range [][2]string{
		{"mother friend ann", "mother(friend(ann))"}, {"friend ann", "friend(ann)"}, {"friend bo", "friend(bo)"},
		{"friend mother bo", "friend(mother(bo))"},
	} {
		examples = append(examples, FormExample{bigrams(pair[0]), mustParseForm(t, pair[1])})
	}
	order := NewOrder(examples)
	fits, ok := order.Test(bigrams("mother friend bo"))
	if !ok || !fits(mustParseForm(t, "mother(friend(bo))")) || fits(mustParseForm(t, "friend(mother(bo))")) {
		t.Error("the order of mother and friend was not predicted")
	}
	if _, ok := order.Test(bigrams("mother ann")); ok {
		t.Error("a source outside the span got a test")
	}

	conflicting := append(examples, FormExample{bigrams("mother friend ann"), mustParseForm(t, "friend(mother(ann))")})
	fits, _ = NewOrder(conflicting).Test(bigrams("mother friend ann"))
	if !fits(conflicting[0].Form) || !fits(conflicting[4].Form) {
		t.Error("links that no mapping fits ruled a form out")
	}
}
