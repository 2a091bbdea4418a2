package link

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// Listed is a column of a table whose rows are elsewhere.
type Listed struct {
	Name    string
	Profile table.Profile
	// Values need only Text and Rows. Dates are in ISO form.
	Values []Entry
	// Sampled means that the column has other values too. These then describe it, but no question is linked to them.
	Sampled bool
}

// Listing is the Catalog of a table that is known by lists of its values.
type Listing struct {
	name    []text.Token
	listed  []Listed
	columns []Column
	holding map[string][]*Entry
}

// NewListing indexes the values of some columns, and keeps them.
func NewListing(name string, listed []Listed) *Listing {
	l := &Listing{name: text.Tokens(text.SplitName(name)), listed: listed, holding: map[string][]*Entry{}}
	var lemmatizer text.Lemmatizer
	for i, c := range listed {
		entries := c.Values
		if kind := c.Profile.Kind; kind != table.Text && kind != table.Category && c.Profile.Distinct > maxIndexedNumbers {
			entries = nil
		}
		for j := range entries {
			entries[j].Column, entries[j].Lemmas = i, lemmatizer.Lemmas(entries[j].Text)
			if !c.Sampled {
				l.add(&entries[j])
			}
		}
		column := describe(c.Name, c.Profile, entries)
		if c.Sampled {
			column.Yes, column.No, column.Markers = "", "", nil
		}
		l.columns = append(l.columns, column)
	}
	return l
}

// With is a listing that also has some values of sampled columns. They need no Lemmas.
func (l *Listing) With(values []Entry) *Listing {
	with := *l
	with.holding = maps.Clone(l.holding)
	for lemma, entries := range with.holding {
		with.holding[lemma] = slices.Clip(entries)
	}
	for _, e := range values {
		e.Lemmas = text.Lemmas(e.Text)
		with.add(&e)
	}
	return &with
}

func (l *Listing) add(e *Entry) {
	for _, lemma := range e.Lemmas {
		if entries := l.holding[lemma]; len(entries) == 0 || entries[len(entries)-1] != e {
			l.holding[lemma] = append(entries, e)
		}
	}
}

// Name implements Catalog.
func (l *Listing) Name() []text.Token { return l.name }

// Columns implements Catalog.
func (l *Listing) Columns() []Column { return l.columns }

// Holding implements Catalog.
func (l *Listing) Holding(lemma string) []*Entry { return l.holding[lemma] }

// HoldingShort implements Catalog.
func (l *Listing) HoldingShort(lemma string) []*Entry {
	return slices.DeleteFunc(slices.Clone(l.holding[lemma]), func(e *Entry) bool { return len(e.Lemmas) > 2 })
}

// Resembling implements Catalog.
func (l *Listing) Resembling(lemma string) (near []string) {
	for other := range l.holding {
		if other >= "a" && other[0] == lemma[0] && other != lemma && resembles(lemma, other) {
			near = append(near, other)
		}
	}
	slices.Sort(near)
	return near
}

// CountNumber implements Catalog. For a sampled column it is an estimate.
func (l *Listing) CountNumber(column int, number float64) int {
	c := &l.listed[column]
	if !c.Sampled {
		return c.count(func(value string) bool {
			n, err := strconv.ParseFloat(value, 64)
			return err == nil && n == number
		})
	}
	if p := c.Profile; number >= p.Min && number <= p.Max && (!p.Whole || number == math.Floor(number)) {
		return max(1, p.Rows/max(1, p.Distinct))
	}
	return 0
}

// CountDate implements Catalog. For a sampled column it is an estimate.
func (l *Listing) CountDate(column int, date text.Date) int {
	c := &l.listed[column]
	if !c.Sampled {
		return c.count(func(value string) bool {
			day, err := time.Parse(time.DateOnly, value[:min(len(value), len(time.DateOnly))])
			differs := func(asked, held int) bool { return asked != 0 && asked != held }
			return err == nil && !differs(int(date.Year), day.Year()) && !differs(int(date.Month), int(day.Month())) && !differs(int(date.Day), day.Day())
		})
	}
	rows, year := float64(c.Profile.Rows), float64(date.Year)
	if year != 0 {
		if !(year >= c.Profile.Min && year <= c.Profile.Max) {
			return 0
		}
		rows /= c.Profile.Max - c.Profile.Min + 1
	}
	if date.Month != 0 {
		rows /= 12
	}
	if date.Day != 0 {
		rows /= 30
	}
	return max(1, int(rows))
}

func (c *Listed) count(matches func(value string) bool) (rows int) {
	for _, e := range c.Values {
		if matches(e.Text) {
			rows += e.Rows
		}
	}
	return rows
}
