package tabask

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
)

func readNamed(t *testing.T, file, name string) *Table {
	t.Helper()
	table, err := Read(strings.NewReader(file), name)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// checked runs a program as a reading of a question, and gives its first value and the objection to it.
func checked(t *testing.T, table *Table, question string, program *logic.Expr) (value, objection string) {
	t.Helper()
	q, err := table.linkerFor(builtIn(t).learned.Vectors).Link(question, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	result := logic.NewRunner(table.data).Run(program)
	return result.At(0, 0).String(), (&checker{table.data, q}).objection(parser.Candidate{Program: program, Result: result})
}

func TestObjections(t *testing.T) {
	const (
		merged = `<table><tr><th>Order<th>Item<th>Price<th>Postage<tr><td colspan=4>Spring
			<tr><td rowspan=2>A<td>Lamp<td>5<td rowspan=2>10<tr><td>Desk<td>7<tr><td>B<td>Vase<td>9<td>4<tr><td>C<td>Cup<td colspan=2>3</table>`
		costs = "Item,Cost\nA,3\nB,4\nC,5\n"
		euros = "Item,Price\nLamp,€50\nDesk,€150\n"
	)
	call, column, all := logic.Call, logic.Column, logic.Call(logic.All)
	over := func(name string) *logic.Expr {
		return call(logic.Of, call(logic.Count), call(logic.Greater, column(name), logic.Number(100)))
	}
	for _, c := range []struct {
		file, question string
		program        *logic.Expr
		want           string // the value or, after "no: ", a part of the objection
	}{
		{merged, "what?", total("Postage", all), `no: "10" in Postage is merged`},
		{merged, "what?", total("Postage", where("Item", "Desk")), "10"},
		{merged, "what?", total("Price", where("Order", "A")), "12"},
		{merged, "what?", call(logic.Of, call(logic.Sum, call(logic.Plus, column("Price"), column("Postage"))), where("Order", "C")), "no: merged"},
		{merged, "total price in spring", total("Price", all), `no: "Spring" is a section heading`},

		{costs + "D,\"12,5O\"\n", "what?", total("Cost", all), `no: mistyped amount, such as "12,5O"`},
		{costs + "D,4O\n", "what?", total("Cost", all), `no: "4O"`},
		{costs + "D,l2\n", "what?", total("Cost", all), `no: "l2"`},
		{costs + "D,approx 40\n", "what?", total("Cost", all), `no: "approx 40"`},
		{costs + "D,approx 40\n", "what?", total("Cost", where("Item", "A")), "3"},
		{costs + "D,ask Jo\nE,TBD\nF,8 (paid)\n", "what?", total("Cost", all), "20"},

		{euros, "how many over $100?", over("Price"), "no: is in $, but Price is in €"},
		{euros, "how many over 100 pounds?", over("Price"), "no: is in £"},
		{euros, "how many over 100 CHF?", over("Price"), "no: is in CHF"},
		{euros, "how many over €100?", over("Price"), "1"},
		{euros, "how many over 100 euros?", over("Price"), "1"},
		{euros, "how many over 100?", over("Price"), "1"},
		{"Item,Price (EUR)\nLamp,50\nDesk,150\n", "how many over $100?", over("Price (EUR)"), "no: is in €"},
		{"Item,Price,Currency\nLamp,50,GBP\nDesk,150,GBP\n", "how many over 100 dollars?", over("Price"), "no: is in £"},
		{"Item,Price\nLamp,CAD 50\nDesk,CAD 150\n", "how many over $100?", over("Price"), "1"},
		{"Item,Price\nLamp,50\nDesk,150\n", "how many over $100?", over("Price"), "1"},

		{"Area,Sales\nSouth,1\nＳｏｕｔｈ,2\nNorth,4\n", "what?", total("Sales", where("Area", "South")), "3"},
	} {
		value, objection := checked(t, readNamed(t, c.file, "sales"), c.question, c.program)
		cause, declined := strings.CutPrefix(c.want, "no: ")
		if declined && !strings.Contains(objection, cause) || !declined && (value != c.want || objection != "") {
			t.Errorf("%s as %s on %q: got %s with %q, want %s", c.question, c.program, c.file, value, objection, c.want)
		}
	}
}

func TestGivenCellsStayAsGiven(t *testing.T) {
	table, err := NewTable("sales", []string{"Date", "Item", "Cost"},
		[][]string{{"45292", "A", "3"}, {"", "", ""}, {"45293", "B", "4"}, {"45294"}, {"45295", "C", "approx 40"}})
	if err != nil {
		t.Fatal(err)
	}
	sum, objection := checked(t, table, "what?", total("Cost", logic.Call(logic.All)))
	if sum != "47" || objection != "" || table.Len() != 5 || table.Row(0)[0] != "45292" {
		t.Errorf("got %s with %q from %d rows, the first %q", sum, objection, table.Len(), table.Row(0))
	}
}

func TestHeadingsAndLowerTablesAreSetAside(t *testing.T) {
	const shops = "Shop,Town,Sales\nAsh,Rye,10\nBox,Ely,25\n"
	long := shops + strings.Repeat("Elm,Ely,5\n", 98)
	for _, c := range []struct {
		file  string
		rows  int
		aside string
	}{
		{"<table><tr><th>Name<th>Score<tr><th colspan=2>Juniors<tr><td>Ann<td>4<tr><td>Bo<td><tr><td>Cy<td>1</table>", 3, "Juniors"},
		{"Year,Event,Place\nFor Spain,,\n1995,Relay,3\n1996,Mile,1\n", 2, "For Spain"},
		{"Item,Count,Price\nFruit,,\nFig,1,2\nPear,3,4\nNuts,,\nPecan,5,6\nCob,7,8\n", 4, "Fruit;Nuts"},
		{"Group,Item,Price\nFruit,,\n,Fig,2\n,Pear,4\n", 2, "Fruit"},
		{shops + "Closed shops:,,\nFir,Rye,3\n", 3, "Closed shops:"},
		{shops + "ABROAD,,\nFir,Pau,3\n", 3, "ABROAD"},
		{shops + "\nAbroad\nFir,Pau,3\n", 3, "Abroad"},
		{shops + "Elm,,\nFir,Rye,3\n", 4, ""},
		{"Id,Town,Sales\n1,Rye,10\n2,,\n3,Ely,5\n", 3, ""},
		{"Shop,Town,Sales\nAsh,,\nBox,Ely,25\nElm,Rye,3\n", 3, ""},

		{shops + "\nManager,Phone,Age\nJo,x12,40\n", 2, "Manager | Phone | Age"},
		{shops + ",,\nStaff,,\nName,Hours,\nJo,40,\n", 2, "Name | Hours"},
		{shops + "\n\nTown,Total\nRye,10\nEly,25\n", 2, "Town | Total"},
		{long + "\nRents\nShop,Manager,Rent\nAsh,Jo,400\n", 100, "Shop | Manager | Rent"},
		{shops + "\nShop,Town,Sales\nElm,Rye,3\n", 3, ""},
		{shops + "\nElm,Looe,closed\nFir,Rye,3\n", 4, ""},
		{shops + "Elm,Looe,ask Jo\nFir,Rye,3\n", 4, ""},
		{"Name,Town\nAnn,Rye\n\nBo,Ely\nCy,Looe\n", 3, ""},
	} {
		d := readNamed(t, c.file, "sales").Describe()
		var aside []string
		for _, part := range d.SetAside {
			aside = append(aside, part.Text...)
		}
		if got := strings.Join(aside, ";"); d.Rows != c.rows || got != c.aside {
			t.Errorf("%q: got %d rows without %q, want %d without %q", c.file, d.Rows, got, c.rows, c.aside)
		}
	}
	if got := readText(t, shops+"ABROAD,,\nFir,Pau,3\n", Settings{KeepTotals: true}).Len(); got != 4 {
		t.Errorf("got %d rows with headings kept, want 4", got)
	}
	if got := readText(t, shops+"\nName,Hours\nJo,40\n", Settings{HeaderRow: 5}); !slices.Equal(got.Row(0), []string{"Jo", "40"}) {
		t.Errorf("the lower table starts with %q", got.Row(0))
	}
}

func guessedColumns(table *Table, words string) (columns []string) {
	for _, g := range table.Describe().Guesses {
		if strings.Contains(g.What, words) {
			columns = append(columns, g.Columns...)
		}
	}
	return columns
}

func TestSerialNumbersAreDatesUnderADatesName(t *testing.T) {
	const file = "Order date,Date paid,Sales to date,Due date\n45292,45292.75,45292,45292\n45355,2024-03-05,45355,30\n"
	table := readText(t, file, Settings{})
	if want := []string{"2024-01-01", "2024-01-01 18:00:00", "45292", "45292"}; !slices.Equal(table.Row(0), want) {
		t.Errorf("got %q, want %q", table.Row(0), want)
	}
	if got := guessedColumns(table, "spreadsheet's dates"); !slices.Equal(got, []string{"Order date", "Date paid"}) {
		t.Errorf("the guess is about %q", got)
	}
	table = readText(t, file, Settings{Kinds: map[string]Kind{"Order date": "number", "Sales to date": "date"}})
	if row := table.Row(1); row[0] != "45355" || row[2] != "2024-03-04" {
		t.Errorf("got %q with the kinds set", row)
	}
}

func TestDescribeSaysWhichTimesAreInUTC(t *testing.T) {
	type row struct {
		Zoned int64 `parquet:"zoned,timestamp(millisecond:utc)"`
		Local int64 `parquet:"local,timestamp(millisecond:local)"`
	}
	var file bytes.Buffer
	if err := parquet.Write(&file, []row{{1e12, 1e12}}); err != nil {
		t.Fatal(err)
	}
	if got := guessedColumns(readNamed(t, file.String(), "times.parquet"), "UTC"); !slices.Equal(got, []string{"zoned"}) {
		t.Errorf("got %q, want only zoned", got)
	}
}

func TestATotalRowChangesNoReply(t *testing.T) {
	const clean = "Branch,Genre,Fee\nQuay,novel,2\nHill,novel,3.5\nQuay,poetry,7\nHill,atlas,11\nQuay,novel,1\n"
	model, err := DefaultModel()
	if err != nil {
		t.Fatal(err)
	}
	ask := func(file, question string) *Reply {
		reply, err := model.Ask(t.Context(), readNamed(t, file, "loans.csv"), question, Options{})
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
	for _, question := range []string{"total fee by branch", "what is the total fee"} {
		if want, got := ask(clean, question), ask(clean+"Total,,24.5\n", question); got.Status != Answered || got.Readings[0].Program != want.Readings[0].Program {
			t.Errorf("%s: %s as %s, want %s", question, got.Status, got.Readings[0].Program, want.Readings[0].Program)
		}
	}
	if got := ask(clean+"Total,,24.5\n", "what is the fee in the total row").Readings[0].Rows; got[0][0] != "24.5" {
		t.Errorf("the total row gives %v", got)
	}
}

func TestAFootnoteWithCommasIsNoHeader(t *testing.T) {
	_, err := Read(strings.NewReader("Name,Price\nx,1\ny,2\n\nSource: ledger, bank, till\n"), "prices.csv")
	if err == nil || !strings.Contains(err.Error(), "line 5") {
		t.Errorf("got %v, want an error that names line 5", err)
	}
}
