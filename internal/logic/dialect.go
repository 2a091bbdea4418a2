package logic

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Dialect writes the SQL that differs between databases. The rest is standard.
//
// Its strings are patterns, in which {x} and {y} stand for arguments. An empty one is just {x}.
type Dialect struct {
	// Name is the engine's.
	Name string

	// reads gives a column's value, or NULL if it holds none of its type.
	reads [storedTypes]string
	// typed makes a value of the type from its text, as a parameter gives it.
	typed [storedTypes]string

	parts         [dateParts]string
	days, seconds string // from {x} to {y}

	singleSpaces string // collapses runs of spaces
	byteOrder    string // makes text sort by its bytes
	lowestChar   string // a character that sorts before all that texts have
	matches      string // whether {x} has the pattern {y}
	globs        bool   // patterns are globs, not regular expressions

	wide         string // a number in the type that neither overflows nor truncates a quotient
	exact        bool   // wide numbers are decimals, not floats
	looseTypes   bool   // a column may hold more places than it declares
	plainSums    bool   // SUM of floats lets its errors pile up, and AVG of decimals is rounded
	placesAround string // how many places, and at least 3, leave a number as large as {x} with 1 + {y} digits

	notTrue           string
	median, deviation string // aggregates, with their FILTER as {y}; empty if there is none
	offsetFirst       bool
	numbersParameters bool
}

// datePart is something that a Dialect can take from a date.
type datePart uint8

// The parts of 2024-03-05 14:30:00, a Tuesday.
const (
	yearNumber     datePart = iota // 2024
	monthNumber                    // 3
	monthDayNumber                 // 305
	weekdayNumber                  // 2, from Monday as 1
	hourNumber                     // 14
	quarterText                    // '2024-Q1'
	monthText                      // '2024-03'
	dayDate                        // the date without its time
	dateParts
)

// A comparison with a CAST converts only text that is wholly a number, where the CAST would take "N/A" for 0.
const sqliteNumber = "CASE WHEN {x} = CAST({x} AS NUMERIC) THEN CAST({x} AS NUMERIC) END"

// SQLite is the dialect of SQLite 3.35 and later, with dates held as ISO text.
var SQLite = &Dialect{
	Name: "SQLite",
	reads: [...]string{
		StoredInteger: sqliteNumber, StoredDecimal: sqliteNumber, StoredFloat: sqliteNumber, StoredReal: sqliteNumber,
		StoredDate: "date({x})", StoredTimestamp: "datetime({x})",
		StoredBoolean: "CASE CAST({x} AS TEXT) WHEN '1' THEN 'true' WHEN '0' THEN 'false' ELSE {x} END",
	},
	typed: [storedTypes]string{StoredInteger: "CAST({x} AS INTEGER)", StoredFloat: "CAST({x} AS REAL)"},
	parts: [...]string{
		yearNumber:     "CAST(strftime('%Y', {x}) AS INTEGER)",
		monthNumber:    "CAST(strftime('%m', {x}) AS INTEGER)",
		monthDayNumber: "CAST(strftime('%m%d', {x}) AS INTEGER)",
		weekdayNumber:  "((strftime('%w', {x}) + 6) % 7 + 1)",
		hourNumber:     "CAST(strftime('%H', {x}) AS INTEGER)",
		quarterText:    "(strftime('%Y-Q', {x}) || ((strftime('%m', {x}) + 2) / 3))",
		monthText:      "strftime('%Y-%m', {x})",
		dayDate:        "date({x})",
	},
	days:         "CAST(julianday(date({y})) - julianday(date({x})) AS INTEGER)",
	seconds:      "(strftime('%s', {y}) - strftime('%s', {x}))",
	singleSpaces: "REPLACE(REPLACE(REPLACE({x}, ' ', ' ' || CHAR(1)), CHAR(1) || ' ', ''), CHAR(1), '')",
	lowestChar:   "CHAR(1)",
	matches:      "{x} GLOB {y}", globs: true,
	looseTypes:   true,
	placesAround: "MAX(3, {y} - FLOOR(LOG10(ABS({x}) + 1e-30)))",
	notTrue:      "({x}) IS NOT TRUE",
}

// By way of its text a float becomes the decimal that it was written as, with all its digits.
const postgresFloat = "NULLIF(CAST(CAST({x} AS TEXT) AS NUMERIC), 'NaN')"

// PostgreSQL is the dialect of PostgreSQL 12 and later.
var PostgreSQL = &Dialect{
	Name: "PostgreSQL",
	reads: [...]string{
		StoredText: "CAST({x} AS TEXT)", StoredBoolean: "CAST({x} AS TEXT)",
		StoredDecimal: "NULLIF({x}, 'NaN')", StoredFloat: postgresFloat, StoredReal: postgresFloat,
	},
	typed: [storedTypes]string{
		StoredText: "CAST({x} AS TEXT)", StoredInteger: "CAST({x} AS BIGINT)",
		StoredFloat: "CAST({x} AS NUMERIC)", StoredDate: "CAST({x} AS DATE)",
	},
	parts: [...]string{
		yearNumber:     "CAST(EXTRACT(YEAR FROM {x}) AS INTEGER)",
		monthNumber:    "CAST(EXTRACT(MONTH FROM {x}) AS INTEGER)",
		monthDayNumber: "CAST(TO_CHAR({x}, 'MMDD') AS INTEGER)",
		weekdayNumber:  "CAST(EXTRACT(ISODOW FROM {x}) AS INTEGER)",
		hourNumber:     "CAST(EXTRACT(HOUR FROM {x}) AS INTEGER)",
		quarterText:    `TO_CHAR({x}, 'YYYY-"Q"Q')`,
		monthText:      "TO_CHAR({x}, 'YYYY-MM')",
		dayDate:        "CAST({x} AS DATE)",
	},
	days:         "(CAST({y} AS DATE) - CAST({x} AS DATE))",
	seconds:      "CAST(EXTRACT(EPOCH FROM CAST({y} AS TIMESTAMP) - CAST({x} AS TIMESTAMP)) AS NUMERIC)",
	singleSpaces: "REGEXP_REPLACE({x}, '  +', ' ', 'g')",
	byteOrder:    `({x} COLLATE "C")`,
	lowestChar:   "CHR(1)",
	matches:      "{x} ~ {y}",
	wide:         "CAST({x} AS NUMERIC)", exact: true,
	placesAround:      "CAST(GREATEST(3, {y} - FLOOR(LOG(ABS(CAST({x} AS FLOAT)) + 1e-30))) AS INTEGER)",
	notTrue:           "({x}) IS NOT TRUE",
	median:            "CAST(PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY {x}){y} AS NUMERIC)",
	deviation:         "STDDEV_SAMP({x}){y}",
	numbersParameters: true,
}

// Trino is the dialect of Trino.
var Trino = &Dialect{
	Name: "Trino",
	reads: [...]string{
		StoredText: "CAST({x} AS VARCHAR)", StoredBoolean: "CAST({x} AS VARCHAR)",
		StoredFloat: "IF(IS_FINITE({x}), {x})", StoredReal: "IF(IS_FINITE({x}), CAST(CAST({x} AS VARCHAR) AS DOUBLE))",
	},
	typed: [storedTypes]string{StoredInteger: "CAST({x} AS BIGINT)", StoredFloat: "CAST({x} AS DOUBLE)", StoredDate: "CAST({x} AS DATE)"},
	parts: [...]string{
		yearNumber:     "YEAR({x})",
		monthNumber:    "MONTH({x})",
		monthDayNumber: "(100 * MONTH({x}) + DAY({x}))",
		weekdayNumber:  "DAY_OF_WEEK({x})",
		hourNumber:     "HOUR({x})",
		quarterText:    "(CAST(YEAR({x}) AS VARCHAR) || '-Q' || CAST(QUARTER({x}) AS VARCHAR))",
		monthText:      "SUBSTR(CAST({x} AS VARCHAR), 1, 7)",
		dayDate:        "CAST({x} AS DATE)",
	},
	days:         "DATE_DIFF('day', CAST({x} AS DATE), CAST({y} AS DATE))",
	seconds:      "CAST(DATE_DIFF('second', CAST({x} AS TIMESTAMP), CAST({y} AS TIMESTAMP)) AS DOUBLE)",
	singleSpaces: "REGEXP_REPLACE({x}, '  +', ' ')",
	lowestChar:   "CHR(1)",
	matches:      "REGEXP_LIKE({x}, {y})",
	wide:         "CAST({x} AS DOUBLE)", plainSums: true,
	placesAround: "CAST(GREATEST(3, {y} - FLOOR(LOG10(ABS({x}) + 1e-30))) AS INTEGER)",
	notTrue:      "NOT COALESCE({x}, FALSE)",
	// NULLs sort last, after the values that COUNT counts.
	median: "((ELEMENT_AT(ARRAY_SORT(ARRAY_AGG({x}){y}), GREATEST(1, (COUNT({x}){y} + 1) / 2))" +
		" + ELEMENT_AT(ARRAY_SORT(ARRAY_AGG({x}){y}), COUNT({x}){y} / 2 + 1)) / 2)",
	deviation:   "STDDEV_SAMP({x}){y}",
	offsetFirst: true,
}

// Identifier quotes the name of a table or a column.
func (*Dialect) Identifier(name string) string {
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

// Table quotes a qualified name.
func (d *Dialect) Table(parts []string) string {
	quoted := make([]string, len(parts))
	for i, part := range parts {
		quoted[i] = d.Identifier(part)
	}
	return strings.Join(quoted, ".")
}

// Text quotes a text.
func (*Dialect) Text(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }

// Placeholder stands for a query's nth argument, from 1. Placeholders must come in their order, each once.
func (d *Dialect) Placeholder(n int) string {
	if d.numbersParameters {
		return "$" + strconv.Itoa(n)
	}
	return "?"
}

// Read is the SQL of a quoted column's value as programs see it: NULL if it is not of the type.
func (d *Dialect) Read(column string, stored StoredType) string { return fill(d.reads[stored], column) }

func (d *Dialect) part(part datePart, date string) string { return fill(d.parts[part], date) }

func (d *Dialect) limit(count, skipped int) string {
	limit, offset := " LIMIT "+strconv.Itoa(count), " OFFSET "+strconv.Itoa(skipped)
	switch {
	case skipped == 0:
		return limit
	case d.offsetFirst:
		return offset + limit
	}
	return limit + offset
}

func fill(pattern, x string, y ...string) string {
	return strings.NewReplacer("{x}", x, "{y}", strings.Join(y, "")).Replace(cmp.Or(pattern, "{x}"))
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}
