package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/text"
	"github.com/tabask/tabask/internal/vectors"
)

// Match is the way in which words of the question were found in the table.
type Match uint8

// The ways of matching, from the surest.
const (
	Exact Match = iota
	Joined
	Alias
	Misspelt
	Abbreviated
	Compound
	Initials
	Scattered
	Similar
	unmatched
)

// trust is the share of an exact word that a match of each kind counts for.
func (m Match) trust() float32 {
	return [...]float32{Exact: 1, Joined: 1, Alias: .8, Misspelt: .7, Abbreviated: .7, Compound: .55, Initials: .6, Scattered: .8, Similar: .5, unmatched: 0}[m]
}

const (
	maxMentions    = 4
	maxHeaderWords = 12
)

// Mention is a place where the question may name a column.
type Mention struct {
	Span Span
	// Spelled are the words that match by spelling. The others match by meaning, the least alike with cosine Likeness.
	Spelled  Span
	Likeness float32
	// Kinship is the closest that the thesaurus lists for those.
	Kinship Kinship
	// Match is the least sure way in which one of its words matched.
	Match Match
	// Share is how much of the header the words spell, from 0 to 1.
	Share float32
	// Anywhere is the share that the whole question spells, as with "first and last name" for FirstName.
	Anywhere float32
	// Outdone is set when another column fits some of these words better.
	Outdone bool
	// Rivals is set when another column fits them just as well.
	Rivals bool
}

func (m Mention) strength(stops Span) float32 {
	return .6*m.Share + .4*m.Anywhere + .3*float32((m.Spelled&^stops).Len())
}

// A hit ties words of the question to one word of a header.
type hit struct {
	span  Span
	word  int
	match Match
	// likeness is the cosine of a match by meaning.
	likeness float32
	kinship  Kinship
}

func (h hit) trust() float32 {
	if h.match == Similar {
		return .65 * h.likeness
	}
	return h.match.trust()
}

func (q *Question) findMentions() {
	for _, h := range q.hits(q.name, nil) {
		if h.match <= Misspelt {
			q.TableName |= h.span &^ q.Stops
		}
	}
	for i, token := range q.Tokens {
		switch token.Text {
		case "row", "rows", "records", "entries", "dataset", "database", "spreadsheet":
			q.TableName |= At(i)
		}
	}
	columns := q.Catalog.Columns()
	q.Mentions = make([][]Mention, len(columns))
	for i := range columns {
		q.Mentions[i] = q.mentionsOf(q.Meanings[i].spellings, q.Meanings[i].words)
	}
	var inHeaders Span
	for i, mentions := range q.Mentions {
		for m := range mentions {
			q.compare(i, &mentions[m])
			inHeaders |= mentions[m].Spelled
			if mentions[m].Kinship == Synonymous {
				inHeaders |= mentions[m].Span
			}
		}
	}
	for i, token := range q.Tokens {
		// "staff" in employees.csv
		if q.nameKin[token.Lemma] == Synonymous && !inHeaders.Has(i) && len(q.Catalog.Holding(token.Lemma)) == 0 {
			q.TableName |= At(i)
		}
	}
}

func (q *Question) anyMention(fits func(Mention) bool) bool {
	return slices.ContainsFunc(q.Mentions, func(mentions []Mention) bool { return slices.ContainsFunc(mentions, fits) })
}

func (q *Question) compare(column int, m *Mention) {
	for j, others := range q.Mentions {
		for _, other := range others {
			if j != column && other.Span&m.Span != 0 {
				lead := other.strength(q.Stops) - m.strength(q.Stops)
				m.Outdone = m.Outdone || lead > .01
				m.Rivals = m.Rivals || lead > -.01 && lead <= .01
			}
		}
	}
}

func (q *Question) mentionsOf(header []spelling, meanings []sense) []Mention {
	hits := q.hits(header, meanings)
	var matched Span
	var anywhere [maxHeaderWords]hit
	for _, h := range hits {
		matched |= h.span
		if anywhere[h.word].span == 0 || h.trust() > anywhere[h.word].trust() {
			anywhere[h.word] = h
		}
	}
	var mentions []Mention
	for run := range q.bridge(matched).Runs() {
		// "name of the name" is two mentions, so a run ends where a header word comes again, or at a comma.
		for rest := run; rest != 0; {
			var m Mention
			if m, rest = q.firstMention(header, hits, rest); m.Span != 0 {
				m.Anywhere = q.mention(header, anywhere[:]).Share
				mentions = append(mentions, m)
			}
		}
	}
	slices.SortStableFunc(mentions, func(a, b Mention) int { return cmp.Compare(b.strength(q.Stops), a.strength(q.Stops)) })
	return mentions[:min(len(mentions), maxMentions)]
}

// bridge adds the function words that stand between two matched words: "date of the order".
func (q *Question) bridge(matched Span) Span {
	for gap := range (q.Stops &^ matched).Runs() {
		if gap.Len() <= 2 && matched.Has(gap.First()-1) && matched.Has(gap.Last()+1) {
			if word := q.Tokens[gap.First()].Text; word != "and" && word != "or" {
				matched |= gap
			}
		}
	}
	return matched
}

func (q *Question) firstMention(header []spelling, hits []hit, run Span) (m Mention, rest Span) {
	var chosen [maxHeaderWords]hit
	var taken Span
	for _, h := range hits {
		if h.span&run == 0 {
			continue
		}
		if taken != 0 && h.span&taken == 0 && q.Before(h.span.First()) == "," {
			rest = run &^ Range(0, h.span.First())
			break
		}
		if earlier := chosen[h.word]; earlier.span != 0 && (earlier.trust() >= h.trust() || earlier.span.Len() > h.span.Len() || earlier.span&h.span == 0) {
			if h.span&taken != 0 || q.Stops.Covers(h.span) {
				continue
			}
			rest = run &^ Range(0, h.span.First())
			break
		}
		chosen[h.word] = h
		taken |= h.span
	}
	return q.mention(header, chosen[:]), rest
}

// mention makes a mention of the hits on each word of a header. It is empty if only function words were hit.
func (q *Question) mention(header []spelling, chosen []hit) Mention {
	m := Mention{Likeness: 1}
	var found, whole float32
	content := false
	for w, word := range header {
		weight, h := q.weight(word.Token, len(header)), chosen[w]
		if whole += weight; h.span == 0 {
			continue
		}
		found += weight * h.trust()
		content = content || len(header) == 1 || !text.IsStop(word.Text)
		m.Span |= h.span
		m.Match = max(m.Match, h.match)
		if h.match == Similar {
			m.Likeness, m.Kinship = min(m.Likeness, h.likeness), max(m.Kinship, h.kinship)
		} else {
			m.Spelled |= h.span
		}
	}
	if !content {
		return Mention{}
	}
	m.Share = found / whole
	return m
}

// weight is how much a header word matters. People leave out the "singer" of a singer's Singer_Name.
func (q *Question) weight(word text.Token, words int) float32 {
	switch {
	case words == 1:
		return 1
	case text.IsStop(word.Text) || len(word.Text) == 1 && word.Text[0] > '9':
		return .1
	case slices.ContainsFunc(q.Catalog.Name(), func(t text.Token) bool { return t.Lemma == word.Lemma }):
		return .3
	case word.Text == "id" || word.Text == "name" || word.Text == "code" || word.Text == "flag":
		return .5
	}
	return 1
}

// hits lists every match between the question and a header, in the question's order. A word is
// matched by meaning only when neither it nor the header's word is matched by spelling.
func (q *Question) hits(header []spelling, meanings []sense) (hits []hit) {
	var spelledWords Span
	var spelled [maxHeaderWords]bool
	for i := range q.Tokens {
		for w := range header {
			if h := q.hit(i, header[w]); h.match != unmatched {
				if h.match == Misspelt && meanings != nil && !q.mayMean(i, meanings[w].vector) {
					continue
				}
				h.word = w
				hits = append(hits, h)
			}
		}
		if w, n := joinedWords(q.Tokens[i], header); n > 0 {
			for k := range n {
				hits = append(hits, hit{span: At(i), word: w + k, match: Joined})
			}
		}
	}
	if meanings == nil {
		return hits
	}
	for _, h := range hits {
		spelledWords |= h.span
		spelled[h.word] = spelled[h.word] || h.match <= Misspelt
	}
	for i, word := range q.Vectors {
		if q.Stops.Has(i) || spelledWords.Has(i) {
			continue
		}
		best := hit{span: At(i), match: Similar, likeness: headerLikeness}
		for w := range header {
			likeness := vectors.Cosine(word, meanings[w].vector)
			kinship := meanings[w].kin[q.Tokens[i].Lemma]
			if likeness = kinship.likeness(likeness); kinship == Unlisted && word != nil && kindred(q.concepts[i], meanings[w].concepts) {
				likeness = min(max(likeness, headerLikeness)+kindredLikeness, 1)
			}
			if !spelled[w] && likeness > best.likeness && (kinship != Unlisted || !q.TableName.Has(i)) {
				best.word, best.likeness, best.kinship = w, likeness, kinship
			}
		}
		if best.likeness > headerLikeness {
			hits = append(hits, best)
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return a.span.First() - b.span.First() })
	return hits
}

// joinedWords finds the header words that one word of the question runs together or gives the initials of.
func joinedWords(token text.Token, header []spelling) (from, count int) {
	for w := 0; w+1 < len(header); w++ {
		rest, ok := strings.CutPrefix(token.Text, header[w].Text)
		for next := w + 1; ok && rest != "" && next < len(header); next++ {
			if text.Lemma(rest) == header[next].Lemma {
				return w, next - w + 1
			}
			rest, ok = strings.CutPrefix(rest, header[next].Text)
		}
	}
	if len(header) < 3 || len(token.Text) != len(header) {
		return 0, 0
	}
	for w := range header {
		if header[w].Text[0] != token.Text[w] {
			return 0, 0
		}
	}
	return 0, len(header)
}

func (q *Question) hit(i int, word spelling) hit {
	token := q.spellings[i]
	if token.Lemma == word.Lemma {
		return hit{span: At(i)}
	}
	if word.Text[0] <= '9' && slices.ContainsFunc(q.Literals, func(l text.Literal) bool { return l.Spelled && l.From == i && l.Number == word.Number }) {
		return hit{span: At(i), match: Alias}
	}
	if q.Stops.Has(i) {
		return hit{match: unmatched}
	}
	if token.Text[0] == word.Text[0] && i+1 < len(q.Tokens) {
		next := q.Tokens[i+1]
		if rest, ok := strings.CutPrefix(word.Text, token.Text); ok && rest != "" && text.Lemma(rest) == next.Lemma {
			return hit{span: Range(i, i+2), match: Joined}
		}
		if len(word.Text) > 3 && (word.Text[1:] == next.Text || word.Text[1:] == next.Lemma) {
			return hit{span: Range(i, i+2), match: Abbreviated}
		}
	}
	match := unmatched
	switch {
	case word.standsFor(token) || word.keyOf == token.Lemma:
		match = Alias
	case text.IsStop(word.Text) || otherSalt(token.Text, word.Text):
	case token.Text[0] == word.Text[0] && (resembles(token.Lemma, word.Lemma) || len(word.Text) > 4 && oneEditApart(token.Text, word.Text)):
		match = Misspelt
	case abbreviates(word.Text, token.Text) || abbreviates(token.Text, word.Text):
		match = Abbreviated
	case compounds(token.Lemma, word.Lemma) || compounds(token.Text, word.Text) || compounds(word.Lemma, token.Lemma):
		match = Compound
	}
	if span := q.initials(i, word.Text); span != 0 {
		if match != Alias {
			match = Initials
		}
		return hit{span: span, match: match}
	}
	return hit{span: At(i), match: match}
}

// initials finds the words from i on that a short word gives the first letters of.
func (q *Question) initials(i int, short string) Span {
	if len(short) < 2 || len(short) > 4 || short[0] < 'a' || text.IsStop(short) {
		return 0
	}
	end := i
	for n := 0; n < len(short); end++ {
		switch {
		case end == len(q.Tokens):
			return 0
		case q.Tokens[end].Text[0] == short[n] && (!q.Stops.Has(end) || n > 0 && n+1 < len(short) || q.Tokens[end].Text == "for"):
			n++
		case n == 0 || q.Tokens[end].Text != "of" && q.Tokens[end].Text != "and":
			return 0
		}
	}
	return Range(i, end)
}
