package logic

import (
	"slices"
	"strconv"
	"strings"
)

// slots are the parts of a database's SQL that are filled in last. In a draft, a slot is
// its number between two NULs, which no name has.
type slots struct {
	all     []slot
	numbers map[slot]int
}

// slot is a value, a figure of the whole table, or something that cannot be written.
type slot struct {
	kind slotKind

	text   string // the value, or the reason
	stored StoredType

	// A figure is a subquery by itself, or an aggregate in a scan of at least the rows where a test holds.
	subquery, aggregate, where string
}

type slotKind uint8

const (
	valueSlot slotKind = iota
	figureSlot
	impossibleSlot
)

const slotMark = "\x00"

func (s *slots) add(content slot) string {
	number, ok := s.numbers[content]
	if !ok {
		number, s.all = len(s.all), append(s.all, content)
		s.numbers[content] = number
	}
	return slotMark + strconv.Itoa(number) + slotMark
}

// fill replaces the slots of one kind in a draft.
func (s *slots) fill(draft string, kind slotKind, with func(slot) string) string {
	pieces := strings.Split(draft, slotMark)
	for i := 1; i < len(pieces); i += 2 {
		number, _ := strconv.Atoi(pieces[i]) // add wrote it
		if content := s.all[number]; content.kind == kind {
			pieces[i] = with(content)
		} else {
			pieces[i] = slotMark + pieces[i] + slotMark
		}
	}
	return strings.Join(pieces, "")
}

// value writes a value of the program, given as text.
func (w *writer) value(stored StoredType, text string) string {
	content := slot{kind: valueSlot, text: text, stored: stored}
	if w.slots == nil {
		return w.writtenIn(content)
	}
	if strings.Contains(text, slotMark) || strings.ToValidUTF8(text, "") != text {
		return w.decline("a database can't be asked for a value that is not text")
	}
	return w.slots.add(content)
}

func (w *writer) writtenIn(value slot) string {
	const longestNumeral = 30 // Trino takes a numeral for a decimal of at most 38 digits
	switch {
	case value.stored == StoredText:
		return w.dialect.Text(value.text)
	case value.stored == StoredDate || len(value.text) > longestNumeral:
		return fill(w.dialect.typed[value.stored], w.dialect.Text(value.text))
	}
	return value.text
}

// overall writes a figure of some rows, which programs can compute in one scan.
func (w *writer) overall(rows selection, subquery, aggregate string) string {
	if w.slots == nil {
		return subquery
	}
	return w.slots.add(slot{kind: figureSlot, subquery: subquery, aggregate: aggregate, where: rows.test()})
}

// impossible is a condition that declines the program if a query comes to use it.
func (w *writer) impossible(reason string) string {
	return w.slots.add(slot{kind: impossibleSlot, text: reason})
}

// withSubqueries gives each figure in a draft a scan of its own.
func (w *writer) withSubqueries(draft string) string {
	if w.slots == nil {
		return draft
	}
	draft = w.slots.fill(draft, impossibleSlot, func(s slot) string { return w.decline(s.text) })
	draft = w.slots.fill(draft, figureSlot, func(s slot) string { return s.subquery })
	if len(draft) > maxDraft {
		return w.decline(tooLarge)
	}
	return draft
}

// maxDraft bounds a database's query, in which each use of a column is longer than in a file's.
const maxDraft = 5 * maxSQL

// sharedScan is from, except that all the figures that it needs come from one more scan.
func (w *writer) sharedScan(s selection, values []string) string {
	var figures []slot
	name := func(i int) string { return w.alias("overall" + strconv.Itoa(i+1)) }
	hoist := func(draft string) string {
		return w.slots.fill(draft, figureSlot, func(figure slot) string { return name(placeIn(&figures, figure)) })
	}
	hoist(w.scan(s, "", values))
	if figures == nil {
		return w.scan(s, "", values)
	}
	aggregates, tests := make([]string, len(figures)), make([]string, len(figures))
	for i, figure := range figures {
		aggregates[i], tests[i] = figure.aggregate+" AS "+name(i), figure.where
		if s.keys != nil {
			s.keys = append(slices.Clip(s.keys), term{sql: name(i)})
		}
	}
	subquery := w.slots.fill(w.scan(anyOf(tests), "", aggregates), figureSlot, func(figure slot) string { return figure.subquery })
	return hoist(w.scan(s, " CROSS JOIN ("+subquery+") AS overall", values))
}

// anyOf selects at least the rows that pass one of the tests. It repeats no subquery to do so.
func anyOf(tests []string) selection {
	tests = slices.Compact(slices.Sorted(slices.Values(tests)))
	either := strings.Join(tests, " OR ")
	if slices.Contains(tests, "TRUE") || strings.Contains(either, "SELECT ") {
		return selection{}
	}
	return condition("(" + either + ")")
}

// placeIn finds an item in a list, to which it is added if need be.
func placeIn[T comparable](list *[]T, item T) int {
	if i := slices.Index(*list, item); i >= 0 {
		return i
	}
	*list = append(*list, item)
	return len(*list) - 1
}

// bound is a draft as a query whose values are parameters.
func (w *writer) bound(draft string) Query {
	var q Query
	draft = w.slots.fill(draft, figureSlot, func(s slot) string { return s.subquery })
	q.SQL = w.slots.fill(draft, valueSlot, func(s slot) string {
		q.Args = append(q.Args, s.text)
		return fill(w.dialect.typed[s.stored], w.dialect.Placeholder(len(q.Args)))
	})
	return q
}

// readable is a draft with its values written in.
func (w *writer) readable(draft string) string {
	return w.slots.fill(w.withSubqueries(draft), valueSlot, w.writtenIn)
}
