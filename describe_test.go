package tabask

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

const report = `Spring sales;;;
;;;
Shop;Day;Amount;
Rye;3/4/2025;1.200,50 €;
Shop;Day;Amount;
Ely;5/4/2025;N/A;
Rye;6/4/2025;99,50 €;
Total;;1.300,00 €;
Source: the tills;;;
`

func TestDescribeShowsWhatWasSetAsideAndGuessed(t *testing.T) {
	d := readText(t, report, Settings{}).Describe()
	if d.Rows != 3 || !slices.Equal(d.HeaderRows, []int{3}) {
		t.Errorf("got %d rows under the header %v, want 3 under row 3", d.Rows, d.HeaderRows)
	}
	var parts []string
	for _, part := range d.SetAside {
		parts = append(parts, countOf(part.Count, part.What)+strings.Join(slices.Insert(part.Text, 0, ""), ": "))
	}
	want := []string{
		"1 title row: Spring sales", "1 total row: Total | 1.300,00 €", "1 repeated header", "1 note: Source: the tills", "1 empty row", "1 empty column",
	}
	if !slices.Equal(parts, want) {
		t.Errorf("set aside %q, want %q", parts, want)
	}
	amount := ColumnDescription{
		Name: "Amount", Kind: "number", Units: []string{"€"}, Decimal: DecimalComma, Distinct: 2, Blanks: 1, Samples: []string{"1.200,50 €", "99,50 €"},
	}
	if !reflect.DeepEqual(d.Columns[2], amount) {
		t.Errorf("got %+v, want %+v", d.Columns[2], amount)
	}
	open := slices.DeleteFunc(d.Guesses, func(g Guess) bool { return !g.Open })
	if len(open) != 1 || open[0].Flag != datesFlags || !slices.Equal(open[0].Columns, []string{"Day"}) {
		t.Errorf("the open guesses are %+v, want only the order of Day", open)
	}
}

func TestSettingsOverrideGuesses(t *testing.T) {
	d := readText(t, report, Settings{HeaderRow: 3, Dates: MonthFirst, KeepTotals: true, Kinds: map[string]Kind{"AMOUNT": "text"}}).Describe()
	if d.Rows != 4 || d.Columns[1].Dates != MonthFirst || d.Columns[2].Kind != "text" || len(d.Guesses) != 1 {
		t.Errorf("got %+v", d)
	}
	d = readText(t, "a,b\n007,20250304\n012,20250305\n", Settings{HeaderRow: NoHeader, Kinds: map[string]Kind{"Column 1": "number", "Column 2": "date"}}).Describe()
	if d.Rows != 3 || d.Columns[0].Kind != "number" || d.Columns[1].Kind != "date" || d.Columns[1].Unreadable != 1 {
		t.Errorf("got %+v", d)
	}
	for want, settings := range map[string]Settings{
		"among the first":    {HeaderRow: 40},
		"it is empty":        {HeaderRow: 2},
		"unknown date order": {Dates: "dmy"},
		"unknown kind":       {Kinds: map[string]Kind{"Shop": "word"}},
		"the columns are":    {Kinds: map[string]Kind{"Store": "text"}},
	} {
		if _, err := (ReadOptions{Settings: settings}).Read(strings.NewReader(report), "sales.csv"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want an error with %q", settings, err, want)
		}
	}
}

func TestEveryKindCanBeForcedOnAnyColumn(t *testing.T) {
	model := builtIn(t)
	for kind := range settableKinds {
		table := readText(t, "Name,Empty,Score\nAnn,,3-1\nBo,,4.5\n", Settings{Kinds: map[string]Kind{"Name": kind, "Empty": kind, "Score": kind}})
		if got := table.Describe().Columns[0].Kind; got != kind {
			t.Errorf("got %s, want %s", got, kind)
		}
		if _, err := model.Suggest(t.Context(), table, Options{}); err != nil {
			t.Error(err)
		}
	}
}

func TestSuggestedQuestionsAreAnswered(t *testing.T) {
	model, table := builtIn(t), readText(t, bills+"Cup,1,4,EUR\n", Settings{})
	questions, err := model.Suggest(t.Context(), table, Options{})
	if err != nil || len(questions) == 0 {
		t.Fatalf("got %q, %v", questions, err)
	}
	for _, question := range questions {
		if reply, err := model.Ask(t.Context(), table, question, Options{}); err != nil || reply.Status != Answered {
			t.Errorf("%s: got %+v, %v", question, reply, err)
		}
	}
}
