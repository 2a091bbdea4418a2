package logic

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// Tests on a cell's words, by their lemmas.
var (
	Mentions  = textTest{name: "mentions", english: "mentions", test: mentions, findsTotals: true}.declare()
	OpensWith = textTest{name: "opens_with", english: "starts with the word", test: opensWith, atStart: true}.declare()
)

// Tests on a cell's folded letters.
var (
	Contains   = substringTest("contains", "contains", strings.Contains, false, false)
	StartsWith = substringTest("starts_with", "starts with", strings.HasPrefix, true, false)
	EndsWith   = substringTest("ends_with", "ends with", strings.HasSuffix, false, true)
)

type textTest struct {
	name, english  string
	test           func(f *field, wanted *leaf) func(code uint32) bool
	findsTotals    bool
	atStart, atEnd bool
	has            func(s, part string) bool // set in a test on letters
}

func (t textTest) declare() *Operator {
	return declare(Operator{
		Name: t.name, Type: Rows, Params: []Param{ColumnParam, TextParam},
		set: func(r *Runner, e *Expr) *set {
			f := r.field(e.Args[0])
			if t.findsTotals {
				return r.matchingOrTotals(f, t.test(f, e.Args[1].leaf))
			}
			return r.matching(f, t.test(f, e.Args[1].leaf))
		},
		english: func(_ *Expr, args []phrase) phrase {
			return where(args[0].text + " " + t.english + ` "` + strings.Trim(args[1].text, `"`) + `"`)
		},
		sqlSelection: func(w *writer, e *Expr) selection { return condition(w.store.passes(t, e)) },
	})
}

func mentions(f *field, wanted *leaf) func(uint32) bool {
	words, lemmas := text.Lemmas(wanted.text), f.lemmas()
	return func(code uint32) bool {
		for cell := lemmas[code]; len(words) > 0 && len(cell) >= len(words); cell = cell[1:] {
			if slices.Equal(cell[:len(words)], words) {
				return true
			}
		}
		return false
	}
}

func opensWith(f *field, wanted *leaf) func(uint32) bool {
	words, lemmas := text.Lemmas(wanted.text), f.lemmas()
	return func(code uint32) bool {
		cell := lemmas[code]
		return len(words) > 0 && len(cell) >= len(words) && slices.Equal(cell[:len(words)], words)
	}
}

func substringTest(name, english string, has func(s, part string) bool, atStart, atEnd bool) *Operator {
	return textTest{
		name: name, english: english, has: has, atStart: atStart, atEnd: atEnd,
		test: func(f *field, wanted *leaf) func(uint32) bool {
			folded := f.folded()
			return func(code uint32) bool { return has(folded[code], wanted.folded) }
		},
	}.declare()
}

// like is the LIKE pattern of a test on letters.
func (t textTest) like(letters string) string {
	if !t.atStart {
		letters = "%" + letters
	}
	if !t.atEnd {
		letters += "%"
	}
	return letters
}
