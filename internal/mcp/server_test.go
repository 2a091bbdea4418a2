package mcp

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/tabask/tabask"
)

type arguments = map[string]any

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// orders has an Amount of 1, 2, 3 and so on, and then extra columns of numbers.
func orders(name string, rows, extra int) *tabask.Table {
	header, cells := []string{"Customer", "Region", "Amount"}, make([][]string, rows)
	for col := range extra {
		header = append(header, fmt.Sprint("sensor_", col))
	}
	for row := range cells {
		cells[row] = []string{fmt.Sprintf("C%05d", row%50_000), []string{"North", "South"}[row%2], fmt.Sprint(row+1, ".00")}
		for col := range extra {
			cells[row] = append(cells[row], strconv.Itoa((row+3)*(col+7)%101))
		}
	}
	return must(tabask.NewTable(name, header, cells))
}

// offering answers whenever there is a reading, so that no test hangs on the model's confidence.
func offering(tables ...*tabask.Table) Config {
	return Config{Model: must(tabask.DefaultModel()), Tables: tables, Options: tabask.Options{MinConfidence: new(0.0)}}
}

func connect(t testing.TB, config Config) *sdk.ClientSession {
	t.Helper()
	requests, toServer := io.Pipe()
	fromServer, responses := io.Pipe()
	served := make(chan error, 1)
	go func() { served <- New(config).Serve(t.Context(), requests, responses) }()
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	session := must(client.Connect(t.Context(), &sdk.IOTransport{Reader: fromServer, Writer: toServer}, nil))
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
		_ = requests.Close()
		_ = session.Close()
	})
	return session
}

func callText(t testing.TB, session *sdk.ClientSession, tool string, args arguments) (text string, failed bool) {
	t.Helper()
	result := must(session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: args}))
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

func call[Out any](t testing.TB, session *sdk.ClientSession, tool string, args arguments) (out Out) {
	t.Helper()
	text, failed := callText(t, session, tool, args)
	if err := json.Unmarshal([]byte(text), &out); failed || err != nil || len(text) > 32<<10 {
		t.Fatalf("%s %v gave %d bytes: %.300s", tool, args, len(text), text)
	}
	return out
}

func TestToolsOnlyRead(t *testing.T) {
	var names []string
	for _, tool := range must(connect(t, offering(orders("orders", 4, 0))).ListTools(t.Context(), nil)).Tools {
		if names = append(names, tool.Name); !tool.Annotations.ReadOnlyHint || tool.OutputSchema == nil {
			t.Errorf("%s: %+v", tool.Name, tool)
		}
	}
	if !slices.Equal(names, []string{"ask", "describe_table", "list_tables"}) {
		t.Errorf("got %q", names)
	}
}

func TestAskGivesTheReply(t *testing.T) {
	config := offering(orders("orders", 4, 0))
	const question = "total amount by region"
	got := call[map[string]any](t, connect(t, config), "ask", arguments{"question": question})
	var want map[string]any
	direct := must(config.Model.Ask(t.Context(), config.Tables[0], question, config.Options))
	if err := json.Unmarshal(must(json.Marshal(direct)), &want); err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(got["answer"]) != "[[North 4] [South 6]]" || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}

func TestRefusalIsNoErrorAndAReadingCanBeChosen(t *testing.T) {
	config := offering(orders("orders", 4, 0))
	config.Options.MinConfidence = new(1.0)
	session, args := connect(t, config), arguments{"question": "total amount in Narnia"}
	refusal := call[reply](t, session, "ask", args)
	if refusal.Status != tabask.Declined || refusal.Answer != nil || refusal.Reason == "" {
		t.Fatalf("got %+v", refusal)
	}
	args["reading"] = 1
	if chosen := call[reply](t, session, "ask", args); !reflect.DeepEqual(chosen.Answer, refusal.Readings[0].Rows) {
		t.Errorf("got %+v", chosen)
	}
}

func TestOnlyItsTablesAreReached(t *testing.T) {
	session := connect(t, offering(orders("orders", 2, 0), orders("orders", 3, 0), orders("orders-2", 4, 0)))
	var listed []string
	for _, table := range call[tableList](t, session, "list_tables", nil).Tables {
		answer := call[reply](t, session, "ask", arguments{"table": table.Name, "question": "how many rows are there?"}).Answer
		listed = append(listed, fmt.Sprint(table.Name, " ", table.Rows, answer))
	}
	if want := []string{"orders 2 [[2]]", "orders-3 3 [[3]]", "orders-2 4 [[4]]"}; !slices.Equal(listed, want) {
		t.Errorf("got %q", listed)
	}
	for want, args := range map[string]arguments{
		"no table is called":         {"table": "../../examples/orders.csv", "question": "how many rows?"},
		"name one of the tables":     {"question": "how many rows?"},
		"question":                   {"table": "orders"},
		"no such reading":            {"table": "orders", "question": "how many rows?", "reading": 999},
		"offset must be from 0 to 0": {"table": "orders", "question": "how many rows?", "offset": -1},
	} {
		if text, failed := callText(t, session, "ask", args); !failed || !strings.Contains(text, want) {
			t.Errorf("%v: got %s", args, text)
		}
	}
}

func TestLongAnswerComesInPages(t *testing.T) {
	session, args := connect(t, offering(orders("orders", 250, 0))), arguments{"question": "total amount by customer"}
	first := call[reply](t, session, "ask", args)
	want := cut{Count: 100, Total: 250, Note: "Only rows 1 to 100 of 250 are given. For more, call again with offset 100."}
	if len(first.Answer) != 100 || *first.Cut != want || !slices.Contains(first.Readings[0].Notes, "Only rows 1 to 100 of 250 are given.") {
		t.Errorf("got %d rows, %+v and %q", len(first.Answer), first.Cut, first.Readings[0].Notes)
	}
	args["offset"] = 200
	last := call[reply](t, session, "ask", args)
	if len(last.Answer) != 50 || fmt.Sprint(last.Answer[49]) != "[C00249 250]" || last.Cut.Note != "Only rows 201 to 250 of 250 are given." {
		t.Errorf("got %v and %+v", last.Answer, last.Cut)
	}
}

func TestHugeCellsAreClippedAndKeepTheirRanks(t *testing.T) {
	r := tabask.Reading{RankedBy: &tabask.Ranking{}}
	for row := range 20 {
		r.Rows, r.RankedBy.Values = append(r.Rows, []string{strings.Repeat("é", 5000)}), append(r.RankedBy.Values, strconv.Itoa(row))
	}
	c := must(shorten(&r, 5, maxRows, maxRowBytes))
	if c.Count != 4 || !slices.Equal(r.RankedBy.Values, []string{"5", "6", "7", "8"}) || !strings.HasSuffix(r.Rows[0][0], "é… [4000 more characters cut]") {
		t.Errorf("got %+v and %q", c, r.RankedBy.Values)
	}
}

func TestWideTableIsDescribedInPages(t *testing.T) {
	table := orders("orders", 6, 247)
	session := connect(t, offering(table))
	if columns := call[tableList](t, session, "list_tables", nil).Tables[0].Columns; columns[maxNames] != "[220 more cut]" {
		t.Errorf("got %q", columns)
	}
	var names []string
	for len(names) < 250 {
		d := call[description](t, session, "describe_table", arguments{"offset": len(names)})
		if d.Rows != 6 || d.Cut.Total != 250 {
			t.Fatalf("got %+v", d)
		}
		for _, column := range d.Columns {
			names = append(names, column.Name)
		}
	}
	if !slices.Equal(names, table.Columns()) {
		t.Errorf("got %q", names)
	}
}
