package parser

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/text"
)

// words is the question as features see it.
type words struct {
	// Each word as its lemma; with values and numbers hidden; and with the table's names hidden too.
	lemmas, masked, outline []score.Key
	// grams is the question's words, pairs of words and hints. content is its content words and its wh.
	grams, content []score.Key
	// wh is the question word, and head the first noun after it: "how many", "medals".
	wh, head score.Key
	headAt   int
	// values are the words that surely name a value; numbers those of literals; headers those that
	// spell a whole header, and partHeaders those that spell some of one.
	values, numbers, headers, partHeaders link.Span
	cues                                  []cue
	hints                                 hint
	hintAt                                [link.MaxWords]hint
}

func asks(t text.Token) bool {
	switch t.Text {
	case "what", "which", "who", "whom", "whose", "when", "where", "how":
		return true
	}
	return false
}

func readWords(q *link.Question) *words {
	w := &words{headAt: -1}
	for _, mentions := range q.Mentions {
		for _, m := range mentions {
			w.partHeaders |= m.Spelled &^ q.Stops
			if m.Share > .75 {
				w.headers |= m.Spelled &^ q.Stops
			}
		}
	}
	var names link.Span
	for _, term := range q.Terms {
		names |= term.Span
		w.values |= term.Span
	}
	for _, v := range q.Values {
		if w.sure(q, v) {
			w.values |= v.Span
			if v.Span.Len() > 1 && v.Share == 1 {
				names |= v.Span
			}
		}
	}
	for _, l := range q.Literals {
		if span := link.Range(l.From, l.To); !l.Spelled || !l.Ordinal && l.Number != 1 {
			w.numbers |= span
			if l.Kind != text.NumberLiteral && !l.Spelled {
				names |= span
			} else if l.Percent {
				names |= span &^ link.At(l.From) // the sign of "under 85%" asks for no share
			}
		}
	}
	w.cues = findCues(q, names)
	for _, c := range w.cues {
		w.hints |= c.hint
		for i := range c.span.Words() {
			w.hintAt[i] = c.hint
		}
	}
	w.mask(q)
	w.findHead(q)
	w.collectGrams(q)
	return w
}

// sure reports whether the words can hardly be anything but this value.
func (w *words) sure(q *link.Question, v link.Value) bool {
	content := v.Span &^ q.Stops
	if content == 0 || v.Match > link.Misspelt && v.Match != link.Scattered || (w.partHeaders | q.TableName).Covers(content) {
		return false
	}
	if v.Span.Len() == 1 && cueAt(q, v.Span.First()).hint&^hintOutcome != 0 {
		return false
	}
	return v.Rows < q.Catalog.Columns()[v.Column].Rows && (v.Share >= .5 || content.Len() > 1 || q.Capitals.Covers(content))
}

func (w *words) mask(q *link.Question) {
	for i, token := range q.Tokens {
		lemma := score.Of(token.Lemma)
		if q.Stops.Has(i) {
			lemma = score.Of(token.Text)
		}
		masked := lemma
		switch {
		case w.numbers.Has(i) && isYear(token.Number):
			masked = score.Of("<year>")
		case w.numbers.Has(i):
			masked = score.Of("<number>")
		case w.values.Has(i):
			masked = score.Of("<value>")
		}
		outline := masked
		switch {
		case masked != lemma || w.hintAt[i] != 0 && !w.headers.Has(i):
		case q.TableName.Has(i):
			outline = score.Of("<table>")
		case w.partHeaders.Has(i):
			outline = score.Of("<column>")
		}
		w.lemmas, w.masked, w.outline = append(w.lemmas, lemma), append(w.masked, masked), append(w.outline, outline)
	}
}

func isYear(number float64) bool {
	return number >= 1500 && number <= 2100 && number == float64(int(number))
}

func (w *words) findHead(q *link.Question) {
	start := slices.IndexFunc(q.Tokens, asks) + 1
	switch {
	case w.hintAt[0] == hintYesNo:
		w.wh, start = score.Of("<yes or no>"), 1
	case start > 0 && q.Tokens[start-1].Text == "how":
		w.wh = score.Of("how").And(at(w.lemmas, start))
		start++
	case start > 0:
		w.wh = w.lemmas[start-1]
	case strings.Contains(" name list show give find return tell count display get ", " "+q.Tokens[0].Text+" ") && len(q.Tokens) > 1:
		w.wh, start = w.lemmas[0], 1
	default:
		w.wh = score.Of("<none>")
	}
	const describing = hintMost | hintLeast | hintFirst | hintLast | hintBefore | hintAfter | hintNot | hintEvery | hintCount | hintSum | hintDistinct | hintAverage
	for i := start; i < len(q.Tokens); i++ {
		if !q.Stops.Has(i) && (w.hintAt[i]&describing == 0 || w.headers.Has(i)) && q.Tokens[i].Text != "one" && (q.Tokens[i].Lemma != "name" || w.partHeaders.Has(i)) {
			w.head, w.headAt = w.masked[i], i
			return
		}
	}
}

func (w *words) collectGrams(q *link.Question) {
	w.grams = w.hints.appendKeys([]score.Key{score.Of("wh").And(w.wh)})
	w.content = []score.Key{score.Of("wh").And(w.wh)}
	for i, word := range w.masked {
		w.grams = append(w.grams, word, at(w.masked, i-1).And(word), at(w.outline, i-1).And(w.outline[i]))
		if !q.Stops.Has(i) {
			w.content = append(w.content, word)
			if word == w.lemmas[i] {
				w.content, w.grams = appendConcepts(w.content, q.Tokens[i].Lemma), appendConcepts(w.grams, q.Tokens[i].Lemma)
			}
		}
	}
	for _, keys := range []*[]score.Key{&w.grams, &w.content} {
		slices.Sort(*keys)
		*keys = slices.Compact(*keys)
	}
}

func appendConcepts(keys []score.Key, lemma string) []score.Key {
	for _, concept := range link.Concepts(lemma) {
		if key := score.Of("concept").Name(concept); !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// at is the key of word i, or a mark for a place outside the question.
func at(keys []score.Key, i int) score.Key {
	if i < 0 || i >= len(keys) {
		return 0xed9e
	}
	return keys[i]
}

// bucket makes nearby counts one feature.
func bucket(n int) int {
	switch {
	case n > 9:
		return 5
	case n > 3:
		return 4
	}
	return n
}
