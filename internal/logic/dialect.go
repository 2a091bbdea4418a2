package logic

import (
	"fmt"
	"slices"
	"strings"
)

// Dialect writes the SQL that differs between databases. The rest is standard.
type Dialect interface {
	// Identifier quotes the name of a table or a column.
	Identifier(name string) string
	// Text quotes a text.
	Text(s string) string
	// Date writes a date or a timestamp that is given in ISO form.
	Date(iso string) string
	// RowNumber numbers the rows of a table with these columns from 1, if they have an order.
	RowNumber(columns []string) (string, bool)
	// DatePart takes a part of a date or a timestamp.
	DatePart(part DatePart, date string) string
	// Days counts the calendar days from one date or timestamp to another.
	Days(from, to string) string
	// Seconds counts the seconds from one date or timestamp to another.
	Seconds(from, to string) string
}

// DatePart is something that a Dialect can take from a date.
type DatePart uint8

// The parts of 2024-03-05 14:30:00, a Tuesday.
const (
	YearNumber     DatePart = iota // 2024
	MonthNumber                    // 3
	MonthDayNumber                 // 305
	WeekdayNumber                  // 2, from Monday as 1
	HourNumber                     // 14
	QuarterText                    // '2024-Q1'
	MonthText                      // '2024-03'
	DayDate                        // the date without its time
)

// SQLite is the dialect of SQLite 3.35 and later, with dates held as ISO text.
var SQLite Dialect = sqlite{}

type sqlite struct{}

func (sqlite) Identifier(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func (sqlite) Text(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

func (d sqlite) Date(iso string) string { return d.Text(iso) }

func (sqlite) RowNumber(columns []string) (string, bool) {
	for _, name := range [...]string{"rowid", "_rowid_", "oid"} {
		if !containsFold(columns, name) {
			return name, true
		}
	}
	return "", false
}

func (sqlite) DatePart(part DatePart, date string) string {
	return fmt.Sprintf([...]string{
		YearNumber:     "CAST(strftime('%%Y', %s) AS INTEGER)",
		MonthNumber:    "CAST(strftime('%%m', %s) AS INTEGER)",
		MonthDayNumber: "CAST(strftime('%%m%%d', %s) AS INTEGER)",
		WeekdayNumber:  "((strftime('%%w', %s) + 6) %% 7 + 1)",
		HourNumber:     "CAST(strftime('%%H', %s) AS INTEGER)",
		QuarterText:    "(strftime('%%Y-Q', %[1]s) || ((strftime('%%m', %[1]s) + 2) / 3))",
		MonthText:      "strftime('%%Y-%%m', %s)",
		DayDate:        "date(%s)",
	}[part], date)
}

func (sqlite) Days(from, to string) string {
	return fmt.Sprintf("CAST(julianday(date(%s)) - julianday(date(%s)) AS INTEGER)", to, from)
}

func (sqlite) Seconds(from, to string) string {
	return fmt.Sprintf("(strftime('%%s', %s) - strftime('%%s', %s))", to, from)
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}
