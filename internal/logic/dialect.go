package logic

import (
	"fmt"
	"slices"
	"strings"
)

// Dialect writes the SQL that differs between databases. The rest is standard.
type Dialect struct {
	// Name is the engine's.
	Name string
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
var SQLite = &Dialect{Name: "SQLite"}

// The dialects of servers.
var (
	PostgreSQL = &Dialect{Name: "PostgreSQL"}
	Trino      = &Dialect{Name: "Trino"}
)

// Table quotes a qualified name.
func (d *Dialect) Table(parts []string) string {
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = d.Identifier(part)
	}
	return strings.Join(quoted, ".")
}

// Placeholder stands for a query's nth argument, from 1. Placeholders must come in their order, each once.
func (d *Dialect) Placeholder(n int) string {
	if d == PostgreSQL {
		return fmt.Sprint("$", n)
	}
	return "?"
}

func (*Dialect) Identifier(name string) string {
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

func (*Dialect) Text(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

func (d *Dialect) Date(iso string) string { return d.Text(iso) }

func (*Dialect) RowNumber(columns []string) (string, bool) {
	for _, name := range [...]string{"rowid", "_rowid_", "oid"} {
		if !containsFold(columns, name) {
			return name, true
		}
	}
	return "", false
}

func (*Dialect) DatePart(part DatePart, date string) string {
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

func (*Dialect) Days(from, to string) string {
	return fmt.Sprintf("CAST(julianday(date(%s)) - julianday(date(%s)) AS INTEGER)", to, from)
}

func (*Dialect) Seconds(from, to string) string {
	return fmt.Sprintf("(strftime('%%s', %s) - strftime('%%s', %s))", to, from)
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}
