package logic

import (
	"math"

	"github.com/tabask/tabask/internal/text"
)

// datum is one value: a field's, a literal, a computed number, or no value.
type datum struct {
	number float64 // NaN if it has none
	field  *field
	leaf   *leaf
	code   uint32    // in field
	places precision // of a computed number
}

func noValue() datum { return datum{number: math.NaN()} }

func computed(x float64, places precision) datum {
	if math.IsInf(x, 0) {
		return noValue()
	}
	return datum{number: x, places: places}
}

func counted(n int) datum { return datum{number: float64(n)} }

func literalDatum(l *leaf) datum {
	return datum{number: l.number, leaf: l, places: precision(0).covering(l.number)}
}

// The two values of a Truth.
var (
	yes = &leaf{domain: textual, text: "yes", number: math.NaN()}
	no  = &leaf{domain: textual, text: "no", number: math.NaN()}
)

func truth(holds bool) datum {
	if holds {
		return literalDatum(yes)
	}
	return literalDatum(no)
}

func (d datum) missing() bool { return d.field == nil && d.leaf == nil && math.IsNaN(d.number) }

func (d datum) domain() domain {
	switch {
	case d.field != nil:
		return d.field.domain
	case d.leaf != nil:
		return d.leaf.domain
	}
	return numeric
}

func (d datum) precision() precision {
	if d.field != nil {
		return d.field.precision()
	}
	return d.places
}

// key is what the value sorts by, unless it is textual.
func (d datum) key() float64 {
	switch {
	case d.field != nil:
		return d.field.keys()[d.code]
	case d.places == noisy:
		return settle(d.number)
	}
	return d.number
}

func (d datum) folded() string {
	switch {
	case d.field != nil:
		return d.field.folded()[d.code]
	case d.missing():
		return ""
	case d.domain() == numeric:
		return formatNumber(d.number)
	}
	return d.leaf.folded
}

func (d datum) date() text.Date {
	switch {
	case d.field != nil && d.field.date != nil:
		return d.field.date(d.code)
	case d.leaf != nil:
		return d.leaf.date
	}
	return text.Date{}
}

func (d datum) season() uint8 {
	if d.field == nil {
		return 0
	}
	return d.field.season
}

func (d datum) value() Value {
	switch {
	case d.field != nil && d.field.text != nil:
		return Value{Text: d.field.text(d.code), Number: d.number}
	case d.leaf != nil && d.leaf.domain != numeric:
		return Value{Text: d.leaf.text, Number: d.number}
	}
	return Value{Number: d.number, Computed: !d.missing()}
}
