package tabask

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
)

const (
	visits  = "Visited,Client,Fee\n02/09/2025,Quill,5\n07/03/2025,Rook,6\n05/06/2025,Sable,7\n"
	weights = "Parcel;Weight\nLamp;1,250\nDesk;12,500\nVase;2,125\n"
	prices  = "Item,Shop,Price\nLamp,Rye,$5\nDesk,Rye,USD 7\nVase,Ely,€9\n"
	bills   = "Item,Quantity,Amount,Currency\nLamp,1,5,USD\nDesk,2,7,usd\nVase,3,9,EUR\n"
	stock   = "Item,Quantity,Unit,Price\nFlour,3,kg,2\nSalt,4,Kg,1\nMilk,2,litres,3\n"
)

func total(column string, rows *logic.Expr) *logic.Expr {
	return logic.Call(logic.Of, logic.Call(logic.Sum, logic.Column(column)), rows)
}

func where(column, value string) *logic.Expr {
	return logic.Call(logic.Is, logic.Column(column), logic.Text(value))
}

func TestNotesOnAReading(t *testing.T) {
	call, column, all := logic.Call, logic.Column, logic.Call(logic.All)
	lowest := func(shown, by string) *logic.Expr {
		return call(logic.Select, call(logic.Bottom, all, column(by), logic.Number(1)), column(shown))
	}
	count := func(rows *logic.Expr) *logic.Expr { return call(logic.Of, call(logic.Count), rows) }
	overSix := call(logic.Greater, column("Amount"), logic.Number(6))
	model := builtIn(t)
	for _, c := range []struct {
		file         string
		settings     Settings
		program      *logic.Expr
		result, note string
	}{
		{visits, Settings{}, lowest("Client", "Visited"), "Quill", `"02/09/2025" may have the day or the month first; give --dates`},
		{visits, Settings{Dates: DayFirst}, lowest("Client", "Visited"), "Rook", ""},
		{visits, Settings{}, lowest("Visited", "Fee"), "02/09/2025", ""},
		{visits + "25/06/2025,Teal,8\n", Settings{}, lowest("Client", "Visited"), "Rook", ""},
		{visits + "25/06/2025,Teal,8\n06/26/2025,Wren,9\n", Settings{}, lowest("Client", "Visited"), "Quill", "--dates"},
		{"Sent,Due\n02/09/2025,25/09/2025\n07/03/2025,01/04/2025\n", Settings{}, lowest("Due", "Sent"), "01/04/2025", ""},

		{weights, Settings{}, total("Weight", all), "15.875", `Weight is read: the mark in "1,250" may part thousands or decimals; give --decimal`},
		{weights, Settings{}, lowest("Parcel", "Weight"), "Lamp", ""},
		{weights, Settings{Decimal: DecimalPoint}, total("Weight", all), "15875", ""},
		{weights + "Cup;0,3\n", Settings{}, total("Weight", all), "16.175", ""},
		{"Town;Area;Height\nRye;1.250;2,5\nEly;2.000;3,25\n", Settings{}, total("Area", all), "3250", ""},
		{"Town;Area\nRye;1.250\nEly;980\n", Settings{}, total("Area", all), "2230", ""},
		{"Town,Area\nRye,\"1,250\"\nEly,\"2,000\"\n", Settings{}, total("Area", all), "3250", "--decimal"},
		{"Town,Sales\nRye,\"1,250\"\nEly,\"2,000\"\n", Settings{}, total("Sales", all), "3250", ""},
		{"Town,Area\nRye,1.250\nEly,2.000\n", Settings{}, total("Area", all), "3.25", ""},
		{"Town,Population\nRye,4.250\nEly,980\n", Settings{}, total("Population", all), "984.25", "--decimal"},
		{"Item,Unit price\nA,4.250\nB,980\n", Settings{}, total("Unit price", all), "984.25", ""},

		{prices, Settings{}, total("Price", all), "21", "different currencies ($, €), so they can't be added"},
		{prices, Settings{}, lowest("Item", "Price"), "Lamp", "can't be compared"},
		{prices, Settings{}, total("Price", where("Shop", "Rye")), "12", ""},
		{prices, Settings{}, call(logic.Gap, total("Price", where("Shop", "Rye")), total("Price", where("Shop", "Ely"))), "3", "currencies"},
		{"Item,Weight\nA,3 kg\nB,2 lb\n", Settings{}, total("Weight", all), "5", "different units (kg, lb)"},
		{"Item,Weight\nA,3 kg\nB,2 Kilos\nC,1\n", Settings{}, total("Weight", all), "6", ""},
		{bills, Settings{}, total("Amount", all), "21", "(Currency has $, €)"},
		{bills, Settings{}, total("Quantity", all), "6", ""},
		{bills, Settings{}, call(logic.Summary, call(logic.Group, all, column("Currency")), call(logic.Sum, column("Amount"))), "EUR", ""},
		{bills, Settings{}, count(overSix), "2", "can't be compared"},
		{bills, Settings{}, count(call(logic.And, where("Currency", "USD"), overSix)), "1", ""},
		{stock, Settings{}, total("Quantity", all), "9", "(Unit has kg, l)"},
		{stock, Settings{}, call(logic.Of, call(logic.Sum, call(logic.Times, column("Quantity"), column("Price"))), all), "16", ""},
		{"Unit,Size\nCavalry,300\nSappers,40\n", Settings{}, total("Size", all), "340", ""},

		{"Item,Cost\nA,3\nB,N/A\nC,\nD,4\n", Settings{}, total("Cost", all), "7", "skipped 2 blank cells in Cost"},
		{"Item,Cost\nA,3\nB,ask Jo\nD,4\n", Settings{}, total("Cost", all), "7", `skipped 1 cell in Cost with no number, such as "ask Jo"`},
		{"Item,Cost\nA,3\nB,1 or 2\nD,4\n", Settings{}, total("Cost", all), "8", `first number of 1 cell in Cost, such as "1 or 2"`},
		{"Item,Cost\nA,3\nB,4\n\nName,Hours\nJo,40\n", Settings{}, total("Cost", all), "7", `second table lower in the file, headed "Name | Hours"`},
		{"Item,Cost\nA,3\nB,4\n\nName,Town,Age,Pay\nJo,Rye,40,9\nAl,Ely,30,8\n", Settings{}, count(all), "2", `may be a table, headed "Item | Cost"`},
		{"Item,Shop,Cost\nA,Rye,3\nB,,\nC,Ely,4\n", Settings{}, count(all), "3", `counted 1 row with only a first cell, such as "B"`},
		{"Item,Cost\nA,3\nB,\n", Settings{}, total("Cost", where("Item", "A")), "3", ""},
	} {
		table := readText(t, c.file, c.settings)
		q, err := table.linkerFor(model.learned.Vectors).Link("what?", time.Time{})
		if err != nil {
			t.Fatal(err)
		}
		result := logic.NewRunner(table.data).Run(c.program)
		notes := strings.Join((&checker{table.data, q}).notes(parser.Candidate{Program: c.program, Result: result}), "\n")
		if got := result.At(0, 0).String(); got != c.result || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%s on %q: got %s with %q, want %s with %q", c.program, c.file, got, notes, c.result, c.note)
		}
	}
}

func builtIn(t *testing.T) *Model {
	t.Helper()
	model, err := DefaultModel()
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestAskDeclinesWhatTheFileLeavesOpen(t *testing.T) {
	model, always, barely := builtIn(t), 0.0, 0.01
	for _, c := range []struct {
		file, question string
		minConfidence  *float64
		answer, reason string
	}{
		{visits, "Which client visited earliest?", nil, "", "--dates"},
		{prices, "What is the total price?", nil, "", "currencies"},
		{bills, "What is the total amount by currency?", &barely, "EUR|9|USD|12", ""},
		{prices, "What is the total price?", &always, "21", ""},
		// The question's date is read in the same order as the file's, whichever that is.
		{visits, "Which client visited on 07/03/2025?", &barely, "Rook", ""},
		{visits + "25/06/2025,Teal,8\n03/07/2025,Wren,9\n", "Which client visited on 7/3/2025?", &barely, "Rook", ""},
		{"Id,Name\n9007199254740993001,Ann\n9007199254740993002,Bo\n", "What is the name for id 9007199254740993002?", &barely, "Bo", ""},
	} {
		reply, err := model.Ask(t.Context(), readText(t, c.file, Settings{}), c.question, Options{MinConfidence: c.minConfidence})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(slices.Concat(reply.Answer...), "|"); got != c.answer || !strings.Contains(reply.Reason, c.reason) {
			t.Errorf("%s: got %q for the reason %q, want %q for %q", c.question, got, reply.Reason, c.answer, c.reason)
		}
	}
}
