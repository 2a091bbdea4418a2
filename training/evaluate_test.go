package training

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/dataset"
)

func TestEvaluationCounts(t *testing.T) {
	cases := []struct {
		id           string
		unanswerable bool
		status       tabask.Status
		results      []string
	}{
		{"right", false, tabask.Answered, []string{"good", "bad"}},
		{"shy", false, tabask.Declined, []string{"good"}},
		{"misranked", false, tabask.Answered, []string{"bad", "good"}},
		{"unfound", false, tabask.Declined, nil},
		{"refused", true, tabask.Declined, []string{"bad"}},
		{"rash", true, tabask.Answered, []string{"bad"}},
	}
	evaluation := &Evaluation{Kinds: map[string]Tally{}}
	for _, c := range cases {
		example := dataset.Example{ID: c.id, Answer: [][]string{{"good"}}}
		if c.unanswerable {
			example = dataset.Example{ID: c.id, Unanswerable: true, Kind: "trap"}
		}
		reply := &tabask.Reply{Status: c.status}
		for _, result := range c.results {
			reply.Readings = append(reply.Readings, tabask.Reading{Rows: [][]string{{result}}})
		}
		if err := evaluation.record(judgeReply(example, reply)); err != nil {
			t.Fatal(err)
		}
	}

	total := evaluation.Total
	rates := []Rate{total.Accuracy(), total.Oracle(), total.Coverage(), total.Precision(), total.Declined()}
	if want := []Rate{{2, 4}, {3, 4}, {2, 4}, {1, 3}, {1, 2}}; !slices.Equal(rates, want) {
		t.Errorf("rates %v, want %v", rates, want)
	}
	if want := (Tally{Unanswerable: 2, Refused: 1, WrongAnswers: 1}); evaluation.Kinds["trap"] != want {
		t.Errorf("kinds %+v", evaluation.Kinds)
	}
	var misses []string
	for _, miss := range evaluation.Misses {
		misses = append(misses, fmt.Sprint(miss.ID, miss.Rank))
	}
	if want := []string{"misranked2", "unfound0", "rash0"}; !slices.Equal(misses, want) {
		t.Errorf("misses %v, want %v", misses, want)
	}
}
