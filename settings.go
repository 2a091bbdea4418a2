package tabask

import (
	"fmt"
	"strings"

	"github.com/tabask/tabask/internal/table"
)

// Settings override the guesses that [Table.Describe] lists. The zero value guesses everything.
type Settings struct {
	// HeaderRow is the header's row in the file, counted from 1, or [NoHeader].
	HeaderRow int
	// Dates says whether "3/4/2025" is in April or in March.
	Dates DateOrder
	// Decimal says whether "1,234" is a little over one or over a thousand.
	Decimal DecimalMark
	// Kinds gives columns their kinds, by name.
	Kinds map[string]Kind
	// KeepTotals treats total rows, subtotal rows and section headings as ordinary rows.
	KeepTotals bool
}

// NoHeader as [Settings.HeaderRow] means that the first row is data.
const NoHeader = table.NoHeader

// DateOrder is the order of day and month in dates that are written in digits.
type DateOrder string

// The orders of day and month.
const (
	DayFirst   DateOrder = "day-first"
	MonthFirst DateOrder = "month-first"
)

// DecimalMark is what parts a number's whole digits from its decimals.
type DecimalMark string

// The decimal marks.
const (
	DecimalPoint DecimalMark = "point"
	DecimalComma DecimalMark = "comma"
)

// Kind is what a column holds: "text", "number", "year", "date" or "duration".
// A [Description] may also say "category", "pair" or "mixed".
type Kind string

var (
	dateOrders    = map[DateOrder]table.DateOrder{"": 0, DayFirst: table.DayFirst, MonthFirst: table.MonthFirst}
	decimalMarks  = map[DecimalMark]byte{"": 0, DecimalPoint: '.', DecimalComma: ','}
	settableKinds = map[Kind]table.Kind{
		"text": table.Text, "number": table.Number, "year": table.Year, "date": table.Date, "duration": table.Duration,
	}
)

func (s Settings) internal() (table.Settings, error) {
	out := table.Settings{HeaderRow: s.HeaderRow, KeepTotals: s.KeepTotals, Kinds: map[string]table.Kind{}}
	if s.HeaderRow < NoHeader {
		return out, fmt.Errorf("there is no header row %d: rows are counted from 1", s.HeaderRow)
	}
	var known bool
	if out.Dates, known = dateOrders[s.Dates]; !known {
		return out, fmt.Errorf("unknown date order %q: use %s or %s", s.Dates, DayFirst, MonthFirst)
	}
	if out.Decimal, known = decimalMarks[s.Decimal]; !known {
		return out, fmt.Errorf("unknown decimal mark %q: use %s or %s", s.Decimal, DecimalPoint, DecimalComma)
	}
	for name, kind := range s.Kinds {
		if out.Kinds[strings.ToLower(name)], known = settableKinds[kind]; !known {
			return out, fmt.Errorf("unknown kind %q for column %q: use text, number, year, date or duration", kind, name)
		}
	}
	return out, nil
}
