package text_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tabask/tabask/internal/text"
)

func FuzzCell(f *testing.F) {
	for i, cell := range []string{
		"(1,234.50)", "1.234,5 €", "3/4/2025", "2024-03-05T14:30:00Z", "Tue, 5 Mar 2024", "1:23.45", "2 pm", "1990–94",
		"3½ kg", "12%", "N/A", "Lyon, France (FRA)", "$1.2 million", "6 ft 2 in", "1e400",
	} {
		f.Add(cell, uint8(i*37))
	}
	f.Fuzz(func(t *testing.T, cell string, flags uint8) {
		on := func(bit uint) bool { return flags>>bit&1 == 1 }
		style := text.CellStyle{
			DecimalComma: on(0), Fractions: on(1), Clock: on(2), DayFirst: on(3), YearMonth: on(4), ExpectDates: on(5), ExpectTimes: on(6),
		}
		if n := text.ReadCellNumber(cell, style); math.IsInf(n.Value, 0) || math.IsInf(n.Second, 0) {
			t.Errorf("%q has the numbers %v and %v", cell, n.Value, n.Second)
		}
		if date := text.ReadCellDate(cell, style).Date; date.Month > 12 || date.Day > 31 {
			t.Errorf("%q has the date %v", cell, date)
		}
		for _, part := range text.CellParts(cell) {
			if !strings.Contains(cell, part) {
				t.Errorf("%q is not a part of %q", part, cell)
			}
		}
	})
}

func FuzzQuestion(f *testing.F) {
	for _, question := range []string{
		"orders over $1.5k between 3 March 2024 and last month", "didn't the twenty-third cost >= 50%?", "Q1 of '24 at 2:30 pm",
	} {
		f.Add(question)
	}
	f.Fuzz(func(t *testing.T, question string) {
		tokens := text.Tokens(question)
		for _, token := range tokens {
			if token.Start < 0 || token.Start > token.End || token.End > len(question) {
				t.Fatalf("%+v is outside %q", token, question)
			}
		}
		for _, l := range text.Literals(question, tokens, time.Date(2025, 6, 15, 0, 0, 0, 0, time.UTC)) {
			if l.From < 0 || l.From >= l.To || l.To > len(tokens) {
				t.Errorf("%+v is outside %q", l, question)
			}
		}
	})
}
