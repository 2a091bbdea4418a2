package tabask

import (
	"encoding/json"
	"testing"
)

func TestReplyJSON(t *testing.T) {
	tests := []struct {
		name  string
		reply Reply
		want  string
	}{
		{
			"an answer",
			Reply{Status: Answered, Answer: [][]string{{"2008"}}, Confidence: 0.5, Readings: []Reading{{
				English: "e", Program: "p", SQL: "s", Columns: []string{"Year"}, Rows: [][]string{{"2008"}},
				Cells: [][2]int{{1, 0}}, RankedBy: &Ranking{"Nations", []string{"204"}}, Probability: 0.75,
			}}},
			`{"status":"answered","answer":[["2008"]],"confidence":0.5,"certain":false,"reason":"","readings":[` +
				`{"english":"e","program":"p","sql":"s","columns":["Year"],"rows":[["2008"]],"cells":[[1,0]],"unused":[],` +
				`"ranked_by":{"name":"Nations","values":["204"]},"probability":0.75}]}`,
		},
		{
			"an answer of no rows",
			Reply{Status: Answered},
			`{"status":"answered","answer":[],"confidence":0,"certain":false,"reason":"","readings":[]}`,
		},
		{
			"a refusal never carries an answer",
			Reply{Status: Declined, Answer: [][]string{{"1"}}, Reason: "why", Readings: []Reading{{}}},
			`{"status":"declined","answer":null,"confidence":0,"certain":false,"reason":"why","readings":[` +
				`{"english":"","program":"","columns":[],"rows":[],"cells":[],"unused":[],"probability":0}]}`,
		},
	}
	for _, test := range tests {
		got, err := json.Marshal(test.reply)
		if err != nil || string(got) != test.want {
			t.Errorf("%s:\n got %s, %v\nwant %s", test.name, got, err, test.want)
		}
	}
}
