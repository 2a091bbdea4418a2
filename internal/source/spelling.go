package source

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tabask/tabask/internal/table"
)

// listSeparator joins a list's items in a cell. After a comma, digits might be read as one number.
const listSeparator = "; "

// speller writes a typed file's numbers so that they are read back as the same numbers.
type speller struct {
	// settings are the user's, with the decimal mark pinned once a number needs it.
	settings table.Settings
}

// number takes plain digits with a decimal point. The mark is pinned only for the likes of 1.234,
// since that also decides how the file's text cells are read.
func (s *speller) number(digits string) string {
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(digits, "-"), ".")
	switch {
	case s.settings.Decimal == ',':
		return strings.Replace(digits, ".", ",", 1)
	case len(fraction) == 3 && len(whole) <= 3:
		s.settings.Decimal = '.'
	}
	return digits
}

// plainFloat rounds a fraction to the 15 digits that a float64 always holds, so that 0.1+0.2 is 0.3.
// NaN, which data frames store for a missing value, is blank.
func plainFloat(f float64) string {
	const exactDigits = 15
	if math.IsNaN(f) {
		return ""
	}
	digits := strconv.FormatFloat(f, 'f', -1, 64)
	if len(digits) > exactDigits && f != math.Trunc(f) {
		f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'e', exactDigits-1, 64), 64)
		digits = strconv.FormatFloat(f, 'f', -1, 64)
	}
	return digits
}

// spellMoment leaves out a time of midnight, since many programs store every date with one.
func spellMoment(t time.Time) string {
	return strings.TrimSuffix(t.Format(time.DateTime+".999999999"), " 00:00:00")
}
