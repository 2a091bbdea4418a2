package logic

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tabask/tabask/internal/text"
)

// fold makes a trimmed text the same in any case and with any runs of spaces.
func (w *schemaStore) fold(sql string) string {
	return fill(w.dialect.byteOrder, "LOWER("+fill(w.dialect.singleSpaces, sql)+")")
}

// lowered leaves case to the engine, whose rules for a value must be those for the cells.
func (w *schemaStore) lowered(value string) string {
	return "LOWER(" + w.value(StoredText, value) + ")"
}

// A text column's term is folded already, and has its spelling beside it.
func (*schemaStore) identical(t term) term { return t }

func (*schemaStore) sortable(t term) term { return t }

func (w *schemaStore) textKey(t term) string { return w.folded(t) }

func (w *schemaStore) folded(t term) string {
	switch {
	case t.leaf != nil && t.leaf.domain == numeric:
		return w.value(StoredText, formatNumber(t.leaf.number))
	case t.leaf != nil && t.leaf.text == singleSpaced(t.leaf.text):
		return w.lowered(t.leaf.text)
	case t.leaf != nil:
		return w.fold("TRIM(" + w.value(StoredText, t.leaf.text) + ")")
	case !t.isText():
		return w.declineUse(t, "text")
	}
	return t.sql
}

func singleSpaced(s string) string { return strings.Join(strings.Fields(s), " ") }

func (w *schemaStore) trimmed(t term) string {
	if !t.isText() {
		return w.declineUse(t, "text")
	}
	return t.spelling
}

func (w *schemaStore) equalsLiteral(t term, rel relation, l *leaf) string {
	literal := term{leaf: l}
	switch {
	case t.isText() && t.sql == w.fold(t.spelling) && !strings.ContainsFunc(l.text, unicode.IsSpace):
		// A cell with spaces inside is not one word, however many they are, so the costly pattern is spared.
		return fill(w.dialect.byteOrder, "LOWER("+t.spelling+")") + " " + rel.sql + " " + w.folded(literal)
	case t.isText():
		return t.sql + " " + rel.sql + " " + w.folded(literal)
	case t.domain == dated && l.domain == dated:
		parts, wanted := w.periodOf(t, l)
		return parts + " " + rel.sql + " " + wanted
	case t.domain == named || l.domain == textual && (t.storage == textual || t.show != nil):
		return "LOWER(" + t.shown() + ") " + rel.sql + " " + w.folded(literal)
	}
	// A text may spell a number or a day.
	if x, err := strconv.ParseFloat(l.text, 64); err == nil && t.domain == numeric && plainNumeral.MatchString(l.text) {
		return w.compare(t, rel, w.term(Number(x)))
	}
	if d, ok := text.ParseISO(l.text); ok && t.storage == dated && isWholeDate(d) && d.Clock == 0 && !t.hasClock {
		return w.compare(t, rel, w.term(Date(d)))
	}
	return w.declineUse(t, "text")
}

var plainNumeral = regexp.MustCompile(`^-?\d+(\.\d+)?$`)

// periodOf is a month and a literal for it in one form.
func (w *schemaStore) periodOf(month term, l *leaf) (parts, literal string) {
	if l.date.Year == 0 || l.date.Month == 0 || l.date.Day != 0 {
		return w.withhold(), ""
	}
	return month.sql, w.value(StoredText, l.text)
}

func (w *schemaStore) passes(test textTest, e *Expr) string {
	cell, wanted := w.folded(w.term(e.Args[0])), singleSpaced(e.Args[1].Text())
	if test.has == nil {
		return w.hasWords(cell, wanted, test.atStart)
	}
	escaped := strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(wanted)
	return cell + " LIKE " + w.lowered(test.like(escaped)) + " ESCAPE '!'"
}

// hasWords tests for a phrase as whole words. SQL has no stemmer, so only its last word may
// be inflected, and only in a regular way.
func (w *schemaStore) hasWords(cell, phrase string, atStart bool) string {
	tokens := text.Tokens(phrase)
	if len(tokens) == 0 {
		return "1 = 0"
	}
	last := tokens[len(tokens)-1]
	var phrases []string
	for _, form := range inflections(phrase[last.Start:last.End]) {
		phrases = append(phrases, phrase[tokens[0].Start:last.Start]+form)
	}
	opening, _ := utf8.DecodeRuneInString(phrases[0])
	closing, _ := utf8.DecodeLastRuneInString(phrases[0])
	before, after, lead := borders(opening, false), borders(closing, true), ".*"
	if w.dialect.globs {
		lead = "*"
	}
	if atStart {
		cell, before, lead = "LTRIM("+cell+`, ' "''([*-')`, []string{"  "}, ""
	}
	padded := "('  ' || " + cell + " || '  ')"
	if !w.dialect.globs {
		for i := range phrases {
			phrases[i] = regexp.QuoteMeta(phrases[i])
		}
		choice := func(patterns []string) string { return "(" + strings.Join(patterns, "|") + ")" }
		pattern := choice(before) + choice(phrases) + choice(after)
		if lead == "" {
			pattern = "^" + pattern
		}
		return fill(w.dialect.matches, padded, w.lowered(pattern))
	}
	var tests []string
	for _, phrase := range phrases {
		phrase = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]").Replace(phrase)
		for _, left := range before {
			for _, right := range after {
				tests = append(tests, fill(w.dialect.matches, padded, w.lowered(lead+left+phrase+right+"*")))
			}
		}
	}
	return "(" + strings.Join(tests, " OR ") + ")"
}

// borders lists what may stand beside the character at one end of a phrase. Each is both a glob and a regular expression.
func borders(end rune, following bool) []string {
	switch {
	case unicode.IsLetter(end):
		return []string{"[^a-zß-ӿ]"}
	case !unicode.IsDigit(end):
		return []string{""}
	case following: // 1 is no word of 1.5
		return []string{"[^0-9.,:]", "[.,:][^0-9]"}
	}
	return []string{"[^0-9.,:]", "[^0-9][.,:]"}
}

// inflections lists a word, and its regular singular or plural.
func inflections(word string) []string {
	forms, lower, lemmas := []string{word}, strings.ToLower(word), text.Lemmas(word)
	if last, _ := utf8.DecodeLastRuneInString(word); !unicode.IsLetter(last) {
		return forms
	}
	for _, ending := range [...][2]string{{"", "s"}, {"s", ""}, {"s", "ses"}, {"x", "xes"}, {"h", "hes"}, {"es", ""}, {"y", "ies"}, {"ies", "y"}} {
		if stem, ok := strings.CutSuffix(lower, ending[0]); ok && slices.Equal(text.Lemmas(stem+ending[1]), lemmas) {
			forms = append(forms, stem+ending[1])
		}
	}
	return forms
}
