package logic

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// sheet is one query for several lists of the same groups, or of rows. Each of its
// lines has the values of all the lists, and its place in those that it belongs to.
type sheet struct {
	entries []sheetEntry
	weight  float64
}

// sheetEntry is a list or, if it has no values, something to count.
type sheetEntry struct {
	lines
	receive func(length int, rows [][]any)
}

// membership is the conditions on a line of the sheet.
func (e sheetEntry) membership() []string {
	if e.rows.keys == nil {
		return e.rows.where
	}
	return e.rows.kept
}

// confinement is the test of the rows of some groups, if their scan must make it. As the
// FILTER of each aggregate, a test with a subquery would scan the table again for each.
func (s selection) confinement() string {
	if s.keys != nil && strings.Contains(s.test(), "SELECT ") {
		return s.test()
	}
	return ""
}

func (e sheetEntry) drafts() []string {
	return slices.Concat(e.membership(), fetchedTerms(e.values), []string{orderClause(e.rows.order, false)})
}

// sheetColumns are the places of an entry's values among a sheet's columns.
type sheetColumns struct {
	length, place int
	values        []int
}

func (s *sheet) request(w *writer) request {
	var scanned, numbered, tests, wanted []string
	innerName := func(sql string) string { return w.alias("value" + strconv.Itoa(placeIn(&scanned, sql)+1)) }
	// The first line always comes, to carry the counts.
	numbered = append(numbered, "ROW_NUMBER() OVER ()")
	outerName := func(place int) string { return w.alias("column" + strconv.Itoa(place+1)) }
	wanted = append(wanted, outerName(0)+" = 1")

	keys := s.entries[0].rows.keys
	layout := make([]sheetColumns, len(s.entries))
	for i, e := range s.entries {
		tests = append(tests, e.rows.test())
		if e.rows.keys == nil && keys != nil { // the rows are counted through the groups that they fall in
			count := innerName(scope{filter: e.rows.where}.aggregate("COUNT", "*"))
			layout[i].length = placeIn(&numbered, "SUM("+count+") OVER ()")
			continue
		}
		member := innerName(marked(e.membership()))
		layout[i].length = placeIn(&numbered, "COUNT("+member+") OVER ()")
		if e.values == nil {
			continue
		}
		order := slices.Clone(e.rows.order)
		for j := range order {
			order[j].sql = innerName(order[j].sql)
		}
		place := fmt.Sprintf("%[1]s * ROW_NUMBER() OVER (PARTITION BY %[1]s%s)", member, orderClause(order, false))
		layout[i].place = placeIn(&numbered, place)
		placeIn(&wanted, fmt.Sprint(outerName(layout[i].place), " <= ", previewLines))
		for _, value := range fetchedTerms(e.values) {
			layout[i].values = append(layout[i].values, placeIn(&numbered, innerName(value)))
		}
	}
	scan := anyOf(tests)
	if scan.keys = keys; keys == nil {
		scan = condition("(" + strings.Join(tests, " OR ") + ")") // or every row would be numbered
	} else if test := s.entries[0].rows.confinement(); test != "" {
		scan.where = []string{test}
	}
	w.named("value", scanned)
	w.named("column", numbered)
	draft := "SELECT * FROM (SELECT " + strings.Join(numbered, ", ") + " FROM (" + w.sharedScan(scan, scanned) +
		") AS scanned) AS numbered WHERE " + strings.Join(wanted, " OR ")
	return request{draft, func(rows [][]any) {
		for i, e := range s.entries {
			e.receive(layout[i].pick(rows))
		}
	}}
}

// pick takes an entry's length and its first lines out of the sheet's.
func (c sheetColumns) pick(rows [][]any) (length int, lines [][]any) {
	if len(rows) == 0 {
		return 0, nil
	}
	length = countOf(rows[0][c.length])
	if c.values == nil {
		return length, nil
	}
	own := slices.DeleteFunc(slices.Clone(rows), func(row []any) bool { return row[c.place] == nil || countOf(row[c.place]) > previewLines })
	slices.SortFunc(own, func(a, b []any) int { return cmp.Compare(countOf(a[c.place]), countOf(b[c.place])) })
	for _, row := range own {
		line := make([]any, len(c.values))
		for i, place := range c.values {
			line[i] = row[place]
		}
		lines = append(lines, line)
	}
	return length, lines
}
