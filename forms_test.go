package tabask

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tabask/tabask/internal/logic"
)

type sale struct {
	id, region string
	day        time.Time
	cents      int
	rate       int // a percentage, or -1 for none
}

func drawSales(t *rapid.T) []sale {
	regions := rapid.SampledFrom([]string{"North", "South", "Far East"})
	// The first sale settles the date order and the decimal mark.
	sales := []sale{{"9007199254740993000", "North", time.Date(2024, 3, 25, 0, 0, 0, 0, time.UTC), 123456, 5}}
	for i := range rapid.IntRange(3, 70).Draw(t, "rows") {
		sales = append(sales, sale{
			id: fmt.Sprintf("90071992547409930%02d", i+1), region: regions.Draw(t, "region"),
			day:   sales[0].day.AddDate(0, 0, rapid.IntRange(-400, 400).Draw(t, "day")),
			cents: rapid.IntRange(-200000, 300000000).Draw(t, "cents"), rate: rapid.IntRange(-1, 9).Draw(t, "rate"),
		})
	}
	return sales
}

// spelling is one way to save the sales.
type spelling struct {
	delimiter                   rune
	mark, separator, sign, none string
	brackets, percent, shouting bool
	dates                       []string
}

func (s spelling) amount(cents int) string {
	whole := fmt.Sprint(max(cents, -cents) / 100)
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + s.separator + whole[at:]
	}
	amount := fmt.Sprintf(s.sign, fmt.Sprintf("%s%s%02d", whole, s.mark, max(cents, -cents)%100))
	switch {
	case cents >= 0:
		return amount
	case s.brackets:
		return "(" + amount + ")"
	}
	return "-" + amount
}

func (s spelling) rows(sales []sale) [][]string {
	rows := [][]string{{"Region", "Id", "Day", "Amount", "Rate"}}
	for i, sale := range sales {
		rate := fmt.Sprint(sale.rate)
		if sale.rate < 0 {
			rate = s.none
		} else if s.percent {
			rate += "%"
		}
		if s.shouting && i%2 == 1 {
			sale.region, rate = " "+strings.ToUpper(sale.region)+"  ", rate+" "
		}
		rows = append(rows, []string{sale.region, sale.id, sale.day.Format(s.dates[i%len(s.dates)]), s.amount(sale.cents), rate})
	}
	return rows
}

func drawSpelling(t *rapid.T) spelling {
	marks := rapid.SampledFrom([][2]string{{".", ""}, {".", ","}, {",", ""}, {",", "."}, {",", "\u00a0"}, {".", "'"}}).Draw(t, "marks")
	return spelling{
		delimiter: rapid.SampledFrom([]rune(",;\t|")).Draw(t, "delimiter"), mark: marks[0], separator: marks[1],
		sign:     rapid.SampledFrom([]string{"%s", "$%s", "%s €", "GBP %s"}).Draw(t, "sign"),
		none:     rapid.SampledFrom([]string{"", "N/A", "-", "NA", "null"}).Draw(t, "none"),
		brackets: rapid.Bool().Draw(t, "brackets"), percent: rapid.Bool().Draw(t, "percent"), shouting: rapid.Bool().Draw(t, "shouting"),
		dates: rapid.SampledFrom([][]string{
			{time.DateOnly}, {"2/1/2006"}, {"01/02/06"}, {"02.01.2006"}, {"02-01-2006"}, {"2/1/2006", "Jan 2, 2006", "2-Jan-06", time.DateOnly},
		}).Draw(t, "dates"),
	}
}

// clutter lays the rows out as a report.
func clutter(t *rapid.T, rows [][]string, total string) [][]string {
	wanted := func(what string) bool { return rapid.Bool().Draw(t, what) }
	line := func(cells ...string) []string { return append(cells, make([]string, 5-len(cells))...) }
	if wanted("ragged") {
		line = func(cells ...string) []string { return cells }
	}
	if wanted("repeated header") {
		rows = slices.Insert(rows, 3, rows[0])
	}
	if wanted("empty row") {
		rows = slices.Insert(rows, rapid.IntRange(1, len(rows)).Draw(t, "at"), line())
	}
	if wanted("total") {
		rows = append(rows, []string{"Total", "", "", total, ""})
	}
	rows = slices.Concat(
		rapid.SampledFrom([][][]string{
			nil, {line()}, {line("Sales report")}, {line("Sales"), line("Printed:", "2025-01-31"), line()}, {line("Shop", "Quay Street")},
		}).Draw(t, "title"),
		rows,
		rapid.SampledFrom([][][]string{
			nil, {line("Source: the tills")}, {line(), line("All amounts are before tax."), line("* estimated")},
		}).Draw(t, "notes"))
	if wanted("empty columns") {
		for i, row := range rows {
			if len(row) == 5 {
				rows[i] = slices.Concat([]string{""}, row[:2], []string{""}, row[2:], []string{""})
			}
		}
	}
	return rows
}

func saved(rows [][]string, delimiter rune) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma = delimiter
	_ = w.WriteAll(rows) // a strings.Builder takes everything
	return out.String()
}

func TestEveryFormGivesTheAnswersOfTheCleanFile(t *testing.T) {
	column := logic.Column
	all := logic.Call(logic.All)
	of := func(op *logic.Operator, name string) *logic.Expr {
		return logic.Call(logic.Of, logic.Call(op, column(name)), all)
	}
	programs := []*logic.Expr{
		logic.Call(logic.Of, logic.Call(logic.Count), all),
		of(logic.Sum, "Amount"), of(logic.Average, "Rate"), of(logic.CountDistinct, "Id"), of(logic.CountDistinct, "Region"),
		logic.Call(logic.Select, logic.Call(logic.SortUp, all, column("Day")), column("Id")),
		logic.Call(logic.Select, logic.Call(logic.SortUp, all, column("Amount")), column("Id")),
		logic.Call(logic.Of, logic.Call(logic.Sum, column("Amount")), logic.Call(logic.Is, column("Region"), logic.Text("North"))),
	}
	clean := spelling{delimiter: ',', mark: ".", sign: "%s", dates: []string{time.DateOnly}}
	rapid.Check(t, func(t *rapid.T) {
		sales, form := drawSales(t), drawSpelling(t)
		total := 0
		for _, s := range sales {
			total += s.cents
		}
		file := saved(clutter(t, form.rows(sales), form.amount(total)), form.delimiter)
		want, got := readText(t, saved(clean.rows(sales), ','), Settings{}), readText(t, file, Settings{})
		if !slices.Equal(got.Columns(), want.Columns()) {
			t.Fatalf("the columns are %q in\n%s", got.Columns(), file)
		}
		for _, program := range programs {
			if !logic.NewRunner(got.data).Run(program).Equal(logic.NewRunner(want.data).Run(program)) {
				t.Fatalf("%s differs in\n%s", program, file)
			}
		}
		if slices.ContainsFunc(got.Describe().Guesses, func(g Guess) bool { return g.Open }) {
			t.Fatalf("a guess is open in\n%s", file)
		}
	})
}

func readText(t rapid.TB, file string, settings Settings) *Table {
	t.Helper()
	table, err := ReadOptions{Settings: settings}.Read(strings.NewReader(file), "sales.csv")
	if err != nil {
		t.Fatalf("%v in\n%s", err, file)
	}
	return table
}

func TestHeaderAndRowsAreFound(t *testing.T) {
	for _, c := range []struct {
		file, columns string
		rows          int
	}{
		{"Region,2024,,2025,\n,Q1,Q2,Q1,Q2\nNorth,1,2,3,4\nSouth,5,6,7,8\n", "Region|2024 Q1|2024 Q2|2025 Q1|2025 Q2", 2},
		{"Shops\n,Sales,,Costs,\nRegion,2023,2024,2023,2024\nNorth,1,2,3,4\nSouth,5,6,7,8\n", "Region|Sales 2023|Sales 2024|Costs 2023|Costs 2024", 2},
		{"Team,Goals,Goals\nTeam,For,Against\nOtters,3,1\nVoles,0,2\n", "Team|Goals For|Goals Against", 2},
		{"Team,Goals,\n,For,Against\nOtters,3,1\nVoles,0,2\n", "Team|Goals For|Goals Against", 2},
		{",2024,,2025\n,Q3,Q4,Q1\nShop,,,\nRye,1,2,3\nEly,3,4,5\n", "Shop|2024 Q3|2024 Q4|2025 Q1", 2},
		{"Details,,Values,\nShop,Town,Sales,Costs\nA,Rye,1,2\nB,Ely,3,4\n", "Shop|Town|Sales|Costs", 2},
		{"Item,Count,Weight,Price\n,-,kg,[$]\nA,1,2,3\nB,4,5,6\n", "Item|Count|Weight (kg)|Price ($)", 2},
		{"```csv\nName,Score\nAnn,4\nBo,3\n```\n", "Name|Score", 2},
		{"Red,Points,Blue,Points\nAnn,3,Bo,1\nBo,2,Cy,5\n", "Red|Red Points|Blue|Blue Points", 2},
		{"League,League,League\nTeam,For,Against\nOtters,3,1\nVoles,0,2\n", "Team|For|Against", 2},
		{"Home,Goals,Away,Goals\nOtters,3,Voles,1\n", "Home|Goals|Away|Goals 2", 1},
		{",name,score\n0,Ann,absent\n1,Bo,3\n2,Cy,4\n", "Column 1|name|score", 3},
		{",score\nAnn,4\nBo,3\n", "Column 1|score", 2},
		{"Name,\nAnn,4\nBo,3\n", "Name|Column 2", 2},
		{"Name,,Town\nAnn,x,Rye\nBo,y,Ely\n", "Name|Column 2|Town", 2},
		{"Name,Town,\nAnn,Rye,moved\nBo,Ely,\n", "Name|Town|Column 3", 2},
		{"Team,1,2,3\nOtters,4,0,2\nVoles,1,1,7\n", "Team|1|2|3", 2},
		{"Town,2023,2024\nRye,410,395\nEly,88,97\n", "Town|2023|2024", 2},
		{"Ann,2025-01-31,4.50\nBo,2025-02-01,3.25\n", "Column 1|Column 2|Column 3", 2},
		{"Name,Score\nAnn,4\nBo,3\nZoe van der Berg,\n", "Name|Score", 3},
		{"Name,Score\nAnn,4\nBo,3\n,\nZoe,\n", "Name|Score", 3},
		{"Name,Score,Remark\nAnn,4,\nBo,3,\n", "Name|Score|Remark", 2},
		{"Scores\n\nPoints\n4\n\n3\n", "Points", 3},
		{"Name\n\nAnn\nBo\n", "Name", 3},
	} {
		table := readText(t, c.file, Settings{})
		if got := strings.Join(table.Columns(), "|"); got != c.columns || table.Len() != c.rows {
			t.Errorf("%q: got %s and %d rows, want %s and %d", c.file, got, table.Len(), c.columns, c.rows)
		}
	}
}

func TestSummaryRowsAreSetAside(t *testing.T) {
	const sales = "Shop,Sales\nRye,10\nEly,25\nLooe,40\n"
	for file, want := range map[string]int{
		sales + ",75\n":                  3,
		sales + ",74\n":                  4,
		sales + "Bude,75\n":              4,
		sales + "Summe,75\n":             3,
		sales + "Total,75\nAverage,25\n": 3,
		sales + "Mean,25\nTotal,75\n":    3,
		sales + "Average,31\n":           4,
		"Area,Shop,Sales\nEast,Rye,10\nEast,Ely,25\nEast Total,,35\nWest,Looe,40\nSubtotal,,40\nGrand Total,,75\n": 3,
	} {
		if got := readText(t, file, Settings{}).Describe().Rows; got != want {
			t.Errorf("%q: got %d rows, want %d", file, got, want)
		}
	}
}
