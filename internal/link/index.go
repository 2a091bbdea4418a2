package link

import (
	"slices"
	"sync"

	"github.com/tabask/tabask/internal/parallel"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// Numbers and dates are found through literals. Up to this many distinct values, their
// columns are indexed by word as well, for the odd cell such as "DNF" or "1990-91".
const maxIndexedNumbers = 500

// Index is the Catalog of a table in memory. It makes an Entry only for a value that a question touches.
type Index struct {
	table   *table.Table
	name    []text.Token
	columns []Column
	values  []*columnValues

	lock    sync.Mutex
	holding map[lookup][]*Entry
}

type lookup struct {
	lemma     string
	onlyShort bool
}

// NewIndex indexes the distinct values of a table, on all cores.
func NewIndex(t *table.Table) *Index {
	x := &Index{
		table: t, name: text.Tokens(text.SplitName(t.Name)), holding: map[lookup][]*Entry{},
		columns: make([]Column, len(t.Columns)), values: make([]*columnValues, len(t.Columns)),
	}
	// A file answers alike with and without its total rows. A table that was made for reading is asked about its own.
	var totals []int32
	if t.Origin.Format != "" {
		totals = t.Totals()
	}
	parallel.For(len(t.Columns), func(i int) {
		source := t.Columns[i]
		x.values[i] = &columnValues{}
		if spelled(source) {
			x.values[i] = indexValues(i, source, totals)
		}
		entries := x.values[i].leading
		if totals != nil {
			entries = slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return e.Closing })
		}
		x.columns[i] = describe(source.Name, source.Profile(), entries)
	})
	return x
}

func spelled(c *table.Column) bool {
	return c.Size() <= maxIndexedNumbers || c.Kind == table.Text || c.Kind == table.Category || c.Kind == table.Mixed
}

// Name implements Catalog.
func (x *Index) Name() []text.Token { return x.name }

// Columns implements Catalog.
func (x *Index) Columns() []Column { return x.columns }

// Holding implements Catalog.
func (x *Index) Holding(lemma string) []*Entry { return x.find(lookup{lemma, false}) }

// HoldingShort implements Catalog.
func (x *Index) HoldingShort(lemma string) []*Entry { return x.find(lookup{lemma, true}) }

func (x *Index) find(l lookup) []*Entry {
	x.lock.Lock()
	defer x.lock.Unlock()
	entries, known := x.holding[l]
	if !known {
		for _, values := range x.values {
			entries = values.appendHolding(entries, l)
		}
		if entries != nil {
			x.holding[l] = entries
		}
	}
	return entries
}

// Resembling implements Catalog.
func (x *Index) Resembling(lemma string) (near []string) {
	for _, values := range x.values {
		for _, s := range values.shards {
			for _, other := range s.byInitial[lemma[0]] {
				if other != lemma && resembles(lemma, other) {
					near = append(near, other)
				}
			}
		}
	}
	slices.Sort(near)
	return slices.Compact(near)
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
