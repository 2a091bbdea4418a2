package dataset

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// inFolder makes the working directory a new folder that holds the files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReadJSONLines(t *testing.T) {
	const file = "set/e.jsonl"
	inFolder(t, map[string]string{file: "\ufeff" + `{"id":"a","question":"q","table":"t.csv","answer":["x",2.50,true],"kind":"list","sql":1}

{"id":7,"question":"q","table":"t.csv","answer":[["x","1"],["y",null]]}
{"question":"q","table":"t.csv","answer":null}`})
	table := filepath.Join("set", "t.csv")
	want := []Example{
		{ID: "a", Question: "q", Table: table, Kind: "list", Answer: grid("x;2.50;yes"), File: file, Line: 1},
		{ID: "7", Question: "q", Table: table, Answer: grid("x|1;y|"), File: file, Line: 3},
		{ID: "4", Question: "q", Table: table, Unanswerable: true, File: file, Line: 4},
	}
	if got, err := Read(file); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadLines(t *testing.T) {
	const good = `{"question":"q","table":"t.csv","answer":[]}` + "\n"
	tests := []struct {
		line, message string
		canBeAsked    bool
	}{
		{`{"question":`, "not a JSON example", false},
		{`[1]`, "not a JSON object", false},
		{`{"question":5}`, "the question is not a string", false},
		{`{"question":" ","table":"t.csv","answer":[]}`, "no question", false},
		{`{"question":"q","answer":[]}`, "no table", false},
		{`{"question":"q","table":"t.csv"}`, "no answer", true},
		{`{"question":"q","table":"t.csv","answer":"x"}`, "the answer is not", true},
		{`{"question":"q","table":"t.csv","answer":[["a"],["b","c"]]}`, "the answer is not", true},
	}
	for _, test := range tests {
		inFolder(t, map[string]string{"e.jsonl": good + test.line + "\n" + good})
		_, err := Read("e.jsonl")
		if err == nil || !strings.HasPrefix(err.Error(), "e.jsonl:2: ") || !strings.Contains(err.Error(), test.message) {
			t.Errorf("Read of %s: %v", test.line, err)
		}
		got, err := ReadQuestions("e.jsonl")
		if err != nil || len(got) != 3 || (got[1].Err == nil) != test.canBeAsked || got[2].Err != nil {
			t.Errorf("ReadQuestions of %s: %+v, %v", test.line, got, err)
		}
	}
}

func TestBadFiles(t *testing.T) {
	inFolder(t, map[string]string{"empty.jsonl": "\n", "bare.tsv": "id\tutterance\tcontext\nn1\tq\tt.csv\n"})
	for file, want := range map[string]string{
		"empty.jsonl": "empty.jsonl: no examples",
		"bare.tsv":    `bare.tsv:1: the header has no column "targetValue"`,
	} {
		if _, err := Read(file); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if got, err := ReadQuestions("bare.tsv"); err != nil || got[0].Err != nil {
		t.Errorf("questions need no answers: %+v, %v", got, err)
	}
}

func TestReadWiki(t *testing.T) {
	inFolder(t, map[string]string{
		"data/dev.tsv":           "id\tutterance\tcontext\ttargetValue\nn1\twho?\tcsv/1.csv\ta\\pb|c\\\\n\nn2\twhen?\tcsv/1.csv\tMay 5, 2001\n",
		"tagged/data/dev.tagged": "id\ttargetCanon\nn2\t2001-05-05\n",
		"csv/1.tsv":              "Name\tNote\n\"Al\tone\\ntwo\n",
	})
	examples, err := Read("data/dev.tsv")
	if err != nil {
		t.Fatal(err)
	}
	if want := [][]string{{"a|b"}, {`c\n`}}; !reflect.DeepEqual(examples[0].Answer, want) {
		t.Errorf("answer %q, want %q", examples[0].Answer, want)
	}
	if !examples[1].Matcher().Matches(grid("2001-05-05")) {
		t.Error("the tagged canonical date was not used")
	}
	header, rows, err := ReadWikiTable(examples[0].Table)
	if got := Grid(append([][]string{header}, rows...)); err != nil || !reflect.DeepEqual(got, grid("Name|Note;\"Al|one\ntwo")) {
		t.Errorf("table %q, %v", got, err)
	}
}
