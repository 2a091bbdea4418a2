package text

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func cellEqual(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

func TestCellQuantities(t *testing.T) {
	for want, spellings := range map[float64]string{
		1234.5:  "1234.5|1,234.50|1.234,50|1 234,5|1\u00a0234.5|1'234.50|$1,234.50|1.234,50 €|USD 1234.5|1234.5 EUR|US$ 1,234.5|1.2345e3",
		-325.5:  "-325.5|−325.50|–325.5|(325.50)|($325.50)|$(325.50)|-$325.50|$-325.50|325.50-|(325.5%)",
		4350000: "4.35 million|$4.35m|4.35M|€4,35 mn|4,350,000|4.350.000|43,50,000|4.35E+06|4.35×10^6|4350k",
		3:       "3|3rd|T3|T-3|=3|3=|#3|3.|No. 3|3*|3†|3[12]|3[a]|3²|+3|~3|3%|3 kg|3 km/h|3 °C|3 m2|3m|3B| 3 ",
		5.5:     "5½|5 ½|5 1/2|5+1⁄2|5,5|５．５",
		0.5:     ".500|½|0,500|5e-1",
	} {
		for s := range strings.SplitSeq(spellings, "|") {
			if got := ReadCellNumber(s, CellStyle{}); got.Value != want || got.Shape != CellQuantity {
				t.Errorf("%q: got %+v, want the quantity %v", s, got, want)
			}
		}
	}
}

func TestCellShapes(t *testing.T) {
	none := math.NaN()
	for _, c := range []struct {
		cell          string
		style         CellStyle
		shape         CellShape
		value, second float64
	}{
		{"Lyon", CellStyle{}, CellWords, none, none},
		{"Infinity", CellStyle{}, CellWords, none, none},
		{"Lyon[3]", CellStyle{}, CellWords, none, none},
		{"[3]", CellStyle{}, CellWords, none, none},
		{"1.234", CellStyle{}, CellQuantity, 1.234, none},
		{"1.234", CellStyle{DecimalComma: true}, CellQuantity, 1234, none},
		{"1,234", CellStyle{DecimalComma: true}, CellQuantity, 1.234, none},
		{"3/4", CellStyle{Fractions: true}, CellQuantity, 0.75, none},
		{"3/4", CellStyle{}, CellPair, 3, 4},
		{"00742", CellStyle{}, CellCode, 742, none},
		{"12345678901234567", CellStyle{}, CellCode, 12345678901234567, none},
		{"ORD-1001", CellStyle{}, CellLabel, 1001, none},
		{"555-123-4567", CellStyle{}, CellLabel, 555, 123},
		{"1:23.4", CellStyle{}, CellDuration, 83.4, none},
		{"+1:02:03", CellStyle{}, CellDuration, 3723, none},
		{"1.23.45", CellStyle{ExpectTimes: true}, CellDuration, 83.45, none},
		{"14:30", CellStyle{}, CellDuration, 870, none},
		{"14:30", CellStyle{Clock: true}, CellDuration, 52200, none},
		{"2:30 p.m.", CellStyle{}, CellDuration, 52200, none},
		{"12 AM", CellStyle{}, CellDuration, 0, none},
		{"1 hr 30 min", CellStyle{}, CellDuration, 5400, none},
		{`4h 12' 30"`, CellStyle{}, CellDuration, 15150, none},
		{`+ 45"`, CellStyle{}, CellDuration, 45, none},
		{"W 21–14 (OT)", CellStyle{}, CellPair, 21, 14},
		{"3:1", CellStyle{}, CellPair, 3, 1},
		{"1999–00", CellStyle{}, CellSeason, 1999, 2000},
		{"1990/1994", CellStyle{}, CellSeason, 1990, 1994},
		{"5 ft 9 in (1.75 m)", CellStyle{}, CellHeight, 5.75, 9},
		{"6′3″", CellStyle{}, CellHeight, 6.25, 3},
		{"12 (3rd)", CellStyle{}, CellMixed, 12, 3},
		{"Round 4", CellStyle{}, CellMixed, 4, none},
		{"U-21", CellStyle{}, CellMixed, 21, none},
		{"18\n(−8)", CellStyle{}, CellMixed, 18, -8},
		{"72 km2 (28 sq mi)", CellStyle{}, CellMixed, 72, 28},
	} {
		got := ReadCellNumber(c.cell, c.style)
		if got.Shape != c.shape || !cellEqual(got.Value, c.value) || !cellEqual(got.Second, c.second) {
			t.Errorf("%q: got %+v, want shape %d with %v and %v", c.cell, got, c.shape, c.value, c.second)
		}
	}
}

func TestCellDates(t *testing.T) {
	for want, spellings := range map[Date]string{
		{Year: 2019, Month: 3, Day: 5}: "2019-03-05|2019/3/5|3/5/2019|03/05/19|March 5, 2019|5 March 2019|5th of March 2019|5-Mar-19|05MAR2019|" +
			"Mar. 5, 19|5 Mar 19|Tue, 5 Mar 2019|2019 March 5|March 5, 2019[2]|5–7 March 2019|March 5 – April 2, 2019|5 March 2019 (aged 24)|listed 2019-03-05",
		{Year: 2019, Month: 3, Day: 5, Clock: 52201}: "2019-03-05 14:30|2019-03-05T14:30:00.250Z|2019-03-05 14:30:00+01:00|3/5/2019 2:30 PM|March 5, 2019 at 2:30 pm EST",
		{Year: 1987, Month: 12, Day: 28}:             "28/12/87|12/28/1987|28. 12. 1987|December 28 – January 3, 1988",
		{Year: 2019, Month: 3}:                       "March 2019|Mar-19|March '19|03/2019",
		{Month: 3, Day: 5}:                           "March 5|5-Mar|March 5–19|Sat. March 5",
		{Month: 3}:                                   "March|MAR",
		{}:                                           "3.14|2019|3-1|10-5-1|1.2.10|10.11.12.13|Theresa May|2019-02-30|31 April 2004|2018-19|Monday|",
	} {
		for s := range strings.SplitSeq(spellings, "|") {
			if got := ReadCellDate(s, CellStyle{}).Date; got != want {
				t.Errorf("%q: got %v, want %v", s, got, want)
			}
		}
	}
}

func TestRangeOfDaysIsNoDateInDigits(t *testing.T) {
	if got := ReadCellDate("4–7 Feb", CellStyle{ExpectDates: true}).Date; got != (Date{Month: 2, Day: 4}) {
		t.Errorf("got %v, want 4 February", got)
	}
}

func TestPlainNumbersAreReadAsTheGeneralReaderWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.StringMatching(`-?[0-9]{1,9}(\.[0-9]{1,8})?`).Draw(t, "number")
		want := ReadCellNumber(" "+s, CellStyle{}) // the space leads past the fast path
		if got := ReadCellNumber(s, CellStyle{}); got.Value != want.Value || got.Shape != want.Shape || got.Year != want.Year {
			t.Fatalf("%q: got %+v, want %+v", s, got, want)
		}
		if value, decimals, ok := PlainAmount(s); ok && (value != want.Value || decimals != want.Decimals || want.Shape != CellQuantity || want.Year) {
			t.Fatalf("%q: got %v with %d decimals, want %+v", s, value, decimals, want)
		}
	})
}

func TestCellParts(t *testing.T) {
	for cell, want := range map[string][]string{
		"Lyon, France":         {"Lyon", "France"},
		"Ann\nBo; Cy":          {"Ann", "Bo", "Cy"},
		"A / B":                {"A", "B"},
		"Guard/Forward":        {"Guard", "Forward"},
		"Ute Lang (GER)":       {"Ute Lang", "GER"},
		"Ute (Bonn, GER), Eva": {"Ute", "Bonn, GER", "Eva"},
		"1,200 km/h":           {"1,200 km/h"},
		"March 5, 2019":        {"March 5, 2019"},
		"Acme, Inc.":           {"Acme, Inc."},
		"":                     {""},
	} {
		if got := CellParts(cell); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", cell, got, want)
		}
	}
}

func TestCellReadersAcceptAnyText(t *testing.T) {
	pieces := strings.Split(`0|1|12|345|2019|.|,|:|-|/| |(|)|[|]|$|%|'|"|e|x|t|m|h|pm|ft|Mar|½|⁄|–|é`, "|")
	rapid.Check(t, func(t *rapid.T) {
		style := rapid.Make[CellStyle]().Draw(t, "style")
		s := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 9).Draw(t, "pieces"), "")
		if n := ReadCellNumber(s, style); math.IsInf(n.Value, 0) || n.Shape == CellWords && !math.IsNaN(n.Value) {
			t.Fatalf("%q: %+v", s, n)
		}
		if d := ReadCellDate(s, style).Date; d.Month > 12 || d.Day > 31 || !d.IsZero() && d.Month == 0 {
			t.Fatalf("%q: %v", s, d)
		}
		for _, part := range CellParts(s) {
			if !strings.Contains(s, part) {
				t.Fatalf("%q has no part %q", s, part)
			}
		}
	})
}
