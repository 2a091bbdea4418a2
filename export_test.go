package tabask

import (
	"encoding/csv"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
)

func exported(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestExportLayout(t *testing.T) {
	tests := []struct {
		reading       Reading
		csv, markdown string
	}{
		{
			Reading{Columns: []string{"City"}, Rows: [][]string{{"Lyon, France"}, {""}}, RankedBy: &Ranking{"Sales", []string{"9", "-2"}}},
			"City,Sales\n\"Lyon, France\",9\n,-2\n",
			"| City | Sales |\n| --- | --- |\n| Lyon, France | 9 |\n|  | -2 |\n",
		},
		{Reading{Columns: []string{"City"}}, "City\n", "| City |\n| --- |\n"},
	}
	for _, test := range tests {
		if got := exported(t, test.reading.WriteCSV); got != test.csv {
			t.Errorf("got %q, want %q", got, test.csv)
		}
		if got := exported(t, test.reading.WriteMarkdown); got != test.markdown {
			t.Errorf("got %q, want %q", got, test.markdown)
		}
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	for prefix, cells := range map[string][]string{
		"'": {"=1+1", "+1", "-1+1", "-A1", "-", "@SUM(A1)", "\tx", "\rx", "\t-3", "  =1", " \tx", "\n=1", "\u00a0=1", "\ufeff=1", "＝1", "-3\n=1"},
		"":  {"-3", " -3", "-.5", "-1.5e-07", "-$1,200.50", "$-4", "-12%", "-5 €", "-5 EUR", "a=b", "2024-03", `a",=1`},
	} {
		for _, cell := range cells {
			r := Reading{Columns: []string{cell}, Rows: [][]string{{cell}}, RankedBy: &Ranking{cell, []string{cell}}}
			got, err := csv.NewReader(strings.NewReader(exported(t, r.WriteCSV))).ReadAll()
			line := []string{prefix + cell, prefix + cell}
			if err != nil || !reflect.DeepEqual(got, [][]string{line, line}) {
				t.Errorf("%q: got %q, %v", cell, got, err)
			}
		}
	}
}

func TestCSVKeepsABlankRow(t *testing.T) {
	r := Reading{Columns: []string{"City"}, Rows: [][]string{{""}, {"Oslo"}}}
	if got := exported(t, r.WriteCSV); got != "City\n\"\"\nOslo\n" {
		t.Errorf("got %q", got)
	}
}

func TestMarkdownHoldsNoMarkup(t *testing.T) {
	for cell, want := range map[string]string{
		"<b>R&D</b>":          "&lt;b&gt;R&amp;D&lt;/b&gt;",
		"![a](b.png)":         `!\[a\](b.png)`,
		"*a* _b_ ~c~ `d` $e$": "\\*a\\* \\_b\\_ \\~c\\~ \\`d\\` \\$e\\$",
		`a\|b`:                `a\\\|b`,
		"a\n# b\x1b":          "a # b\ufffd",
		"http://example.com":  `http\://example.com`,
		"-$1,200.50":          "-$1,200.50",
	} {
		r := Reading{Columns: []string{cell}, Rows: [][]string{{cell}}}
		if got := exported(t, r.WriteMarkdown); got != "| "+want+" |\n| --- |\n| "+want+" |\n" {
			t.Errorf("%q: got %q, want cells of %q", cell, got, want)
		}
	}
}

func TestExportReportsAFailedWrite(t *testing.T) {
	reader, writer := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	r := Reading{Columns: []string{"City"}}
	for _, write := range []func(io.Writer) error{r.WriteCSV, r.WriteMarkdown} {
		if err := write(writer); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v", err)
		}
	}
}
