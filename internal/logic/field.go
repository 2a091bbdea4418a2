package logic

import (
	"cmp"
	"math"
	"sync"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// domain says how values are ordered and what they can be compared with.
type domain uint8

const (
	numeric domain = iota
	textual
	dated
	named // words in an order of their own: weekdays and quarters
)

// field is the value of a Field. Rows share codes, and whatever is known of a
// value is worked out once for its code, when first needed. A column's field is
// kept with the column, for all runners.
type field struct {
	codes  []uint32 // by row
	size   int      // the number of codes
	domain domain
	column *table.Column // set when the field is that column itself

	blank  func(code uint32) bool
	text   func(code uint32) string    // nil for computed numbers
	number func(code uint32) float64   // nil when there are none
	date   func(code uint32) text.Date // nil when there are none

	// season is the last month of the second year, when dates without years run over New Year.
	season uint8

	noisy       bool // its numbers were computed, with errors in their last bits
	places      lazy[precision]
	anyBlank    lazy[bool]
	onlyLowers  lazy[bool] // folding its texts does no more than SQL's LOWER
	numberCache lazy[[]float64]
	keyCache    lazy[[]float64]
	foldCache   lazy[[]string]
	lemmaCache  lazy[[][]string]
	idCache     lazy[[]uint32]
	valueCount  lazy[int]
	rankCache   lazy[ranks]
	visits      sync.Pool
}

func (r *Runner) columnField(name string) *field {
	index, ok := r.table.Index(name)
	if !ok {
		return numberField(make([]uint32, r.table.Len()), []float64{math.NaN()})
	}
	c := r.table.Columns[index]
	f, _ := c.Derived(func() any { return fieldOf(c) }).(*field)
	return f
}

func fieldOf(c *table.Column) *field {
	f := &field{codes: c.Codes, size: c.Size(), column: c, blank: c.Blank, text: c.Text, number: c.Number}
	switch {
	case c.Kind == table.Date:
		f.domain, f.date, f.number = dated, c.Date, nil
		f.readCalendar()
	case c.Kind == table.Year:
		f.date = c.Date
	case !c.Kind.Numeric():
		f.domain = textual
	}
	return f
}

// readCalendar takes a date column's keys, and finds whether it is a season.
func (f *field) readCalendar() {
	keys := filled(f.size, math.NaN())
	earliest, latest, unknown := -1, -1, f.size
	for row, code := range f.codes {
		if unknown == 0 {
			break
		}
		if !math.IsNaN(keys[code]) {
			continue
		}
		key := f.column.Key(row)
		if keys[code] = key; math.IsNaN(key) {
			continue
		}
		unknown--
		if earliest < 0 || key < keys[earliest] {
			earliest = int(code)
		}
		if latest < 0 || key > keys[latest] {
			latest = int(code)
		}
	}
	f.keyCache.preset(keys)
	if earliest >= 0 {
		start, end := f.date(uint32(earliest)), f.date(uint32(latest))
		if start.Year == 0 && end.Year == 0 && end.Month < start.Month {
			f.season = (end.Month + start.Month) / 2
		}
	}
}

// numberField has a computed number for each code, NaN where it is blank.
func numberField(codes []uint32, numbers []float64) *field {
	f := &field{
		codes: codes, size: len(numbers),
		blank:  func(code uint32) bool { return math.IsNaN(numbers[code]) },
		number: func(code uint32) float64 { return numbers[code] },
	}
	f.numberCache.preset(numbers)
	return f
}

func filled[T any](size int, value T) []T {
	values := make([]T, size)
	for i := range values {
		values[i] = value
	}
	return values
}

// byCode tabulates value over the codes that are not blank.
func byCode[T any](f *field, ifBlank T, value func(code uint32) T) []T {
	values, hasBlank := make([]T, f.size), f.hasBlank()
	for code := range uint32(f.size) {
		if hasBlank && f.blank(code) {
			values[code] = ifBlank
		} else {
			values[code] = value(code)
		}
	}
	return values
}

func (f *field) hasBlank() bool {
	return f.anyBlank.get(func() bool {
		for code := range uint32(f.size) {
			if f.blank(code) {
				return true
			}
		}
		return false
	})
}

func (f *field) numbers() []float64 {
	return f.numberCache.get(func() []float64 {
		switch {
		case f.number == nil:
			return filled(f.size, math.NaN())
		case f.column != nil && f.column.Numbers() != nil && !f.hasBlank():
			return f.column.Numbers()
		}
		return byCode(f, math.NaN(), f.number)
	})
}

func (f *field) precision() precision {
	return f.places.get(func() (places precision) {
		for _, x := range f.numbers() {
			if places != 0 || x != math.Trunc(x) {
				places = places.covering(x)
			}
		}
		return places
	})
}

func (f *field) isNoisy() bool { return f.noisy }

// keys are what the codes sort by, unless the field is textual.
func (f *field) keys() []float64 {
	return f.keyCache.get(func() []float64 {
		if f.noisy {
			return byCode(f, math.NaN(), func(code uint32) float64 { return settle(f.number(code)) })
		}
		return f.numbers()
	})
}

// keysVary reports whether a row's key depends on more than its code: in a date
// column, a "5 March" that lacks its year takes that of the rows above it.
func (f *field) keysVary() bool { return f.domain == dated && f.column != nil && !f.column.Plain() }

// rowKeys gives each row's key.
func (f *field) rowKeys() func(row int32) float64 {
	if f.keysVary() {
		return func(row int32) float64 { return f.column.Key(int(row)) }
	}
	keys, codes := f.keys(), f.codes
	return func(row int32) float64 { return keys[codes[row]] }
}

func (f *field) shown(code uint32) string {
	if f.text == nil {
		return formatNumber(f.number(code))
	}
	return f.text(code)
}

func (f *field) folded() []string {
	return f.foldCache.get(func() []string {
		return byCode(f, "", func(code uint32) string { return text.Fold(f.shown(code)) })
	})
}

func (f *field) lemmas() [][]string {
	return f.lemmaCache.get(func() [][]string {
		var lemmatizer text.Lemmatizer
		return byCode(f, nil, func(code uint32) []string { return lemmatizer.Lemmas(f.shown(code)) })
	})
}

// blankID is the id of every blank.
func (f *field) blankID() uint32 { return uint32(f.size) }

// ids maps each code to the first code with the same value.
func (f *field) ids() []uint32 {
	return f.idCache.get(func() []uint32 {
		switch {
		case f.column != nil:
			return byCode(f, f.blankID(), f.column.Same)
		case f.domain == textual:
			return firstEqual(f, f.folded())
		}
		return firstEqual(f, f.keys())
	})
}

func firstEqual[T comparable](f *field, values []T) []uint32 {
	first := map[T]uint32{}
	return byCode(f, f.blankID(), func(code uint32) uint32 {
		id, seen := first[values[code]]
		if !seen {
			id, first[values[code]] = code, code
		}
		return id
	})
}

// compareIDs orders values totally: by key, then those that have none, then the blank.
func (f *field) compareIDs(a, b uint32) int {
	switch {
	case a == b:
		return 0
	case a == f.blankID():
		return 1
	case b == f.blankID():
		return -1
	}
	if f.domain != textual {
		// cmp puts NaN first, so the keys are negated and swapped.
		if order := cmp.Compare(-f.keys()[b], -f.keys()[a]); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(f.folded()[a], f.folded()[b]), cmp.Compare(a, b))
}

// datum is the value of a code or an id.
func (f *field) datum(code uint32) datum {
	if code == f.blankID() || f.blank(code) {
		return noValue()
	}
	d := datum{field: f, code: code, number: math.NaN()}
	if f.number != nil {
		d.number = f.number(code)
	}
	return d
}

func (f *field) at(row int32) datum { return f.datum(f.codes[row]) }

// representative is a row's value in the spelling that stands for all its variants.
func (f *field) representative(row int32) datum { return f.datum(f.ids()[f.codes[row]]) }
