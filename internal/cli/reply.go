package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tabask/tabask"
)

const (
	answerRows    = 100 // of a result shown as a table
	sourceRows    = 5   // rows shown as evidence
	sourceColumns = 8   // a wider table shows only its first column and those that were used
	sourceWidth   = 32  // of a cell shown as evidence
	previewRows   = 3   // of a result shown on one line
	previewWidth  = 80
)

// formatReply lays out a reply for people.
func formatReply(reply *tabask.Reply, table *tabask.Table) string {
	if reply.Status != tabask.Answered {
		return formatRefusal(reply)
	}
	best := reply.Readings[0]
	return formatAnswer(best) + "\n" + formatReading(best) + formatProof(reply) + formatSource(best.Cells, table)
}

func formatProof(reply *tabask.Reply) string {
	if !reply.Certain {
		return ""
	}
	return "Certain, from " + plural(len(reply.Proof), "lesson") + ":\n" + formatLessons(reply.Proof)
}

func formatReading(reading tabask.Reading) string {
	out := "Reading: " + printable(reading.English) + "\n"
	if len(reading.Unused) > 0 {
		out += "Ignored: " + printable(strings.Join(reading.Unused, ", ")) + "\n"
	}
	for _, note := range reading.Notes {
		out += "Note: " + printable(note) + "\n"
	}
	return out
}

func formatAnswer(reading tabask.Reading) string {
	rows, ranking := reading.Rows, reading.RankedBy
	if len(rows) == 0 {
		return "(no rows)\n"
	}
	if len(rows) == 1 && len(rows[0]) == 1 {
		if ranking == nil {
			return printable(rows[0][0]) + "\n"
		}
		return printable(fmt.Sprintf("%s (%s: %s)", rows[0][0], ranking.Name, ranking.Values[0])) + "\n"
	}
	var cut string
	if len(rows) > answerRows {
		cut = fmt.Sprintf("(first %d of %d rows; use --format csv to get them all)\n", answerRows, len(rows))
		rows = rows[:answerRows]
	}
	if ranking == nil {
		return formatGrid("", reading.Columns, rows) + cut
	}
	ranked := make([][]string, len(rows))
	for i, row := range rows {
		ranked[i] = append(slices.Clip(row), ranking.Values[i])
	}
	return formatGrid("", append(slices.Clip(reading.Columns), ranking.Name), ranked) + cut
}

// formatSource shows the first rows that the cells lie in, numbered from 1.
func formatSource(cells [][2]int, table *tabask.Table) string {
	if len(cells) == 0 {
		return ""
	}
	var rows []int
	seen, used := map[int]bool{}, map[int]bool{0: true}
	for _, cell := range cells {
		if !seen[cell[0]] {
			rows = append(rows, cell[0])
		}
		seen[cell[0]], used[cell[1]] = true, true
	}
	names := table.Columns()
	if len(names) <= sourceColumns {
		for col := range names {
			used[col] = true
		}
	}
	columns := slices.Sorted(maps.Keys(used))
	line := func(label string, values []string) []string {
		shown := []string{label}
		for _, col := range columns {
			shown = append(shown, shorten(values[col], sourceWidth))
		}
		return shown
	}

	var lines [][]string
	for _, row := range rows[:min(len(rows), sourceRows)] {
		lines = append(lines, line(fmt.Sprint(row+1), table.Row(row)))
	}
	out := "\nFrom:\n" + formatGrid("  ", line("row", names), lines)
	if len(rows) > sourceRows {
		out += "  and more rows\n" // cells are capped, so their count may not be the true one
	}
	return out
}

func formatRefusal(reply *tabask.Reply) string {
	out := "I don't know: " + printable(reply.Reason) + "\n"
	if len(reply.Readings) > 0 {
		out += "\nNearest readings:\n" + formatReadings(reply.Readings)
	}
	return out
}

func formatReadings(readings []tabask.Reading) string {
	var out strings.Builder
	for i, reading := range readings {
		fmt.Fprintf(&out, "  %d. %s\n     gives %s\n", i+1, printable(reading.English), preview(reading.Rows))
		if len(reading.Unused) > 0 {
			fmt.Fprintf(&out, "     ignores %s\n", printable(strings.Join(reading.Unused, ", ")))
		}
	}
	return out.String()
}

// preview fits a result on one line.
func preview(rows [][]string) string {
	if len(rows) == 0 {
		return "no rows"
	}
	var shown []string
	for _, row := range rows[:min(len(rows), previewRows)] {
		shown = append(shown, strings.Join(row, ", "))
	}
	out := shorten(strings.Join(shown, "; "), previewWidth)
	if len(rows) > previewRows {
		out += fmt.Sprintf(" and %d more", len(rows)-previewRows)
	}
	return out
}
