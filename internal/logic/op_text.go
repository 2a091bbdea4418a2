package logic

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/text"
)

// Tests on a cell's words, by their lemmas.
var (
	Mentions  = textTest{name: "mentions", english: "mentions", test: mentions, findsTotals: true}.declare()
	OpensWith = textTest{name: "opens_with", english: "starts with the word", test: opensWith}.declare()
)

// Tests on a cell's folded letters.
var (
	Contains   = substringTest("contains", "contains", strings.Contains, "%", "%")
	StartsWith = substringTest("starts_with", "starts with", strings.HasPrefix, "", "%")
	EndsWith   = substringTest("ends_with", "ends with", strings.HasSuffix, "%", "")
)

type textTest struct {
	name, english string
	test          func(f *field, wanted *leaf) func(code uint32) bool
	findsTotals   bool
	// like returns a LIKE pattern that matches just the wanted codes, if there is one.
	like func(f *field, wanted *leaf, matches []bool) (string, bool)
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
		sqlSelection: func(w *writer, e *Expr) selection { return condition(t.sql(w, e)) },
	})
}

func (t textTest) sql(w *writer, e *Expr) string {
	w.withholdTotals(e)
	column, f, wanted := w.term(e.Args[0]), w.runner.field(e.Args[0]), e.Args[1].leaf
	if w.withheld {
		return ""
	}
	matches := byCode(f, false, t.test(f, wanted))
	if t.like != nil && column.storage == textual {
		if pattern, ok := t.like(f, wanted, matches); ok {
			return "LOWER(" + column.sql + ") LIKE " + w.dialect.Text(pattern)
		}
	}
	if values := w.listed(column, matches); len(values) > 0 {
		return oneOf(column.sql, values, false)
	}
	return "1 = 0"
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

func substringTest(name, english string, has func(s, part string) bool, before, after string) *Operator {
	return textTest{
		name: name, english: english,
		test: func(f *field, wanted *leaf) func(uint32) bool {
			folded := f.folded()
			return func(code uint32) bool { return has(folded[code], wanted.folded) }
		},
		like: func(f *field, wanted *leaf, matches []bool) (string, bool) {
			differs := func(code uint32) bool { return has(lowerASCII(f.text(code)), wanted.folded) != matches[code] }
			return before + wanted.folded + after, !strings.ContainsAny(wanted.folded, `%_\`) && !f.hasValue(differs)
		},
	}.declare()
}
