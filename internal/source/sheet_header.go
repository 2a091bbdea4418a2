package source

import (
	"slices"
	"strings"
	"unicode"
)

// findMergedHeader finds a header of several rows, in which merged cells name groups of
// columns. The span is empty if there is none. Merges have been filled.
func findMergedHeader(head [][]string, merges []merge) span {
	for top, row := range head {
		last := top
		for last+1 < len(head) && dividesGroups(head[last:], groupsIn(last, head[last], merges)) {
			last++
		}
		if last > top {
			if last+2 < len(head) && namesOnlyUnnamed(head[top:last+2]) {
				last++
			}
			return span{top, last + 1}
		}
		if filled := countFilled(row); filled > 2 && 2*filled > len(row) || filled > 1 && filled == len(row) {
			break // the table has begun
		}
	}
	return span{}
}

// namesOnlyUnnamed reports whether the last row has cells only where those above have none,
// as when pandas names its index under the other columns' names.
func namesOnlyUnnamed(rows [][]string) bool {
	above, last := rows[:len(rows)-1], rows[len(rows)-1]
	for column, cell := range last {
		if cell != "" && slices.ContainsFunc(above, func(row []string) bool { return row[column] != "" }) {
			return false
		}
	}
	return countFilled(last) > 0
}

// groupsIn lists the merges of several columns that end in a row.
func groupsIn(number int, row []string, merges []merge) (groups []span) {
	for _, m := range merges {
		if m.rows.start > number {
			break
		}
		if m.rows.end == number+1 && m.columns.len() > 1 && row[m.columns.end-1] != "" {
			groups = append(groups, m.columns)
		}
	}
	return groups
}

// dividesGroups reports whether rows[1] names the columns in the groups of rows[0]. It may as well
// be the first record, under a heading that is merely wide, so some sign of a header is needed.
func dividesGroups(rows [][]string, groups []span) bool {
	upper, lower := rows[0], rows[1]
	grouped := make([]bool, len(upper))
	wordsOverNumbers, repeated := false, len(groups) > 1
	for _, g := range groups {
		labels := lower[g.start:g.end]
		if countFilled(slices.Compact(slices.Clone(labels))) < 2 {
			return false
		}
		repeated = repeated && slices.Equal(labels, lower[groups[0].start:groups[0].end]) && hasLetter(labels[0])
		for column := g.start; column < g.end; column++ {
			grouped[column] = true
			if len(rows) > 2 && hasLetter(lower[column]) && rows[2][column] != "" && !hasLetter(rows[2][column]) {
				wordsOverNumbers = true
			}
		}
	}
	namedOnce, namedTwice := 0, 0
	for column, above := range upper {
		switch below := lower[column]; {
		case grouped[column]:
		case above == "" || below == "" || above == below:
			namedOnce++
		default:
			namedTwice++
		}
	}
	return len(groups) > 0 && (namedOnce > 0 && namedTwice == 0 || wordsOverNumbers || repeated)
}

func hasLetter(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }

// stackHeader puts names such as "2024 Q1" in the last of the rows, and empties the others.
func stackHeader(rows [][]string) {
	for column := range rows[0] {
		var words []string
		for _, row := range rows {
			if row[column] != "" {
				words = append(words, row[column])
			}
			row[column] = ""
		}
		rows[len(rows)-1][column] = strings.Join(slices.Compact(words), " ")
	}
}
