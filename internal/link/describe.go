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
	maxSamples = 30
	// Past this many distinct values a column is free text, and has no markers.
	maxMarkedValues = 500
)

func describe(name string, profile table.Profile, entries []Entry) Column {
	c := Column{Profile: profile, Name: name, Words: text.Tokens(text.SplitName(name))}
	c.Identifier = identifies(&c) || !c.Kind.Numeric() && c.Kind != table.Date && len(entries) > maxMarkers && allCodes(entries)
	c.Calendar = calendarPart(&c)
	c.Yes, c.No = flagSpellings(entries)
	if !c.Flag() && len(entries) <= maxMarkedValues && c.Kind != table.Date {
		c.Markers = markers(entries, c.Rows)
	}
	c.Samples = slices.Clone(entries[:min(len(entries), maxMarkedValues)])
	slices.SortStableFunc(c.Samples, func(a, b Entry) int { return cmp.Compare(b.Rows, a.Rows) })
	c.Samples = c.Samples[:min(len(c.Samples), maxSamples)]
	return c
}

func identifies(c *Column) bool {
	if len(c.Words) == 0 || c.Kind == table.Number && (!c.Whole || c.Money) {
		return false
	}
	// Long whole numbers of one length that seldom repeat are serial numbers, whatever they are called.
	if c.Kind == table.Number && c.Min >= 1e5 && c.Max < 1.5*c.Min && c.Rows >= 20 && c.Distinct*10 >= c.Rows*9 {
		return true
	}
	last := c.Words[len(c.Words)-1].Text
	switch last {
	case "id", "code", "key", "zip", "zipcode", "postcode", "phone", "sku", "ref", "reference", "isbn", "ssn", "uuid":
		return true
	case "no", "number", "num", "nr", "#":
		return len(c.Words) > 1 || c.Unique()
	}
	return c.Words[0].Text == "id"
}

// allCodes reports whether the first values all look like "WO-845".
func allCodes(entries []Entry) bool {
	return !slices.ContainsFunc(entries[:min(len(entries), maxSamples)], func(e Entry) bool {
		return len(e.Text) < 4 || strings.Contains(e.Text, " ") || e.Text != strings.ToUpper(e.Text) || !strings.ContainsAny(e.Text, "0123456789")
	})
}

func calendarPart(c *Column) string {
	if c.Kind != table.Number || !c.Whole || c.Min < 0 || len(c.Words) == 0 || len(c.Words) > 2 {
		return ""
	}
	for _, word := range c.Words {
		highest := map[string]float64{"month": 12, "quarter": 4, "weekday": 7, "hour": 24}[word.Text]
		if c.Max <= highest {
			return word.Text
		}
	}
	return ""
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
