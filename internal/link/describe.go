package link

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

const (
	maxMarkers = 4
	// Past this many distinct values a column is free text, and has no markers.
	maxMarkedValues = 500
)

func describe(name string, profile table.Profile, entries []Entry) Column {
	c := Column{Profile: profile, Name: name, Words: text.Tokens(text.SplitName(name))}
	c.Identifier = identifies(&c)
	c.Yes, c.No = flagSpellings(entries)
	if !c.Flag() && len(entries) <= maxMarkedValues && c.Kind != table.Date {
		c.Markers = markers(entries, c.Rows)
	}
	return c
}

func identifies(c *Column) bool {
	if len(c.Words) == 0 || c.Kind == table.Number && (!c.Whole || c.Money) {
		return false
	}
	last := c.Words[len(c.Words)-1].Text
	switch last {
	case "id", "code", "key", "zip", "zipcode", "postcode", "phone", "sku", "ref", "isbn", "ssn", "uuid":
		return true
	case "no", "number", "num", "nr", "#":
		return len(c.Words) > 1 || c.Unique()
	}
	return c.Words[0].Text == "id"
}

func flagSpellings(entries []Entry) (yes, no string) {
	if len(entries) > 2 {
		return "", ""
	}
	for _, e := range entries {
		switch text.Fold(e.Text) {
		case "yes", "y", "true", "t", "1", "1.0":
			yes = e.Text
		case "no", "n", "false", "f", "0", "0.0":
			no = e.Text
		}
	}
	if yes == "" || no == "" {
		return "", ""
	}
	return yes, no
}

func markers(entries []Entry, rows int) []Marker {
	var found []Marker
	for _, e := range entries {
		if len(e.Lemmas) == 0 || e.Lemmas[0] < "a" {
			continue
		}
		if i := slices.IndexFunc(found, func(m Marker) bool { return m.Lemma == e.Lemmas[0] }); i >= 0 {
			found[i].Rows += e.Rows
			found[i].Value = ""
		} else {
			found = append(found, Marker{Word: e.Text, Lemma: e.Lemmas[0], Rows: e.Rows, Value: e.Text})
		}
	}
	few := len(found) <= maxMarkers
	found = slices.DeleteFunc(found, func(m Marker) bool {
		return m.Rows >= rows || !few && m.Rows*6 <= rows || m.Rows < 2 && len(m.Lemma) > 1
	})
	slices.SortStableFunc(found, func(a, b Marker) int { return cmp.Compare(b.Rows, a.Rows) })
	found = found[:min(len(found), maxMarkers)]
	for i := range found {
		first := text.Tokens(found[i].Word)[0]
		found[i].Word = strings.Clone(found[i].Word[first.Start:first.End])
	}
	return found
}
