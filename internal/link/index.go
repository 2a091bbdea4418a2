package link

import (
	"slices"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// Numbers and dates are found through literals. Up to this many distinct values, their
// columns are indexed by word as well, for the odd cell such as "DNF" or "1990-91".
const maxIndexedNumbers = 500

// Index is the Catalog of a table in memory.
type Index struct {
	table    *table.Table
	name     []text.Token
	columns  []Column
	postings map[string][]*Entry
	// byInitial lists the lemmas by their first byte, which a typo seldom changes.
	byInitial [256][]string
}

// NewIndex indexes the distinct values of a table.
func NewIndex(t *table.Table) *Index {
	x := &Index{table: t, name: text.Tokens(text.SplitName(t.Name)), postings: map[string][]*Entry{}}
	for i, source := range t.Columns {
		var entries []Entry
		if spelled(source) {
			entries = distinctEntries(i, source)
		}
		x.columns = append(x.columns, describe(source.Name, source.Profile(), entries))
		for e := range entries {
			x.add(&entries[e])
		}
	}
	return x
}

func spelled(c *table.Column) bool {
	return c.Size() <= maxIndexedNumbers || c.Kind == table.Text || c.Kind == table.Category || c.Kind == table.Mixed
}

func distinctEntries(column int, c *table.Column) []Entry {
	entries := make([]Entry, 0, c.Size())
	place := make([]int32, c.Size())
	for code := range uint32(c.Size()) {
		switch same := c.Same(code); {
		case c.Blank(code) || c.Blank(same):
		case same != code:
			entries[place[same]].Rows += c.Count(code)
		default:
			place[code] = int32(len(entries))
			entries = append(entries, Entry{column, c.Text(code), text.Lemmas(c.Text(code)), c.Count(code)})
		}
	}
	return entries
}

func (x *Index) add(e *Entry) {
	for _, lemma := range e.Lemmas {
		list, known := x.postings[lemma]
		if !known && lemma != "" {
			x.byInitial[lemma[0]] = append(x.byInitial[lemma[0]], lemma)
		}
		if !known || list[len(list)-1] != e {
			x.postings[lemma] = append(list, e)
		}
	}
}

// Name implements Catalog.
func (x *Index) Name() []text.Token { return x.name }

// Columns implements Catalog.
func (x *Index) Columns() []Column { return x.columns }

// Holding implements Catalog.
func (x *Index) Holding(lemma string) []*Entry { return x.postings[lemma] }

// Resembling implements Catalog.
func (x *Index) Resembling(lemma string) (near []string) {
	for _, other := range x.byInitial[lemma[0]] {
		if other != lemma && resembles(lemma, other) {
			near = append(near, other)
		}
	}
	slices.Sort(near)
	return near
}

// CountNumber implements Catalog.
func (x *Index) CountNumber(column int, number float64) int {
	c := x.table.Columns[column]
	return countRows(c, func(code uint32) bool { return c.Number(code) == number })
}

// CountDate implements Catalog.
func (x *Index) CountDate(column int, date text.Date) int {
	c := x.table.Columns[column]
	return countRows(c, func(code uint32) bool {
		d := c.Date(code)
		return (date.Year == 0 || d.Year == date.Year || d.Year == 0 && date.Month != 0) &&
			(date.Month == 0 || d.Month == date.Month) && (date.Day == 0 || d.Day == date.Day)
	})
}

func countRows(c *table.Column, matches func(code uint32) bool) (rows int) {
	for code := range uint32(c.Size()) {
		if matches(code) {
			rows += c.Count(code)
		}
	}
	return rows
}
