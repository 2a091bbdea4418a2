package logic

import (
	"cmp"
	"math"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// outcome is how two values compare. Outcomes combine as a set.
type outcome uint8

const (
	below outcome = 1 << iota
	same
	above
	unordered // they differ, but neither is the greater: "DNF" and 3
)

// relation is a test on two values, shared by rows, groups and scalars.
type relation struct {
	accepts  outcome
	sql      string
	english  string
	forDates string // the English before a date
}

var (
	equalTo  = relation{same, "=", "is", "is"}
	otherTo  = relation{below | above | unordered, "<>", "is not", "is not"}
	moreThan = relation{above, ">", "is over", "is after"}
	lessThan = relation{below, "<", "is under", "is before"}
	noLess   = relation{above | same, ">=", "is at least", "is no earlier than"}
	noMore   = relation{below | same, "<=", "is at most", "is no later than"}
)

// isEquality reports whether the relation asks only whether values are the same.
func (rel relation) isEquality() bool { return (rel.accepts&below != 0) == (rel.accepts&above != 0) }

func (rel relation) holds(a, b datum) bool { return rel.compare(a, b)&rel.accepts != 0 }

// compare gives no outcome when a value is missing.
func (rel relation) compare(a, b datum) outcome {
	if a.missing() || b.missing() {
		return 0
	}
	left, right := a.domain(), b.domain()
	oneField := a.field != nil && a.field == b.field
	switch {
	case oneField && rel.isEquality():
		return sameIf(a.field.ids()[a.code] == a.field.ids()[b.code])
	case left == textual && right == textual:
		return ordered(cmp.Compare(a.folded(), b.folded()))
	case oneField:
		return compareNumbers(a.key(), b.key())
	case rel.isEquality() && equalByText(a, b):
		return sameIf(a.folded() == b.folded())
	case left == right && left != dated:
		return compareNumbers(a.key(), b.key())
	case left == dated || right == dated:
		return compareWithDate(a, b)
	}
	return compareNumbers(a.number, b.number)
}

// equalByText reports whether only their text can tell if two values are the same.
func equalByText(a, b datum) bool {
	isWords := func(d datum) bool { return d.domain() == textual || d.domain() == named }
	// A first number does not tell "3-1" from "3-2".
	exceedsNumber := func(d datum) bool {
		if d.field == nil || d.field.column == nil {
			return false
		}
		kind := d.field.column.Kind
		return kind == table.Pair || kind == table.Mixed || math.IsNaN(d.key())
	}
	return isWords(a) || isWords(b) || exceedsNumber(a) && exceedsNumber(b)
}

func sameIf(equal bool) outcome {
	if equal {
		return same
	}
	return unordered
}

func ordered(order int) outcome { return [...]outcome{below, same, above}[order+1] }

func compareNumbers(a, b float64) outcome {
	switch {
	case a < b:
		return below
	case a > b:
		return above
	}
	return sameIf(a == b)
}

// compareWithDate compares a date with another, or its year with a number.
func compareWithDate(a, b datum) outcome {
	needsCalendar := func(d datum) bool { return d.leaf != nil && d.leaf.date.Month != 0 }
	if a.domain() == b.domain() || needsCalendar(a) || needsCalendar(b) {
		return compareDates(a, b)
	}
	return compareNumbers(asYear(a), asYear(b))
}

func asYear(d datum) float64 {
	switch {
	case d.domain() == numeric:
		return d.key()
	case d.date().Year != 0:
		return float64(d.date().Year)
	}
	return math.NaN()
}

// compareDates ignores a year that either side lacks, and any part that a literal lacks.
func compareDates(a, b datum) outcome {
	x, y := a.date(), b.date()
	if x.IsZero() || y.IsZero() {
		return unordered
	}
	if x.Year != 0 && y.Year != 0 && x.Year != y.Year {
		return ordered(cmp.Compare(x.Year, y.Year))
	}
	season := max(a.season(), b.season())
	for _, part := range [...][2]int{{seasonMonth(x, season), seasonMonth(y, season)}, {int(x.Day), int(y.Day)}} {
		switch {
		case part[0] == part[1], part[0] == 0 && a.leaf != nil, part[1] == 0 && b.leaf != nil:
		case part[0] == 0 || part[1] == 0:
			return unordered
		default:
			return ordered(cmp.Compare(part[0], part[1]))
		}
	}
	if x.Clock == 0 || y.Clock == 0 {
		return same
	}
	return ordered(cmp.Compare(x.Clock, y.Clock))
}

// seasonMonth numbers the months after New Year from 13, in a season that runs over it.
func seasonMonth(d text.Date, season uint8) int {
	if d.Month != 0 && d.Month <= season {
		return int(d.Month) + 12
	}
	return int(d.Month)
}
