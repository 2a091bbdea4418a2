package server

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tabask/tabask"
)

const (
	askOrders = "POST /api/tables/orders/ask"
	byRegion  = `{"question": "What is the total Amount by Region?", "min_confidence": 0}`
	crates    = "Grower,Crates\nDunmere,96\nHollin,58\n"
)

func wantEqual[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if !reflect.DeepEqual(got, want) {
		tb.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAReplyIsThatOfTheGoAPI(t *testing.T) {
	c, orders := start(t, newServer(Config{})), must(tabask.Open(example("orders.csv")))
	for _, q := range []question{
		{Question: "how many rows have an amount over 1000?"},
		{Question: "who is the mayor of Lisbon?"},
		{Question: "total amount by region", Reading: 2},
		{Question: "total amount by region", MinConfidence: new(1.0)},
	} {
		reply := must(must(defaultModel()).Ask(t.Context(), orders, q.Question, tabask.Options{Reading: q.Reading, MinConfidence: q.MinConfidence}))
		wantEqual(t, c.send(askOrders, toJSON(q)).String(), "200 "+string(must(reply.MarshalJSON()))+"\n")
	}
}

func TestTheServersConfidenceIsOnlyADefault(t *testing.T) {
	c := start(t, newServer(Config{MinConfidence: new(1.0)}))
	wantEqual(t, call[tabask.Reply](c, askOrders, `{"question": "What is the total Amount by Region?"}`).Status, tabask.Declined)
	wantEqual(t, call[tabask.Reply](c, askOrders, byRegion).Answer[0], []string{"East", "6250"})
}

func TestTheLifeOfAnUpload(t *testing.T) {
	c := start(t, newServer(Config{}))
	path := c.upload("<b>crates.csv", crates)
	want := TableSummary{ID: filepath.Base(path), Name: "<b>crates", Rows: 2, Columns: []string{"Grower", "Crates"}, Uploaded: true}
	wantEqual(t, call[tableList](c, "GET /api/tables", "").Tables[1], want)
	details := call[tableDetails](c, "GET "+path, "")
	wantEqual(t, details.TableSummary, want)
	wantEqual(t, details.Description.Columns[1].Kind, "number")
	wantEqual(t, call[rowPage](c, "GET "+path+"/rows?from=1", ""), rowPage{From: 1, Total: 2, Rows: [][]string{{"Hollin", "58"}}})
	wantEqual(t, call[rowPage](c, "GET "+path+"/rows?from=9223372036854775807", "").Rows, [][]string{})
	wantEqual(t, call[tabask.Reply](c, "POST "+path+"/ask", `{"question": "total crates", "min_confidence": 0}`).Answer, [][]string{{"154"}})
	if len(call[suggestions](c, "GET "+path+"/suggestions", "").Questions) == 0 {
		t.Error("no question was suggested")
	}
	wantEqual(t, c.send("DELETE "+path, "").status, http.StatusNoContent)
	wantProblem(t, c.send("GET "+path, ""), http.StatusNotFound, "no table has this id")
}

func TestUploadSettings(t *testing.T) {
	c := start(t, newServer(Config{}))
	table := call[TableSummary](c, "POST /api/tables?encoding=windows-1252&delimiter=%3B&header_row=2&dates=day-first&decimal=comma&sheet=",
		"a;b\nCaf\xe9;Price\n3/4/2025;1,500\n")
	columns := call[tableDetails](c, "GET /api/tables/"+table.ID, "").Description.Columns
	wantEqual(t, []string{columns[0].Name, string(columns[0].Dates), string(columns[1].Decimal)}, []string{"Café", "day-first", "comma"})
	wantEqual(t, call[TableSummary](c, "POST /api/tables?header_row=none", crates).Rows, 3)
}

func TestANameIsOnlyAName(t *testing.T) {
	c, path := start(t, newServer(Config{})), filepath.Join(t.TempDir(), "private.csv")
	if err := os.WriteFile(path, []byte("Secret\n1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	other := start(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the server fetched a URL") }))
	for _, name := range []string{path, other.url + "/private.csv"} {
		wantEqual(t, call[tableDetails](c, "GET "+c.upload(name, crates), "").Columns, []string{"Grower", "Crates"})
		wantEqual(t, c.send("POST /api/tables?name="+name, "").status, http.StatusUnprocessableEntity)
	}
}

func TestServedTablesHaveStableIDs(t *testing.T) {
	var tables []*tabask.Table
	for _, name := range []string{"Q1 Sales", "q1/sales", "売上"} {
		tables = append(tables, must(tabask.NewTable(name, []string{"A"}, nil)))
	}
	listed := call[tableList](start(t, newServer(Config{Tables: tables})), "GET /api/tables", "").Tables
	wantEqual(t, []string{listed[0].ID, listed[1].ID, listed[2].ID}, []string{"q1-sales", "q1-sales-2", "table"})
}

func TestTeachingChangesTheNextAnswer(t *testing.T) {
	c := start(t, newServer(Config{}))
	const q = `"question": "what is the zorp of it all?"`
	wantEqual(t, call[tabask.Reply](c, askOrders, "{"+q+"}").Status, tabask.Declined)
	taught := call[tabask.Taught](c, "POST /api/tables/orders/teach", "{"+q+`, "program": "of(sum(Amount), all())"}`)
	wantEqual(t, taught.Lesson.English, "the total Amount")
	reply := call[tabask.Reply](c, askOrders, "{"+q+"}")
	wantEqual(t, reply.Answer, [][]string{{"18605"}})
	wantEqual(t, reply.Certain, true)
}

func TestDownloads(t *testing.T) {
	c := start(t, newServer(Config{}))
	csv := c.send(askOrders+"?format=csv", byRegion)
	wantEqual(t, csv.String(), "200 Region,total Amount\nEast,6250\nNorth,1670\nSouth,6575\nWest,4110\n")
	wantEqual(t, csv.header.Get("Content-Disposition"), `attachment; filename="answer.csv"`)
	if svg := c.send(askOrders+"?format=svg", byRegion); svg.header.Get("Content-Type") != "image/svg+xml" || !bytes.Contains(svg.body, []byte("<svg")) {
		t.Errorf("not an SVG: %s", svg)
	}
	if _, err := png.DecodeConfig(bytes.NewReader(c.send(askOrders+"?format=png", byRegion).body)); err != nil {
		t.Error(err)
	}
}

func TestBadRequests(t *testing.T) {
	c := start(t, newServer(Config{}))
	for _, test := range []struct {
		request, body string
		status        int
		detail        string
	}{
		{askOrders, "", 400, "body is required"},
		{askOrders, `{"question":`, 400, "unexpected end"},
		{askOrders, `{"query": "total"}`, 422, "body.query: unexpected property"},
		{askOrders, `{"question": " "}`, 422, "empty"},
		{askOrders, `{"question": "` + strings.Repeat("total ", 500) + `"}`, 422, "longer than the limit"},
		{askOrders, `{"question": "` + strings.Repeat("a", maxJSONBytes) + `"}`, 413, "too large"},
		{askOrders, `{"question": "total amount", "min_confidence": 2}`, 422, "body.min_confidence"},
		{askOrders, `{"question": "total amount", "reading": 9999}`, 422, "no such reading"},
		{askOrders + "?format=pdf", byRegion, 422, "query.format"},
		{askOrders + "?format=csv", `{"question": "total amount", "min_confidence": 1}`, 409, "declined"},
		{askOrders + "?format=svg", `{"question": "total amount", "min_confidence": 0}`, 422, "chart"},
		{"POST /api/tables/none/ask", byRegion, 404, "no table"},
		{"GET /api/tables/orders/ask", "", 405, "takes POST"},
		{"GET /api/nothing", "", 404, "/openapi.json"},
		{"POST /api/tables/orders/teach", `{}`, 422, "can't teach that"},
		{"POST /api/tables/orders/teach", `{"synonym": "takings", "column": "Price"}`, 422, `no column "Price"`},
		{"GET /api/tables/orders/rows?from=-1", "", 422, "query.from"},
		{"GET /api/tables/orders/rows?count=1001", "", 422, "query.count"},
		{"DELETE /api/tables/orders", "", 403, "only an uploaded table"},
		{"POST /api/tables?name=a.pdf", "%PDF-1.7", 422, "this is a PDF"},
		{"POST /api/tables?header_row=0", crates, 422, "a whole number from 1, or none"},
		{"POST /api/tables?date=day-first", crates, 422, "query.date: unknown"},
	} {
		wantProblem(t, c.send(test.request, test.body), test.status, test.detail)
	}
	wantProblem(t, c.send("POST /api/tables", crates, "Content-Type: multipart/form-data; boundary=x"), 415, "not as a form")
}

func TestATableInADatabase(t *testing.T) {
	path := filepath.Join(t.TempDir(), "farm.db")
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.Exec("CREATE TABLE harvest (Grower TEXT, Crates INTEGER); INSERT INTO harvest VALUES ('Dunmere', 96), ('Hollin', 58)"))
	table := must(tabask.DatabaseOptions{NoCache: true}.Connect(t.Context(), path))
	defer table.Close()
	c := start(t, newServer(Config{Tables: []*tabask.Table{table}}))
	wantEqual(t, call[tableDetails](c, "GET /api/tables/harvest", "").InDatabase, true)
	wantEqual(t, call[tabask.Reply](c, "POST /api/tables/harvest/ask", `{"question": "total crates", "min_confidence": 0}`).Answer, [][]string{{"154"}})
	wantProblem(t, c.send("GET /api/tables/harvest/rows", ""), http.StatusConflict, "no order")
}

func TestRepliesFitTheOpenAPIDescription(t *testing.T) {
	s := newServer(Config{})
	c := start(t, s)
	document := c.send("GET /openapi.json", "")
	wantEqual(t, string(bytes.TrimSpace(document.body)), string(bytes.TrimSpace(must(s.description.MarshalJSON()))))
	for _, test := range [][2]string{
		{"/api/health"}, {"/api/tables"}, {"/api/tables/{id}"}, {"/api/tables/{id}/rows"}, {"/api/tables/{id}/suggestions"},
		{"/api/tables/{id}/ask", byRegion},
		{"/api/tables/{id}/ask", `{"question": "who is the mayor of Lisbon?"}`},
		{"/api/tables/{id}/teach", `{"question": "total amount", "reading": 1}`},
		{"/api/tables/{id}/teach", `{"question": "total amount", "answer": ["no such value"]}`},
		{"/models/tabask", `{"inputs": {"query": "total crates", "table": {"Crates": [1, 2]}}}`},
	} {
		operation := s.description.Paths[test[0]].Get
		if test[1] != "" {
			operation = s.description.Paths[test[0]].Post
		}
		reply := call[any](c, operation.Method+" "+strings.Replace(test[0], "{id}", "orders", 1), test[1])
		var faults huma.ValidateResult
		schema := operation.Responses["200"].Content["application/json"].Schema
		huma.Validate(s.description.Components.Schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, reply, &faults)
		if len(faults.Errors) > 0 {
			t.Errorf("%s: %v", test, faults.Errors)
		}
	}
	if !json.Valid(document.body) || c.send("GET /docs", "").status != http.StatusNotFound {
		t.Error("want the description as JSON, and no page of docs, which would load from outside")
	}
}
