package database

import (
	"context"
	"time"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
)

// Visit is one question's use of a table. It runs the question's programs, and finds out what
// the survey may not tell about its words. It serves one goroutine.
type Visit struct {
	*logic.Remote
	ctx   context.Context
	table *Table
	// fresh means that the survey has been held against the table during this visit.
	fresh bool
	// sought are the words that have been looked up in each unlisted column, and found are the values that have them.
	sought map[int]link.Span
	found  []link.Entry
	// crowded are the columns in which more values have the words than were fetched.
	crowded map[int]bool
}

// Visit makes sure that the table still has its columns. All queries of the visit end with ctx.
func (t *Table) Visit(ctx context.Context) (*Visit, error) {
	v := &Visit{
		Remote: logic.NewRemote(ctx, t.schema, t.dialect, t.DB), ctx: ctx, table: t,
		sought: map[int]link.Span{}, crowded: map[int]bool{},
	}
	k, version := t.known.Load(), t.currentVersion()
	v.AssumeRows(k.Rows)
	if v.fresh = k.isOf(version); v.fresh {
		return v, nil
	}
	if err := t.checkColumns(ctx, k); err != nil {
		return nil, err
	}
	if v.fresh = t.version != nil || k.Rows <= fewRows; v.fresh {
		if _, err := t.refresh(ctx, k, version); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// Link links a question with the values that have been looked up too. The linker is for one of the table's catalogs.
func (v *Visit) Link(linker *link.Linker, question string, now time.Time) (*link.Question, error) {
	if listing, ok := linker.Catalog.(*link.Listing); ok && len(v.found) > 0 {
		linker = new(*linker)
		linker.Catalog = listing.With(v.found)
	}
	q, err := linker.Link(question, now)
	if err != nil {
		return nil, err
	}
	for i, value := range q.Values {
		// Of the values that were fetched only one has the words, but others may.
		if v.crowded[value.Column] && !value.Phrase && value.Share < 1 && value.Match == link.Exact {
			q.Values[i].Text, q.Values[i].Phrase = q.Spelling(value.Span), true
		}
	}
	return q, nil
}

// Review asks the server about what linking may have missed, and reports whether the question
// should be linked again. It spares no query if the question is about to be declined, or to be
// answered with a word ignored: that is what thorough means.
func (v *Visit) Review(q *link.Question, thorough bool) (again bool, err error) {
	k, found := v.table.known.Load(), len(v.found)
	strange := strangeWords(q)
	for i, c := range k.Columns {
		if c.Listed || !holdsWords(c.SchemaColumn) {
			continue
		}
		if words := wordsFor(q, i, strange, thorough); !v.sought[i].Covers(words) {
			if err := v.lookUp(q, i, words|v.sought[i]); err != nil {
				return false, err
			}
		}
	}
	if len(v.found) != found {
		return true, nil
	}
	if !v.fresh && (thorough || strange != 0 || leansOnCounts(q)) {
		v.fresh = true
		now, err := v.table.refresh(v.ctx, k, v.table.currentVersion())
		return now != k, err
	}
	return false, nil
}
