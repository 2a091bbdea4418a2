package link

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

const maxValues = 12

// Value is a place where the question may name what a column holds.
type Value struct {
	Span   Span
	Column int
	Match  Match
	// Text is a cell's whole text or, if Phrase is set, words that several different cells have.
	Text   string
	Phrase bool
	// Share is how much of the cell the words spell, from 0 to 1.
	Share float32
	Rows  int
	// Outdone is set when some of these words name another value better.
	Outdone bool
}

// A form is a lemma that a word of the question may have in a cell.
type form struct {
	lemma string
	match Match
}

// A find is the cells of one column that share some words with the question.
type find struct {
	Value
	entries []*Entry
	lemmas  []string // the words as the cells have them
}

type finder struct {
	*Question
	forms [][]form
	finds []*find
	byKey map[findKey]*find
	// synonyms are the values found by meaning alone.
	synonyms []Value
}

type findKey struct {
	column int
	span   Span
	whole  bool
	lemmas string
}

func (q *Question) findValues() {
	f := finder{Question: q, forms: q.forms(), byKey: map[findKey]*find{}}
	seen := map[*Entry]bool{}
	for i, forms := range f.forms {
		for _, form := range forms {
			holding := q.Catalog.Holding
			if q.Stops.Has(i) { // a function word finds only the shortest values, such as "No" or "The Who"
				holding = q.Catalog.HoldingShort
			}
			for _, e := range holding(form.lemma) {
				if !seen[e] && (!e.Closing || q.asksForRow()) {
					seen[e] = true
					f.examine(e)
				}
			}
		}
	}
	f.findAliases()
	f.findShortForms()
	f.findSynonyms()
	q.Values = f.values()
}

// asksForRow reports whether the question has words such as "the total row".
func (q *Question) asksForRow() bool {
	for i := 1; i < len(q.Tokens); i++ {
		if noun := q.Tokens[i].Lemma; (noun == "row" || noun == "line") && strings.HasSuffix(q.Tokens[i-1].Lemma, "total") {
			return true
		}
	}
	return false
}

func (q *Question) forms() [][]form {
	forms := make([][]form, len(q.Tokens))
	for i, token := range q.Tokens {
		forms[i] = []form{{token.Lemma, Exact}}
		if len(token.Lemma) >= 4 && !q.Stops.Has(i) {
			spelled := len(q.Catalog.Holding(token.Lemma)) > 0
			for _, near := range q.Catalog.Resembling(token.Lemma) {
				if q.mayName(i, near) && (!spelled || q.Vectors[i] != nil) {
					forms[i] = append(forms[i], form{near, Misspelt})
				}
			}
		}
	}
	for _, l := range q.Literals {
		if l.Kind == text.NumberLiteral && l.Spelled && l.To == l.From+1 {
			forms[l.From] = append(forms[l.From], form{strconv.FormatFloat(l.Number, 'f', -1, 64), Alias})
		}
	}
	return forms
}

// vectorOfLemma is the vector of a word of the table, as the first cell with that lemma spells it.
func (q *Question) vectorOfLemma(lemma string) vectors.Vector {
	e := q.Catalog.Holding(lemma)[0]
	return vectorOf(text.Tokens(e.Text)[slices.Index(e.Lemmas, lemma)], q.Known)
}

// matchOf tells how word i of the question matches a lemma of a cell.
func (f *finder) matchOf(i int, lemma string) Match {
	for _, form := range f.forms[i] {
		if form.lemma == lemma {
			return form.match
		}
	}
	return unmatched
}

// examine records each longest stretch of the question that a cell has too.
func (f *finder) examine(e *Entry) {
	var shared, phrases Span
	for i := range f.Tokens {
		for p := range e.Lemmas {
			if f.matchOf(i, e.Lemmas[p]) == unmatched {
				continue
			}
			shared |= At(i)
			n, match := 0, Exact
			for ; i+n < len(f.Tokens) && p+n < len(e.Lemmas); n++ {
				m := f.matchOf(i+n, e.Lemmas[p+n])
				if m == unmatched {
					break
				}
				match = max(match, m)
			}
			span := Range(i, i+n)
			if n < len(e.Lemmas) {
				span = span.trim(f.Stops)
			}
			if span != 0 && !phrases.Covers(span) {
				phrases |= span
				from := p + span.First() - i
				f.record(e, span, e.Lemmas[from:from+span.Len()], match)
			}
		}
	}
	// The words may also come in another order, or with some left out: "Smith, John A."
	for run := range shared.Runs() {
		if run = run.trim(f.Stops); (run&^f.Stops).Len() >= 2 && run.Len() <= len(e.Lemmas) && !f.recorded(e, run) {
			f.record(e, run, e.Lemmas, Scattered)
		}
	}
}

func (f *finder) recorded(e *Entry, span Span) bool {
	return slices.ContainsFunc(f.finds, func(x *find) bool { return x.Span.Covers(span) && x.entries[len(x.entries)-1] == e })
}

func (f *finder) record(e *Entry, span Span, lemmas []string, match Match) {
	if match == Exact && f.isVerbOfHeader(span, e) {
		match = Misspelt
	}
	key := findKey{e.Column, span, len(lemmas) == len(e.Lemmas), strings.Join(lemmas, " ")}
	x := f.byKey[key]
	if x == nil {
		x = &find{Span: span, Column: e.Column, Match: match, lemmas: lemmas}
		f.byKey[key] = x
		f.finds = append(f.finds, x)
	} else if x.entries[len(x.entries)-1] == e {
		return
	}
	x.entries = append(x.entries, e)
	words := len(lemmas)
	if match == Scattered {
		words = span.Len()
	}
	x.Share = max(x.Share, float32(words)/float32(len(e.Lemmas)))
}

// findShortForms finds the codes that stand for words of the question: "GER" and "M" by their
// start, "NYC" by initials, and "Ecommerce" for "e-commerce".
func (f *finder) findShortForms() {
	columns := f.Catalog.Columns()
	whole := func(lemma string, span Span, match Match, fits func(*Entry) bool) {
		for _, e := range f.Catalog.HoldingShort(lemma) {
			if len(e.Lemmas) == 1 && fits(e) {
				f.record(e, span, e.Lemmas, match)
			}
		}
	}
	capitals := func(e *Entry) bool { return e.Text == strings.ToUpper(e.Text) }
	code := func(e *Entry) bool { return columns[e.Column].Distinct <= 6 && !columns[e.Column].Flag() }
	for i, token := range f.Tokens {
		if f.Stops.Has(i) || token.Text[0] < 'a' || i > 0 && f.Tokens[i-1].Text == "how" {
			continue
		}
		if len(token.Text) > 3 && f.concepts[i] == nil && !f.TableName.Has(i) {
			whole(token.Text[:1], At(i), Initials, code)
			whole(token.Text[:3], At(i), Abbreviated, func(e *Entry) bool { return capitals(e) || columns[e.Column].Distinct <= 12 })
		}
		var initials strings.Builder
		initials.WriteString(token.Text[:1])
		for j := i + 1; j < min(i+4, len(f.Tokens)); j++ {
			if j == i+1 {
				whole(text.Lemma(token.Text+f.Tokens[j].Text), Range(i, j+1), Joined, func(*Entry) bool { return true })
			}
			if !f.Stops.Has(j) {
				initials.WriteString(f.Tokens[j].Text[:1])
				whole(initials.String(), Range(i, j+1), Initials, capitals)
			}
		}
	}
}

// values turns the finds into the best few values.
func (f *finder) values() []Value {
	values := f.synonyms
	for _, x := range f.finds {
		if f.redundant(x) {
			continue
		}
		if x.Share == 1 || x.Match == Scattered {
			values = append(values, x.single(f.closest(x)))
		}
		if x.Match == Scattered {
			continue
		}
		entries := f.sharing(x)
		switch {
		case len(entries) > 1 && (x.Share < 1 || f.leads(x)) && !f.Stops.Covers(x.Span):
			values = append(values, x.phrase(entries))
		case x.Share < 1:
			values = append(values, x.single(entries[0]))
		}
	}
	slices.SortStableFunc(values, func(a, b Value) int { return cmp.Compare(f.strength(b), f.strength(a)) })
	var kept []Value
	for _, v := range values {
		repeated := false
		for _, better := range kept {
			overlap := better.Span&v.Span != 0
			v.Outdone = v.Outdone || overlap && f.strength(better) > f.strength(v)+.01
			repeated = repeated || overlap && better.Column == v.Column && better.Text == v.Text && better.Phrase == v.Phrase
		}
		if !repeated {
			if kept = append(kept, v); len(kept) == maxValues {
				break
			}
		}
	}
	return kept
}

// leads reports whether a find of whole cells is the only one for its words, so that it speaks for the parts too.
func (f *finder) leads(x *find) bool {
	return f.byKey[findKey{x.Column, x.Span, false, strings.Join(x.lemmas, " ")}] == nil
}

// closest picks, of cells with the same lemmas, the one that is spelled as the question spells it.
func (f *finder) closest(x *find) *Entry {
	if len(x.entries) > 1 {
		typed := text.Fold(f.Text[f.Tokens[x.Span.First()].Start:])
		best := x.entries[0]
		for _, e := range x.entries[1:] {
			if cmp.Or(cmp.Compare(sharedPrefix(typed, text.Fold(e.Text)), sharedPrefix(typed, text.Fold(best.Text))),
				cmp.Compare(len(best.Text), len(e.Text))) > 0 {
				best = e
			}
		}
		return best
	}
	return x.entries[0]
}

// redundant reports whether a literal, or a longer name in the same column, accounts for the words.
func (f *finder) redundant(x *find) bool {
	if x.Share < 1 && x.Span.Len() == 1 && len(x.lemmas[0]) == 1 && x.lemmas[0][0] > '9' && !f.Quoted().Covers(x.Span) && x.Match == Exact && x.Share < .5 {
		return true
	}
	if i := x.Span.First(); x.Span.Len() == 1 && f.isArticle(i, x.Column) {
		return true
	}
	// "is" has the lemma of WAS, the code of a team.
	if x.Span.Len() == 1 && f.Stops.Covers(x.Span) && x.Share == 1 && x.Match == Exact && !strings.Contains(text.Fold(x.entries[0].Text), f.Tokens[x.Span.First()].Text) {
		return true
	}
	kind := f.Catalog.Columns()[x.Column].Kind
	for _, l := range f.Literals {
		if span := Range(l.From, l.To); span.Covers(x.Span) {
			if kind == table.Date || kind.Numeric() && kind != table.Mixed && l.Kind == text.NumberLiteral && !slices.ContainsFunc(x.entries, startsWithWord) {
				return true
			}
		}
	}
	return slices.ContainsFunc(f.finds, func(longer *find) bool {
		return longer.Column == x.Column && longer.Span != x.Span && longer.Span.Covers(x.Span) && longer.Match <= Misspelt && longer.Share == 1
	})
}

// isVerbOfHeader reports whether a word such as "shipped" is in a header, and only shares a stem with the value Ship.
func (f *finder) isVerbOfHeader(word Span, e *Entry) bool {
	return word.Len() == 1 && len(e.Lemmas) == 1 && strings.HasSuffix(f.Tokens[word.First()].Text, "ed") && !strings.HasSuffix(text.Fold(e.Text), "ed") &&
		f.anyMention(func(m Mention) bool { return m.Spelled.Covers(word) })
}

// isArticle tells the "a" of "and a discount" from a value of a column, as in "group a teams".
func (f *finder) isArticle(i, column int) bool {
	return f.Spelling(At(i)) == "a" && f.Stops.Has(i-1) && !f.Quoted().Has(i) &&
		f.anyMention(func(m Mention) bool { return m.Spelled.First() == i+1 && m.Share == 1 }) &&
		!slices.ContainsFunc(f.Mentions[column], func(m Mention) bool { return m.Span.Has(i + 1) })
}

func startsWithWord(e *Entry) bool { return e.Lemmas[0][0] > '9' }

// sharing lists all cells of the column that have the find's words in a row.
func (f *finder) sharing(x *find) (entries []*Entry) {
	for _, e := range f.Catalog.Holding(x.lemmas[len(x.lemmas)-1]) {
		if e.Column == x.Column && (!e.Closing || f.asksForRow()) && indexOfPhrase(e.Lemmas, x.lemmas) >= 0 {
			entries = append(entries, e)
		}
	}
	return entries
}

func indexOfPhrase(lemmas, phrase []string) int {
	for i := 0; i+len(phrase) <= len(lemmas); i++ {
		if slices.Equal(lemmas[i:i+len(phrase)], phrase) {
			return i
		}
	}
	return -1
}

func (x *find) single(e *Entry) Value {
	v := x.Value
	v.Text, v.Rows = e.Text, e.Rows
	return v
}

func (x *find) phrase(entries []*Entry) Value {
	v, sample := x.Value, entries[0]
	tokens, at := text.Tokens(sample.Text), indexOfPhrase(sample.Lemmas, x.lemmas)
	v.Text, v.Phrase, v.Share = sample.Text[tokens[at].Start:tokens[at+len(x.lemmas)-1].End], true, min(v.Share, .9)
	for _, e := range entries {
		v.Rows += e.Rows
	}
	return v
}

func (q *Question) strength(v Value) float32 {
	strength := v.Match.trust() * (v.Share + .5*float32((v.Span&^q.Stops).Len()))
	if v.Rows*10 > q.Catalog.Columns()[v.Column].Rows*8 {
		strength -= .5
	}
	if v.Match == Initials {
		strength -= .3 * float32(v.Span.Len())
	}
	return strength
}
