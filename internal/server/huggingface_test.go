package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabask/tabask"
)

const (
	askInline   = "POST /models/tabask"
	cratesTable = `"table": {"Grower": ["Dunmere", "Hollin"], "Crates": ["96", "58"]}`
)

// answerInline leaves out what depends on the model's weights or wording.
func answerInline(c client, body string) inlineAnswer {
	c.Helper()
	a := call[inlineAnswer](c, askInline, body)
	a.Confidence, a.Reading = 0, ""
	return a
}

func TestEveryFormOfAnInlineQuestion(t *testing.T) {
	c := start(t, newServer(Config{MinConfidence: new(0.0)}))
	for _, form := range []string{
		`{"inputs": {"query": %s}}`, `{"inputs": {"question": %s}}`, `{"query": %s}`, `{"question": %s, "inputs": null}`,
		`{"inputs": {"query": %s, "more": 1}, "parameters": {"padding": "longest"}, "options": {"wait_for_model": true}}`,
	} {
		wantEqual(t, answerInline(c, fmt.Sprintf(form, `"What is the total Crates?", `+cratesTable)),
			inlineAnswer{Answer: "154", Coordinates: [][2]int{{0, 1}, {1, 1}}, Cells: []string{"96", "58"}, Aggregator: "SUM"})
	}
}

func TestCoordinatesAreThoseOfTheTableAsSent(t *testing.T) {
	c := start(t, newServer(Config{MinConfidence: new(0.0)}))
	got := answerInline(c, `{"query": "What is the total Crates?", "table": {
		"Zone": [null, "Zone", true, "b", "Total"], "": [null, null, null, null, null], "Crates": [null, "Crates", 96.50, 58, 154.5]}}`)
	wantEqual(t, got.Coordinates, [][2]int{{2, 2}, {3, 2}})
	if !strings.Contains(strings.Join(got.Notes, " "), "Crates") {
		t.Errorf("the skipped cells are not noted: %q", got.Notes)
	}
	wantEqual(t, got.Answer, "154.5")
	wantEqual(t, got.Cells, []string{"96.50", "58"})
}

func TestAnInlineRefusal(t *testing.T) {
	got := answerInline(start(t, newServer(Config{})), `{"query": "How many crates did Zanzibar grow in 1066?", `+cratesTable+`}`)
	if got.Reason == "" {
		t.Error("there is no reason")
	}
	wantEqual(t, got, inlineAnswer{Coordinates: [][2]int{}, Cells: []string{}, Aggregator: "NONE", Reason: got.Reason})
}

func TestAnAggregatorTurnsTheCellsIntoTheAnswer(t *testing.T) {
	rows := [][]string{{"Dunmere", "96"}, {"Hollin", "58"}, {"Hollin", "2"}}
	for range 1500 {
		rows = append(rows, []string{"Eske", "1"})
	}
	table := must(tabask.NewTable("table", []string{"Grower", "Crates (net)"}, rows))
	for program, want := range map[string]string{
		`of(average(C), is(Grower, "Hollin"))`:                   "30 AVERAGE 2",
		`of(count(), and(is(Grower, "Hollin"), greater(C, 1)))`:  "2 COUNT 2",
		`of(count(), is(Grower, "Eske"))`:                        "1500 NONE 1000",
		`of(sum(C), is(Grower, "Eske"))`:                         "1500 NONE 1000",
		`of(sum(times(C, C)), is(Grower, "Hollin"))`:             "3368 NONE 2",
		`of(max(C), all())`:                                      "96 NONE 1",
		`select(is(Grower, "Hollin"), C)`:                        "58, 2 NONE 2",
		`summary(group(is_not(Grower, "Eske"), Grower), sum(C))`: "Dunmere, 96; Hollin, 60 NONE 6",
	} {
		teaching := tabask.Teaching{Question: "what?", Program: strings.ReplaceAll(program, "C", `column("Crates (net)")`)}
		reading := must(must(defaultModel()).Teach(t.Context(), table, tabask.NewLessons(), teaching)).Result
		got := inlineAnswerOf(&tabask.Reply{Status: tabask.Answered, Readings: []tabask.Reading{*reading}}, table)
		wantEqual(t, fmt.Sprint(got.Answer, " ", got.Aggregator, " ", len(got.Cells)), want)
	}
}

func TestBadInlineQuestions(t *testing.T) {
	c := start(t, newServer(Config{}))
	for body, detail := range map[string]string{
		`{"inputs": {"query": "total?"}}`:                         `send {"inputs"`,
		`{` + cratesTable + `}`:                                   `send {"inputs"`,
		`{"inputs": "total?"}`:                                    `send {"inputs"`,
		`{"inputs": [{"query": "total?", ` + cratesTable + `}]}`:  `send {"inputs"`,
		`{"query": "total?", "table": "crates.csv"}`:              "must be an object",
		`{"query": "total?", "table": {}}`:                        "no columns",
		`{"query": "total?", "table": {"A": [[1]]}}`:              `"A" must be a list`,
		`{"query": "total?", "table": {"A": [1, 2], "B": ["x"]}}`: `"B" has 1 cells, but "A" has 2`,
	} {
		wantProblem(t, c.send(askInline, body), 422, detail)
	}
	wantProblem(t, c.send(askInline, strings.Repeat(" ", maxInlineBytes+1)), 413, "too large")
}
