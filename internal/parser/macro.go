package parser

import (
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/macro"
	"github.com/tabask/tabask/internal/score"
)

// Wording is the question as a macro grammar compares it with others.
func Wording(q *link.Question) []macro.Word { return readWords(q).wording(q) }

func (w *words) wording(q *link.Question) (words []macro.Word) {
	for i, token := range q.Tokens {
		if !isArticle(token.Text) {
			words = append(words, macro.Word{Lemma: w.masked[i], Noun: !q.Stops.Has(i) && w.hintAt[i] == 0})
		}
	}
	return words
}

// restrict narrows the last rule of the search to the macros that the question triggers.
func (s *search) restrict(rows, heads []part, whole rule) ([]part, []part, rule) {
	macros := s.setup.Macros.Trigger(s.wording(s.Question))
	rowShapes, headShapes := map[score.Key]bool{}, map[score.Key]bool{}
	for m := range macros {
		rowShapes[m.Rows], headShapes[m.Head] = true, true
	}
	fits := whole.fits
	whole.fits = func(rows, head *part) bool {
		return fits(rows, head) && macros[macro.Macro{Rows: rows.shape, Head: head.shape}]
	}
	return s.where(rows, func(p *part) bool { return rowShapes[p.shape] }), s.where(heads, func(p *part) bool { return headShapes[p.shape] }), whole
}
