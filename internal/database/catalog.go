package database

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
)

// sampleTable reads the sample as a file would be read, but with the kinds that the engine computes with.
func (s *survey) sampleTable(name string) (*table.Table, error) {
	header := make([]string, len(s.Columns))
	for i, c := range s.Columns {
		header[i] = c.Stored
	}
	guessed, err := table.New(name, header, s.Sample)
	if err != nil {
		return nil, err
	}
	builder, err := table.NewBuilder(name, header)
	if err != nil {
		return nil, err
	}
	builder.Settings = table.Settings{KeepTotals: true, Decimal: '.', Kinds: map[string]table.Kind{}}
	for i, c := range guessed.Columns {
		builder.Settings.Kinds[strings.ToLower(c.Name)] = s.Columns[i].kind(c.Kind)
	}
	for _, row := range s.Sample {
		if err := builder.Add(row); err != nil {
			return nil, err
		}
	}
	return builder.Table(), nil
}

func (c *surveyed) kind(guessed table.Kind) table.Kind {
	switch {
	case holdsDates(c.SchemaColumn):
		return table.Date
	case holdsWords(c.SchemaColumn):
		return table.Text
	case guessed == table.Year && c.Type == logic.StoredInteger && c.bound(c.Pulse.Min) >= 1000 && c.bound(c.Pulse.Max) <= 2200:
		return table.Year
	}
	return table.Number
}

// bound reads the column's least or greatest value as a number, or as its year.
func (c *surveyed) bound(value string) float64 {
	if holdsDates(c.SchemaColumn) {
		value, _, _ = strings.Cut(value, "-")
	}
	n, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return math.NaN()
	}
	return n
}

// listing takes from the sample only the traits that were not counted.
func (s *survey) listing(sample *table.Table) *link.Listing {
	listed := make([]link.Listed, len(s.Columns))
	for i, c := range s.Columns {
		column := sample.Columns[i]
		p := column.Profile()
		p.Rows, p.Distinct, p.Blanks = s.Rows, c.Distinct, s.Rows-c.Pulse.Filled
		p.Min, p.Max, p.Order, p.HasParts = c.bound(c.Pulse.Min), c.bound(c.Pulse.Max), table.Unordered, false
		p.Whole = p.Whole || c.Type == logic.StoredInteger
		if holdsWords(c.SchemaColumn) {
			if p.Kind, p.HasSecond, p.Whole = table.Text, false, false; c.Pulse.Filled > 0 && c.Distinct*2 <= c.Pulse.Filled {
				p.Kind = table.Category
			}
		}
		listed[i] = link.Listed{Name: column.Name, Profile: p, Values: entries(i, c.Values), Sampled: !c.Listed}
		if !c.Listed {
			for code := range uint32(column.Size()) {
				if !column.Blank(code) {
					listed[i].Values = append(listed[i].Values, link.Entry{Text: column.Text(code), Rows: column.Count(code)})
				}
			}
		}
	}
	return link.NewListing(sample.Name, listed)
}

func entries(column int, values []counted) []link.Entry {
	entries := slices.Grow([]link.Entry(nil), len(values))
	for _, v := range values {
		entries = append(entries, link.Entry{Column: column, Text: v.Text, Rows: v.Rows})
	}
	return entries
}
