package dataset

import (
	"strconv"
	"strings"
	"testing"
)

// grid reads rows separated by ";" and cells separated by "|".
func grid(s string) Grid {
	rows := Grid{}
	if s != "" {
		for row := range strings.SplitSeq(s, ";") {
			rows = append(rows, strings.Split(row, "|"))
		}
	}
	return rows
}

func TestWikiMatching(t *testing.T) {
	tests := []struct {
		want, got string
		right     bool
	}{
		{"Sao Paulo", "SÃO  PAULO", true},
		{"Lyon", `"Lyon (France)"[3]†`, true},
		{"Acme Inc", "Acme Inc.", true},
		{"1990-91", "1990–91", true},
		{"[a]", "[b]", false},
		{"(a)", "(b)", false},
		{"1,200", "1200.0", true},
		{"1200", "1,200", false},
		{"5 years", "5", true},
		{"3rd", "3", true},
		{"5 million", "5", false},
		{"5 March", "5", false},
		{"2.5", "2.5000001", true},
		{"2.5", "2.501", false},
		{"16", "0x10", false},
		{"2004", "2004-xx-xx", true},
		{"2004-03-xx", "2004-3-XX", true},
		{"2004-03-xx", "2004-03-01", false},
		{"a;b", "b;a;B", true},
		{"a;b", "b|a", true},
		{"a;b", "a;a", false},
		{"a", "a;b", false},
		{"a", "", false},
	}
	for _, test := range tests {
		m := Example{Wiki: true, Answer: grid(test.want)}.Matcher()
		if got := m.Matches(grid(test.got)); got != test.right {
			t.Errorf("%q for %q: got %v", test.got, test.want, got)
		}
	}
}

func TestRowMatching(t *testing.T) {
	tests := []struct {
		id, kind, want, got string
		right, exactly      bool
	}{
		{"", "", "Straße 1", " STRASSE  1", true, true},
		{"", "", "1257.98", "$1,257.98", true, true},
		{"", "", "360", "360,00 US$", true, true},
		{"", "", "3.33", "3.3333", true, true},
		{"", "", "3.3", "3.3333", false, false},
		{"", "", "007", "7", false, false},
		{"", "", "2.66", "2.6666", false, false},
		{"databench-1", "", "2.66", "2.6666", true, true},
		{"", "", "N|1;S|2", "2|S;1|N", true, true},
		{"", "", "N|1;S|2", "N|2;S|1", false, false},
		{"", "", "Ada", "Ada|36", true, false},
		{"", "", "Ada", "Ada|London", false, false},
		{"", "", "Ada", "Ada|36|1", false, false},
		{"", "", "36", "36|1", false, false},
		{"", "", "yes", "yes|1", false, false},
		{"", "", "a;b", "b;a;b", true, true},
		{"", "sort", "a;b", "b;a", false, false},
		{"", "top_n", "a;a;b", "a;a;b", true, true},
		{"", "top_n", "a;a;b", "a;b", false, false},
		{"", "", "", "", true, true},
		{"", "", "", "a", false, false},
		{"", "", "a", "", false, false},
	}
	for _, test := range tests {
		m := Example{ID: test.id, Kind: test.kind, Answer: grid(test.want)}.Matcher()
		right, exactly := m.Matches(grid(test.got)), m.MatchesExactly(grid(test.got))
		if right != test.right || exactly != test.exactly {
			t.Errorf("%+v: got %v, exactly %v", test, right, exactly)
		}
	}
}

func TestNothingMatchesAnUnanswerableExample(t *testing.T) {
	if (Example{Unanswerable: true}).Matcher().Matches(Grid{}) {
		t.Error("no rows matched")
	}
}

// counting is a million rows of 0, 1, 2 and so on, which counts the cells read.
type counting struct{ reads int }

func (*counting) Len() int   { return 1_000_000 }
func (*counting) Width() int { return 1 }
func (c *counting) Cell(row, _ int) string {
	c.reads++
	return strconv.Itoa(row)
}

func TestLongWrongResultIsRejectedEarly(t *testing.T) {
	for _, wiki := range []bool{false, true} {
		var rows counting
		if (Example{Wiki: wiki, Answer: grid("0;1")}).Matcher().Matches(&rows) || rows.reads > 4 {
			t.Errorf("wiki %v: matched, or read %d cells", wiki, rows.reads)
		}
	}
}
