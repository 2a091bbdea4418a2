package tabask

import (
	"fmt"
	"slices"

	"github.com/tabask/tabask/internal/table"
)

// Guess is a choice that was made in reading a table.
type Guess struct {
	// What states the choice and its grounds.
	What string `json:"what"`
	// Columns are those that it bears on, unless it is about the whole table.
	Columns []string `json:"columns,omitempty"`
	// Open means that the file does not settle it, so a question whose answer depends on it is declined.
	Open bool `json:"open"`
	// Flag overrides it on the command line. [Settings] has a field for each.
	Flag string `json:"flag"`
}

var groundsInWords = map[table.Grounds]string{
	table.FromCells:        "as the cells show",
	table.FromOtherColumns: "as other columns show",
	table.FromCustom:       "as is usual for such a column",
	table.Unsettled:        "but the file does not settle it",
}

// guesses leaves out what the settings decided.
func guesses(t *table.Table) []Guess {
	var all []Guess
	if t.Settings.Layout != nil && t.Settings.HeaderRow == 0 {
		all = append(all, Guess{What: describeHeader(headerRows(t)), Flag: "--header-row N or --header-row none"})
	}
	if n := len(t.Totals()); n > 0 {
		all = append(all, Guess{What: "sums and counts leave out " + countOf(n, "total row"), Flag: "--keep-totals"})
	}
	all = slices.Concat(all, layoutGuesses(t), dateGuesses(t))
	add := func(column, choice string, grounds table.Grounds, flag string) {
		if groundsInWords[grounds] == "" {
			return
		}
		what := choice + ", " + groundsInWords[grounds]
		at := slices.IndexFunc(all, func(g Guess) bool { return g.What == what })
		if at < 0 {
			at, all = len(all), append(all, Guess{What: what, Open: grounds == table.Unsettled, Flag: flag})
		}
		all[at].Columns = append(all[at].Columns, column)
	}
	for _, c := range t.Columns {
		order, grounds := c.DateOrder()
		add(c.Name, fmt.Sprint("dates are ", keyOf(dateOrders, order)), grounds, datesFlags)
		mark, grounds := c.DecimalMark()
		add(c.Name, fmt.Sprint("the decimal mark is a ", keyOf(decimalMarks, mark)), grounds, decimalFlags)
	}
	return append(all, Guess{What: "each column's kind is that of most of its cells", Flag: "--kind COLUMN=text, number, year, date or duration"})
}

func layoutGuesses(t *table.Table) (all []Guess) {
	if n := len(t.Removed.Headings); n > 0 {
		all = append(all, Guess{What: "counts leave out " + countOf(n, "section heading"), Flag: "--keep-totals"})
	}
	if t.Removed.OtherRows > 0 {
		all = append(all, Guess{What: "only the upper of two tables is read", Flag: "--header-row N, with the row of the lower one's header"})
	}
	return all
}

// dateGuesses are about dates that are spelled otherwise than the file stores them.
func dateGuesses(t *table.Table) []Guess {
	serial := Guess{What: "numbers such as 45292 are a spreadsheet's dates, as the name suggests", Flag: "--kind COLUMN=number"}
	zoned := Guess{What: "times have a zone, and are given in UTC, as are the days that they fall on", Flag: "no flag: export local times to ask by them"}
	for i, c := range t.Columns {
		if c.InSerialDates() {
			serial.Columns = append(serial.Columns, c.Name)
		}
		if slices.Contains(t.Origin.InUTC, i) {
			zoned.Columns = append(zoned.Columns, c.Name)
		}
	}
	return slices.DeleteFunc([]Guess{serial, zoned}, func(g Guess) bool { return g.Columns == nil })
}

func describeHeader(rows []int) string {
	switch len(rows) {
	case 0:
		return "there is no header, as the first row is like the others"
	case 1:
		return fmt.Sprint("the header is row ", rows[0])
	}
	return fmt.Sprintf("the header is rows %d to %d", rows[0], rows[len(rows)-1])
}
