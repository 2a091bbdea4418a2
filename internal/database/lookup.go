package database

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/text"
)

const (
	// A lookup fetches the shortest values for each combination of words, and no more than maxFound in all.
	maxAlike, maxFound = 200, 3000
	// maxFoundChars leaves out the cells that are too long for a question to name or to quote from.
	maxFoundChars = 10_000
)

// lookUp fetches values of an unlisted column that have some of the words. It may fetch others too: linking has the last word.
func (v *Visit) lookUp(q *link.Question, column int, words link.Span) error {
	v.sought[column] = words
	t, letters := v.table, newAlphabet()
	var args []any
	has := func(word int) (tests []string) {
		for _, pattern := range letters.patterns(q.Tokens[word]) {
			args = append(args, t.anything+pattern+t.anything)
			tests = append(tests, fmt.Sprintf(t.match, "(' ' || v || ' ')", t.dialect.Placeholder(len(args))))
		}
		return tests
	}
	// The words on either side tell "North Star" from a crowd of other stars.
	var flags, wanted []string
	for word := range ((words | words<<1 | words>>1) & link.Range(0, len(q.Tokens))).Words() {
		if tests := has(word); tests != nil {
			flags = append(flags, "CASE WHEN "+strings.Join(tests, " OR ")+" THEN '1' ELSE '0' END")
		}
	}
	for word := range words.Words() {
		wanted = append(wanted, has(word)...)
	}
	if wanted == nil {
		return nil
	}
	lines, err := t.texts(v.ctx, fmt.Sprintf(`SELECT v, n, place FROM (
			SELECT v, n, row_number() OVER (PARTITION BY %s ORDER BY length(v), v) AS place FROM (
				SELECT v, count(*) AS n FROM (SELECT %s AS v FROM %s) AS cells WHERE (%s) AND length(v) <= %d GROUP BY v
			) AS hits
		) AS ranked WHERE place <= %d ORDER BY place, v LIMIT %d`,
		strings.Join(flags, " || "), t.value(t.schema.Columns[column]), t.table, strings.Join(wanted, " OR "), maxFoundChars, maxAlike, maxFound), args...)
	if err != nil {
		return err
	}
	values := make([]counted, len(lines))
	for i, line := range lines {
		values[i] = counted{line[0], whole(line[1])}
		v.crowded[column] = v.crowded[column] || whole(line[2]) == maxAlike || len(lines) == maxFound
	}
	for _, e := range entries(column, mergeCases(values)) {
		if !slices.ContainsFunc(v.found, func(old link.Entry) bool { return old.Column == column && old.Text == e.Text }) {
			v.found = append(v.found, e)
		}
	}
	return nil
}

// alphabet lists, for what a letter folds to, the letters that do: "e" has E, é and È, and "ss" has ß.
type alphabet map[string]string

func newAlphabet() alphabet {
	a := alphabet{}
	for _, block := range [][2]rune{{'A', 0x24f}, {0x370, 0x52f}, {0x1e00, 0x1fff}} { // Latin, Greek and Cyrillic
		for r := block[0]; r <= block[1]; r++ {
			if unicode.IsLetter(r) {
				a[text.Fold(string(r))] += string(r)
			}
		}
	}
	return a
}

// patterns match the start of a word in any case, with any accents and in any regular inflection. They have
// only character classes, which GLOB and every kind of regular expression read alike. A symbol has none.
func (a alphabet) patterns(token text.Token) []string {
	stem, end := stemOf(token), ""
	if stem == "" {
		return nil
	}
	edge := "[^A-Za-z]"
	if stem[0] <= '9' {
		edge = "[^0-9]"
	}
	if len(stem) < 3 && stem == token.Text {
		end = edge
	}
	return slices.Compact([]string{edge + a.classes(stem, 1) + end, edge + a.classes(stem, 2) + end})
}

// classes spells a stem with up to width of its letters in each class.
func (a alphabet) classes(stem string, width int) (pattern string) {
	for stem != "" {
		r, size := utf8.DecodeRuneInString(stem)
		if width > size && len(stem) >= width && a[stem[:width]] != "" {
			size = width
		}
		class := a[stem[:size]]
		if class == "" {
			class = string(r) + string(unicode.ToUpper(r))
		}
		pattern, stem = pattern+"["+class+"]", stem[size:]
	}
	return pattern
}

// stemOf is the letters or digits that all forms of a word start with: "cit" of "cities".
func stemOf(token text.Token) string {
	word := token.Text
	if end := strings.IndexFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }); end >= 0 {
		word = word[:end]
	}
	stem := word
	for !strings.HasPrefix(token.Lemma, stem) {
		_, size := utf8.DecodeLastRuneInString(stem)
		stem = stem[:len(stem)-size]
	}
	if stem = strings.TrimSuffix(stem, "i"); len(stem) < 3 {
		return word
	}
	return stem
}
