package tabask_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tabask/tabask"
)

// TestDocumentedQuestions asks each question in the tables of docs/questions.md.
func TestDocumentedQuestions(t *testing.T) {
	page, err := os.ReadFile("docs/questions.md")
	if err != nil {
		t.Fatal(err)
	}
	loans, err := tabask.Open("examples/loans.csv")
	if err != nil {
		t.Fatal(err)
	}
	model, err := tabask.DefaultModel()
	if err != nil {
		t.Fatal(err)
	}
	opts := tabask.Options{MinConfidence: new(0.0), Now: time.Date(2023, time.December, 15, 0, 0, 0, 0, time.UTC)}
	asked := 0
	for _, block := range strings.Split(string(page), "| Question | Answer |\n| --- | --- |\n")[1:] {
		rows, _, _ := strings.Cut(block, "\n\n")
		for row := range strings.Lines(rows) {
			cells := strings.Split(row, "|")
			question, want := strings.TrimSpace(cells[1]), strings.TrimSpace(cells[2])
			reply, err := model.Ask(t.Context(), loans, question, opts)
			if err != nil {
				t.Fatal(err)
			}
			if got := abridge(reply.Answer); got != want {
				t.Errorf("%s: got %q, want %q (%s; %s)", question, got, want, reply.Readings[0].English, reply.Reason)
			}
			asked++
		}
	}
	if asked < 30 {
		t.Errorf("found only %d questions on the page", asked)
	}
}

func abridge(rows [][]string) string {
	var lines []string
	for i, row := range rows {
		if i == 3 {
			lines = append(lines, "...")
			break
		}
		lines = append(lines, strings.Join(row, ", "))
	}
	return strings.Join(lines, "; ")
}
