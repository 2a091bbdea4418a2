package logic

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
)

// fetched is the lines of a result that came from a database.
type fetched struct {
	lines    [][]Value // each ends with its rank, if rankedBy is set
	rankedBy *Expr
}

// at lets the first lines of a long result stand for those that were not fetched, so
// that a sample of its lines still tells it from other results.
func (f *fetched) at(row, col int) Value {
	if len(f.lines) == 0 {
		return noValue().value()
	}
	return f.lines[row%len(f.lines)][col]
}

func (f *fetched) column(col int) []Value {
	values := make([]Value, len(f.lines))
	for i, line := range f.lines {
		values[i] = line[col]
	}
	return values
}

// fetchedTerms is the SQL by which terms are fetched. Dates come as text, out of reach of a driver's time zone.
func fetchedTerms(terms []term) []string {
	values := shownTerms(terms)
	for i, t := range terms {
		if t.storage == dated {
			values[i] = "CAST(" + values[i] + " AS VARCHAR)"
		}
	}
	return values
}

var wholeSecond = regexp.MustCompile(`(:\d\d)\.0+\b`)

// valueOf reads what a server gave for a term.
func valueOf(t term, stored any) Value {
	if stored == nil {
		return noValue().value()
	}
	spelled := spell(stored)
	switch {
	case t.storage == dated:
		return Value{Text: wholeSecond.ReplaceAllString(spelled, "$1"), Number: math.NaN()}
	case t.storage != numeric || t.show != nil:
		return Value{Text: spelled, Number: math.NaN()}
	}
	x, err := strconv.ParseFloat(spelled, 64)
	switch {
	case err != nil:
		return noValue().value()
	case t.isCell():
		return Value{Text: spelled, Number: x}
	}
	return computed(x, verbatim).value()
}

func spell(stored any) string {
	switch stored := stored.(type) {
	case []byte:
		return string(stored)
	case float64:
		return sqlNumber(stored)
	}
	return fmt.Sprint(stored)
}

// countOf reads a count, or a place that is 0 for NULL.
func countOf(stored any) int {
	n, _ := strconv.Atoi(spell(stored))
	return n
}
