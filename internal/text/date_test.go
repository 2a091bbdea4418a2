package text_test

import (
	"testing"

	"github.com/tabask/tabask/internal/text"
)

func TestDatePrintsAndParsesBack(t *testing.T) {
	t.Parallel()
	for iso, date := range map[string]text.Date{
		"xxxx":                {},
		"2024":                {Year: 2024},
		"0800":                {Year: 800},
		"2024-03":             {Year: 2024, Month: 3},
		"2024-03-05":          {Year: 2024, Month: 3, Day: 5},
		"xxxx-03":             {Month: 3},
		"xxxx-02-29":          {Month: 2, Day: 29},
		"xxxx-xx-31":          {Day: 31},
		"2024-03-05T00:00:00": {Year: 2024, Month: 3, Day: 5, Clock: 1},
		"2024-03-05T14:30:15": {Year: 2024, Month: 3, Day: 5, Clock: 52216},
	} {
		if got := date.String(); got != iso {
			t.Errorf("%#v prints as %q, want %q", date, got, iso)
		}
		if got, ok := text.ParseISO(iso); !ok || got != date {
			t.Errorf("ParseISO(%q) = %#v, %v", iso, got, ok)
		}
		if date.IsZero() != (iso == "xxxx") {
			t.Errorf("%s: IsZero is %v", iso, date.IsZero())
		}
	}
}

func TestParseISORefuses(t *testing.T) {
	t.Parallel()
	for _, s := range []string{
		"", "24", "March", "2024-3", "2024-13", "2024-00", "2023-02-29", "2024-04-31",
		"2024-03-05-01", "2024-03-05T", "2024-03-05T25:00:00", "99999", "+024",
	} {
		if got, ok := text.ParseISO(s); ok {
			t.Errorf("ParseISO(%q) = %v", s, got)
		}
	}
}

func TestMonthNumber(t *testing.T) {
	t.Parallel()
	for word, want := range map[string]uint8{"january": 1, "may": 5, "sep": 9, "sept": 9, "dec": 12, "marc": 0, "": 0} {
		if got, ok := text.MonthNumber(word); got != want || ok != (want != 0) {
			t.Errorf("MonthNumber(%q) = %d, %v", word, got, ok)
		}
	}
}
