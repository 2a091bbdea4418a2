package database

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// A column is listed if it has at most this many values, which the sample suggests take at most this many bytes.
	maxListed, maxListedBytes = 10_000, 1 << 19
	listedAtOnce              = 12
)

func (r surveyor) listSmall(ctx context.Context, s *survey) error {
	var small []*surveyed
	for i := range s.Columns {
		bytes, cells, cut := 0, 0, false
		for _, row := range s.Sample {
			bytes, cells = bytes+len(row[i]), cells+min(len(row[i]), 1)
			cut = cut || utf8.RuneCountInString(row[i]) >= sampleChars
		}
		if c := &s.Columns[i]; c.Distinct <= maxListed && c.Distinct*bytes <= maxListedBytes*cells && (!cut || c.Distinct <= sampleRows) {
			small = append(small, c)
		}
	}
	return r.list(ctx, small)
}

// list reads the values of some columns. One that turns out to have too many is left unlisted.
func (r surveyor) list(ctx context.Context, columns []*surveyed) error {
	atOnce := 1
	if r.groupingSets {
		atOnce = listedAtOnce
	}
	for some := range slices.Chunk(columns, atOnce) {
		if err := r.listTogether(ctx, some); err != nil {
			return err
		}
	}
	return nil
}

func (r surveyor) listTogether(ctx context.Context, columns []*surveyed) error {
	var values, shown, sets []string
	for i, c := range columns {
		name := fmt.Sprint("c", i)
		values = append(values, r.value(c.SchemaColumn)+" AS "+name)
		shown, sets = append(shown, fetched(c.SchemaColumn, name)), append(sets, "("+name+")")
		c.Listed, c.Values = false, nil
	}
	groups, limit := "c0", len(columns)*(maxListed+1)+1
	if len(columns) > 1 {
		groups = "GROUPING SETS (" + strings.Join(sets, ", ") + ")"
	}
	lines, err := r.texts(ctx, fmt.Sprintf("SELECT %s, count(*) FROM (SELECT %s FROM %s) AS cells GROUP BY %s LIMIT %d",
		strings.Join(shown, ", "), strings.Join(values, ", "), r.table, groups, limit))
	if err != nil {
		return err
	}
	for i, c := range columns {
		var found []counted
		for _, line := range lines {
			if line[i] != "" {
				found = append(found, counted{line[i], whole(line[len(columns)])})
			}
		}
		if len(lines) < limit && len(found) <= maxListed {
			c.Listed, c.Values = true, mergeCases(found)
			c.Distinct = len(c.Values)
		} else {
			c.Distinct = max(c.Distinct, len(found))
		}
	}
	return nil
}

// mergeCases makes one value of the spellings that differ only in case, under the commonest. The values come commonest first.
func mergeCases(values []counted) (merged []counted) {
	slices.SortFunc(values, func(a, b counted) int { return cmp.Or(b.Rows-a.Rows, cmp.Compare(a.Text, b.Text)) })
	places := map[string]int{}
	for _, v := range values {
		key := strings.ToLower(v.Text)
		if place, ok := places[key]; ok {
			merged[place].Rows += v.Rows
		} else {
			places[key], merged = len(merged), append(merged, v)
		}
	}
	return merged
}
