package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask"
)

func TestFormatReply(t *testing.T) {
	table, err := tabask.NewTable("parcels", []string{"To", "Kg"}, [][]string{
		{"東京", "120"}, {"Oslo\x1b[2J\nNorth", "7"}, {"c", "1"}, {"d", "1"}, {"e", "1"}, {"f", "1"},
	})
	if err != nil {
		t.Fatal(err)
	}
	answer := func(r tabask.Reading) tabask.Reply {
		r.English = "the To"
		return tabask.Reply{Status: tabask.Answered, Readings: []tabask.Reading{r}}
	}
	tests := []struct {
		reply tabask.Reply
		want  string
	}{
		{answer(tabask.Reading{
			Rows: [][]string{{"東京"}}, RankedBy: &tabask.Ranking{Name: "Kg", Values: []string{"120"}},
			Unused: []string{"far", "away"}, Cells: [][2]int{{0, 0}, {0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}},
		}), `
東京 (Kg: 120)

Reading: the To
Ignored: far, away

From:
  row  To               Kg
    1  東京            120
    2  Oslo�[2J North    7
    3  c                 1
    4  d                 1
    5  e                 1
  and more rows
`},
		{answer(tabask.Reading{
			Columns: []string{"To"}, Rows: [][]string{{"東京"}, {"c"}},
			RankedBy: &tabask.Ranking{Name: "Kg", Values: []string{"120", "1"}},
		}), `
To     Kg
東京  120
c       1

Reading: the To
`},
		{tabask.Reply{Status: tabask.Declined, Reason: "too close to call", Readings: []tabask.Reading{
			{English: "the Kg", Rows: [][]string{{"120"}, {"7"}, {"1"}, {"1"}}, Unused: []string{"Rome"}},
			{English: "the To where Kg is 2"},
		}}, `
I don't know: too close to call

Nearest readings:
  1. the Kg
     gives 120; 7; 1 and 1 more
     ignores Rome
  2. the To where Kg is 2
     gives no rows
`},
	}
	for _, test := range tests {
		if got := "\n" + formatReply(&test.reply, table); got != test.want {
			t.Errorf("got%s\nwant%s", got, test.want)
		}
	}
}

func TestWideTableShowsOnlyUsedColumns(t *testing.T) {
	row := append(strings.Fields("1 2 3 4 5 6 7 8"), strings.Repeat("x", 40))
	table, err := tabask.NewTable("wide", strings.Fields("a b c d e f g h i"), [][]string{row})
	if err != nil {
		t.Fatal(err)
	}
	want := "\nFrom:\n  row  a  i\n    1  1  " + strings.Repeat("x", 31) + "…\n"
	if got := formatSource([][2]int{{0, 8}}, table); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongResultIsCut(t *testing.T) {
	shown := "n\n" + strings.Repeat("7\n", 100)
	for rows, want := range map[int]string{100: shown, 101: shown + "(first 100 of 101 rows; use --format csv to get them all)\n"} {
		if got := formatAnswer(tabask.Reading{Columns: []string{"n"}, Rows: slices.Repeat([][]string{{"7"}}, rows)}); got != want {
			t.Errorf("%d rows: got %q", rows, got)
		}
	}
}

func TestNumbersAlignRight(t *testing.T) {
	got := formatGrid("", []string{"To", "Paid"}, [][]string{{"Oslo", "-$1,200"}, {"Rio", "N/A"}, {"7", "$5"}})
	if want := "To       Paid\nOslo  -$1,200\nRio       N/A\n7          $5\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPrintableLines(t *testing.T) {
	if got := printableLines("a\x1b\nb\rc\n"); got != "a\ufffd\nb c\n" {
		t.Errorf("got %q", got)
	}
}

func TestJSONEscapesControlCharacters(t *testing.T) {
	var out strings.Builder
	if err := writeJSON(&out, "a<\x1b\x7f\u009b\u202e"); err != nil || out.String() != `"a<\u001b\u007f\u009b\u202e"`+"\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
