package logic

import (
	"encoding/csv"
	"os"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/table"
)

const ordersCSV = `Customer,Region,Amount,Qty,Ordered,Shipped,City,Score
Ann,North,$0.10,1,2023-01-15,2023-01-20 09:30,"Lyon, France",W 3-1
Bo,South,$0.20,2,2023-03-05,2023-03-06 23:10,"New York, USA",L 0-2
ann,North,$0.30,4,2023-03-31,,"Paris, France",W 2-0
Cy,,$12.00,4,2023-11-02,2023-11-12 00:05,Zürich,W 1-0
Di,South,,9,2024-03-10,2024-03-10 14:00,"Lyon, France",L 1-4
Total,,$12.60,20,,,,`

func tableOf(t testing.TB, name, content string) *table.Table {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(content)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	tab, err := table.New(name, records[0], records[1:])
	if err != nil {
		t.Fatal(err)
	}
	return tab
}

func checked(t testing.TB, program string, tab *table.Table) *Expr {
	t.Helper()
	e, err := Parse(program)
	if err == nil {
		err = Check(e, tab)
	}
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return e
}

// Each example is a paragraph of four lines: a name, a program on the orders, its result and its English.
func TestOperators(t *testing.T) {
	content, err := os.ReadFile("testdata/operators.txt")
	if err != nil {
		t.Fatal(err)
	}
	orders, db := tableOf(t, "orders", ordersCSV), openDatabase(t)
	load(t, db, orders)
	named := map[string]bool{}
	for example := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(content), "\r", "")), "\n\n") {
		lines := strings.Split(example, "\n")
		if len(lines) != 4 {
			t.Fatalf("not four lines:\n%s", example)
		}
		named[lines[0]] = true
		t.Run(lines[0], func(t *testing.T) {
			e := checked(t, lines[1], orders)
			result := NewRunner(orders).Run(e)
			for i, got := range []string{e.String(), strings.TrimSpace(printed(result)), English(e)} {
				if got != lines[i+1] {
					t.Errorf("got  %s\nwant %s", got, lines[i+1])
				}
			}
			if query, ok := SQL(e, orders, SQLite); ok {
				checkQuery(t, db, query, result)
			}
		})
	}
	for _, op := range Operators() {
		if !named[op.Name] {
			t.Errorf("%s has no example", op.Name)
		}
	}
}

func TestAwkwardTables(t *testing.T) {
	const (
		season    = "Game,Date\nA,October 30\nB,December 28\nC,January 4\nD,March 1"
		carried   = "Game,Date\nA,\"March 5, 2019\"\nB,June 1\nC,November 2\nD,\"March 9, 2020\"\nE,June 1"
		finishes  = "Driver,Pos\nA,1\nB,2\nC,DNF\nD,3\nE,\nF,4"
		subtotals = "Area,Shop,Sales\nNorth,a,1\nNorth,b,2\nNorth total,,3\nSouth,c,4\nSouth,d,5\nSouth total,,9"
		ratios    = "Name,A,B\np,0.1,0.3\nq,1,3\nr,0.7,2.1\ns,1,4\nt,1,0"
		tiny      = "Name,P\na,0.000000000001\nb,0.000000000002\na,0.000000000002"
		times     = "Train,Leaves\nA,9:05\nB,13:45\nC,12:10 am\nD,3:20 pm"
	)
	for _, c := range []struct{ name, table, program, want string }{
		{"a season rises over New Year", season, `select(top(all(), Date, 1), Game)`, "D"},
		{"a season compares over New Year", season, `select(greater(Date, date("xxxx-12")), Game)`, "C; D"},
		{"a season's days run over New Year", season, `days_between(of(only(Date), is(Game, "B")), of(only(Date), is(Game, "C")))`, "7"},
		{"a season's months are in its order", season, `summary(group(all(), month_of(Date)))`, "October; December; January; March"},
		{"a missing year is ignored", season, `R[Game].Date.date("2020-01-04")`, "C"},
		{"one spelling in two years", carried, `select(top(all(), Date, 1), Game)`, "E"},
		{"a word is not a number", finishes, `select(is_not(Pos, 1), Driver)`, "B; C; D; F"},
		{"a word does not rank", finishes, `select(top(all(), Pos, 1), Driver)`, "F"},
		{"a word among numbers is found", finishes, `R[Driver].Pos.dnf`, "C"},
		{"a word groups after numbers", finishes, `summary(group(all(), Pos))`, "1; 2; 3; 4; DNF; "},
		{"subtotals are not added", subtotals, `of(sum(Sales), mentions(Area, "north"))`, "3"},
		{"a subtotal can be named", subtotals, `select(mentions(Area, "south total"), Sales)`, "9"},
		{"a subtotal's figure is no label", subtotals, `R[Area].Sales."9"`, "(nothing)"},
		{"next skips a subtotal", subtotals, `select(next(is(Shop, "b")), Shop)`, "c"},
		{"a run crosses a subtotal", subtotals, `of(streak(), all())`, "4"},
		{"equal ratios tie", ratios, `select(top(all(), over(A, B), 1), Name)`, "p; q; r"},
		{"equal ratios cancel", ratios, `of(spread(over(A, B)), first(all(), 3))`, "0"},
		{"tiny averages do not tie", tiny, `summary(top_groups(group(all(), Name), average(P), 1))`, "b"},
		{"times of day", times, `select(all(), hour_of(Leaves))`, "9; 13; 0; 15"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tab, db := tableOf(t, "t", c.table), openDatabase(t)
			e := checked(t, c.program, tab)
			result := NewRunner(tab).Run(e)
			if got := printed(result); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if query, ok := SQL(e, tab, SQLite); ok {
				load(t, db, tab)
				checkQuery(t, db, query, result)
			}
		})
	}
}
