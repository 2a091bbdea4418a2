package logic

import (
	"slices"
	"strconv"
	"strings"
)

// listing is the SQL of a list: some values of each row or group.
type listing struct {
	rows     selection
	values   []term
	present  []string // the condition that a line is not wholly blank
	distinct bool
	oneLine  bool // the values measure all the rows
}

func (w *writer) listQuery(l listing) string {
	switch {
	case !l.oneLine:
		return w.store.linesQuery(l)
	case slices.ContainsFunc(l.values, func(m term) bool { return m.aggregates }):
		return w.from(l.rows, shownTerms(l.values)...)
	}
	return "SELECT " + strings.Join(shownTerms(l.values), ", ")
}

func shownTerms(terms []term) []string {
	values := make([]string, len(terms))
	for i, t := range terms {
		values[i] = t.shown()
	}
	return values
}

// named gives each value a numbered name, in place, and returns the names.
func (w *writer) named(prefix string, values []string) []string {
	names := make([]string, len(values))
	for i := range values {
		names[i] = w.alias(prefix + strconv.Itoa(i+1))
		values[i] += " AS " + names[i]
	}
	return names
}

// marked is 1 where all the conditions hold, and otherwise NULL.
func marked(conditions []string) string {
	return "CASE WHEN " + selection{where: conditions}.test() + " THEN 1 END"
}
