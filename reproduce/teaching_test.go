package reproduce

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tabask/tabask"
)

func TestTeachingCountsCertainAnswers(t *testing.T) {
	folder := t.TempDir()
	write := func(name, content string) []string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return []string{path}
	}
	write("sales.csv", "Region,Amount,Cost\nNorth,100,7\nNorth,31,9\nSouth,250,4\nSouth,12,3\nEast,80,1\nEast,5,2\n")
	opts := TeachingOptions{
		Questions: write("asked.jsonl", `{"question": "total zorblat in the north", "table": "sales.csv", "answer": ["131"]}`),
		Repeated: write("again.jsonl", `{"question": "total zorblat in the south", "table": "sales.csv", "answer": ["262"]}
{"id": "mislabelled", "question": "total zorblat in the east", "table": "sales.csv", "answer": ["3"]}`),
		Limits: []int{0, EveryLesson},
	}
	model, err := tabask.DefaultModel()
	if err != nil {
		t.Fatal(err)
	}
	stages, err := Teaching(t.Context(), model, opts)
	if err != nil {
		t.Fatal(err)
	}
	if s := stages[0]; s.Lessons != 0 || s.All.Answerable != 1 || s.All.Covered != 0 || s.Repeated.Certain != 0 {
		t.Errorf("before teaching: %+v", s)
	}
	if s := stages[1]; s.Lessons != 1 || s.All.Certain != 1 || s.Repeated.Certain != 2 || s.Repeated.Right != 1 || len(s.Repeated.WrongCertain) != 1 {
		t.Errorf("after teaching: %+v", s)
	}
	opts.Limits = []int{5, 5}
	if _, err := Teaching(t.Context(), model, opts); err == nil {
		t.Error("limits that do not rise were accepted")
	}
}
