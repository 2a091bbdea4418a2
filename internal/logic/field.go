package logic

import (
	"cmp"
	"math"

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
// value is worked out once for its code, when first needed.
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

	places      precision
	placesKnown bool
	numberCache []float64
	keyCache    []float64
	foldCache   []string
	lemmaCache  [][]string
	idCache     []uint32
	stamps      []uint32 // by id: the last visit that saw it
	visit       uint32
}

func (r *Runner) columnField(name string) *field {
	index, ok := r.table.Index(name)
	if !ok {
		return numberField(make([]uint32, r.table.Len()), []float64{math.NaN()})
	}
	c := r.table.Columns[index]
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
	earliest, latest := -1, -1
	for row, code := range f.codes {
		if !math.IsNaN(keys[code]) {
			continue
		}
		key := f.column.Key(row)
		if keys[code] = key; math.IsNaN(key) {
			continue
		}
		if earliest < 0 || key < keys[earliest] {
			earliest = int(code)
		}
		if latest < 0 || key > keys[latest] {
			latest = int(code)
		}
	}
	f.keyCache = keys
	if earliest >= 0 {
		start, end := f.date(uint32(earliest)), f.date(uint32(latest))
		if start.Year == 0 && end.Year == 0 && end.Month < start.Month {
			f.season = (end.Month + start.Month) / 2
		}
	}
}

// numberField has a computed number for each code, NaN where it is blank.
func numberField(codes []uint32, numbers []float64) *field {
	return &field{
		codes: codes, size: len(numbers), numberCache: numbers,
		blank:  func(code uint32) bool { return math.IsNaN(numbers[code]) },
		number: func(code uint32) float64 { return numbers[code] },
	}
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
	values := make([]T, f.size)
	for code := range uint32(f.size) {
		if f.blank(code) {
			values[code] = ifBlank
		} else {
			values[code] = value(code)
		}
	}
	return values
}

func (f *field) numbers() []float64 {
	switch {
	case f.numberCache != nil:
	case f.number == nil:
		f.numberCache = filled(f.size, math.NaN())
	default:
		f.numberCache = byCode(f, math.NaN(), f.number)
	}
	return f.numberCache
}

func (f *field) precision() precision {
	if !f.placesKnown {
		for _, x := range f.numbers() {
			f.places = f.places.covering(x)
		}
		f.placesKnown = true
	}
	return f.places
}

func (f *field) isNoisy() bool { return f.places == noisy }

// keys are what the codes sort by, unless the field is textual.
func (f *field) keys() []float64 {
	switch {
	case f.keyCache != nil:
	case f.isNoisy():
		f.keyCache = byCode(f, math.NaN(), func(code uint32) float64 { return settle(f.number(code)) })
	default:
		f.keyCache = f.numbers()
	}
	return f.keyCache
}

// rowKeys gives each row's key. In a date column it may depend on more than the
// code: a "5 March" that lacks its year takes that of the rows above it.
func (f *field) rowKeys() func(row int32) float64 {
	if c := f.column; f.domain == dated && c != nil && !c.Plain() {
		return func(row int32) float64 { return c.Key(int(row)) }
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
	if f.foldCache == nil {
		f.foldCache = byCode(f, "", func(code uint32) string { return text.Fold(f.shown(code)) })
	}
	return f.foldCache
}

func (f *field) lemmas() [][]string {
	if f.lemmaCache == nil {
		f.lemmaCache = byCode(f, nil, func(code uint32) []string { return text.Lemmas(f.shown(code)) })
	}
	return f.lemmaCache
}

// blankID is the id of every blank.
func (f *field) blankID() uint32 { return uint32(f.size) }

// ids maps each code to the first code with the same value.
func (f *field) ids() []uint32 {
	switch {
	case f.idCache != nil:
	case f.column != nil:
		f.idCache = byCode(f, f.blankID(), f.column.Same)
	case f.domain == textual:
		f.idCache = firstEqual(f, f.folded())
	default:
		f.idCache = firstEqual(f, f.keys())
	}
	return f.idCache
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

// countDistinct counts the values in rows, in time proportional to the rows.
func (f *field) countDistinct(rows []int32) int {
	if f.stamps == nil {
		f.stamps = make([]uint32, f.size+1)
	}
	f.visit++
	f.stamps[f.blankID()] = f.visit
	ids, count := f.ids(), 0
	for _, row := range rows {
		if id := ids[f.codes[row]]; f.stamps[id] != f.visit {
			f.stamps[id] = f.visit
			count++
		}
	}
	return count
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
