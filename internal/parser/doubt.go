package parser

import "github.com/tabask/tabask/internal/link"

// Doubts is a set of the leaps that a program took to fit the question.
type Doubts uint32

// The doubts. A stored gate knows them by their order, so new ones go last.
const (
	UnnamedShown    Doubts = 1 << iota // a column in the answer that no word names
	UnnamedMeasure                     // likewise one that is measured, counted or ranked by
	UnnamedBound                       // likewise one that is held against a number or date
	UnnamedState                       // likewise one that is tested with no value at all
	PartlyNamed                        // a column of whose header half or less is spelled
	LooselySpelled                     // a column found by a typo, an abbreviation or initials
	NamedByMeaning                     // a column found by word vectors
	FaintlyMeant                       // and with a low cosine
	OutdoneColumn                      // a column whose words fit another better
	RivalColumn                        // or just as well
	PartOfValue                        // a value of which only some words are given
	MisspeltValue                      // a value found by a typo or an ending
	CodedValue                         // a value found by an alias, an abbreviation or initials
	GuessedValue                       // a value found by word vectors, or with no word at all
	OutdoneValue                       // a value whose words fit another better
	UncuedStep                         // an operator that no word calls for
	ContraryStep                       // an operator whose word usually calls for another
	OutOfRange                         // a number or date that the column never reaches
	UntidyColumn                       // numbers that were taken out of text
	PatchyColumn                       // a column with blanks
	UnlistedMeaning                    // a column found by meaning that the thesaurus does not vouch for
	SuggestedColumn                    // or only hints at

	// DoubtKinds is how many there are.
	DoubtKinds = iota
)

func (d Doubts) when(b bool) Doubts {
	if b {
		return d
	}
	return 0
}

func mentionDoubts(m link.Mention) Doubts {
	similar := m.Match == link.Similar
	return PartlyNamed.when(m.Anywhere <= .5) | LooselySpelled.when(m.Match > link.Alias && !similar) |
		NamedByMeaning.when(similar) | FaintlyMeant.when(similar && m.Likeness < .5) | OutdoneColumn.when(m.Outdone) | RivalColumn.when(m.Rivals) |
		UnlistedMeaning.when(similar && m.Kinship == link.Unlisted) | SuggestedColumn.when(m.Kinship == link.Suggestive)
}

func unnamedDoubts(r role) Doubts {
	switch {
	case r.family == "shown":
		return UnnamedShown
	case r.family == "state":
		return UnnamedState
	case r.name == "is":
		return 0 // the value names its column
	case r.family == "bounded" || r.family == "filter":
		return UnnamedBound
	}
	return UnnamedMeasure
}

func columnDoubts(c *column, r role) Doubts {
	computes := r.family != "shown" && r.name != "is"
	return UntidyColumn.when(computes && c.numeric() && c.Profile.Words > 1.05) | PatchyColumn.when(computes && c.Blanks > 0)
}

func valueDoubts(v link.Value) Doubts {
	coded := v.Match == link.Alias || v.Match == link.Abbreviated || v.Match == link.Initials
	return PartOfValue.when(v.Share < 1) | MisspeltValue.when(v.Match == link.Misspelt) | CodedValue.when(coded) |
		GuessedValue.when(v.Match == link.Similar) | OutdoneValue.when(v.Outdone)
}

// Signals are the words of a question that call for something in its program.
type Signals struct {
	// Operators are the words that usually call for an operator, and Negations those among them that deny.
	Operators, Negations link.Span
	// Headers spell a whole header, PartHeaders some of one, and Names surely name a value.
	Headers, PartHeaders, Names link.Span
	// Head is the noun that the question asks for.
	Head link.Span
}

// SignalsOf finds a question's signals.
func SignalsOf(q *link.Question) Signals {
	w := readWords(q)
	signals := Signals{Headers: w.headers, PartHeaders: w.partHeaders, Names: w.values, Head: link.At(w.headAt)}
	for _, c := range w.cues {
		if c.hint&^hintWeak != 0 {
			signals.Operators |= c.span
		}
		switch q.Tokens[c.span.First()].Text {
		case "other", "else", "but", "fail", "failed", "besides":
			if c.span.Len() == 1 {
				continue // these often deny nothing
			}
		}
		if c.hint&hintNot != 0 && !w.headers.Covers(c.span) {
			signals.Negations |= c.span
		}
	}
	return signals
}
