package logic

import (
	"strings"
	"testing"
)

func TestParseErrors(t *testing.T) {
	for program, want := range map[string]string{
		``:                         `expected a name or a value at the end of the program`,
		`of(cuont(), all())`:       `unknown operator at character 4: "cuont(), all())"`,
		`of(count() all())`:        `expected "," or ")" at character 12: "all())"`,
		`of(count(), all()`:        `expected "," or ")" at the end of the program`,
		`exists(all()) é`:          `unexpected text at character 15: "é"`,
		`R[Année].Pays."Chi`:       `unclosed quote or bad escape at character 15: "\"Chi"`,
		`R[Year.Country`:           `expected "]" at character 7: ".Country"`,
		`R[Year].Country.all()`:    `expected a value at character 17: "all()"`,
		`date("2023-02-30")`:       `expected a date such as 2024, 2024-03-05 or xxxx-03 at character 1: "date(\"2023-02-30\")"`,
		`add(1e999, 1)`:            `the number is too large at character 5: "1e999, 1)"`,
		strings.Repeat("not(", 99): `the program is nested more than 40 deep at character 161: "not(not(not(not(not("`,
	} {
		if _, err := Parse(program); err == nil || err.Error() != want {
			t.Errorf("%s\ngot  %v\nwant %s", program, err, want)
		}
	}
}

func TestCheckErrors(t *testing.T) {
	olympics := tableOf(t, "olympics", olympicsCSV)
	for program, want := range map[string]string{
		`all()`:                                `all() is a set of rows, but a program must be a scalar, a truth or a list`,
		`R[Year].Continent.Asia`:               `the table has no column "Continent"`,
		`exists()`:                             `exists takes 1 argument, not 0`,
		`select(all())`:                        `select takes at least 2 arguments, not 1`,
		`of(all(), count())`:                   `argument 1 of of must be a measure, not all()`,
		`exists(first(all(), 1.5))`:            `argument 2 of first must be a whole number from 1, not 1.5`,
		`exists(blank(length(City)))`:          `argument 1 of blank must be a column, not length(City)`,
		`of(portion(count()), all())`:          `portion can only measure groups`,
		`exists(contains(City, Country))`:      `argument 2 of contains must be a text, not Country`,
		`totals(all(), count(), sum(Nations))`: ``,
	} {
		e, err := Parse(program)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if err := Check(e, olympics); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s\ngot  %s\nwant %s", program, got, want)
		}
	}
}

func TestHashTellsProgramsApart(t *testing.T) {
	a, b := Column("A"), Column("B")
	seen := map[uint64]*Expr{}
	for _, e := range []*Expr{a, b, Text("A"), Text("1"), Number(1), Call(Minus, a, b), Call(Minus, b, a), Call(Plus, a, b)} {
		if other, ok := seen[e.Hash()]; ok {
			t.Errorf("%s and %s have one hash", e, other)
		}
		seen[e.Hash()] = e
	}
}
