package benchmarks

import (
	"path/filepath"
	"testing"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/training"
)

// BenchmarkTeach finds the reading of a given answer, and writes the lesson to a file.
func BenchmarkTeach(b *testing.B) {
	forEachShape(b, func(b *testing.B, path string) {
		model, table := load(b, path)
		reply, err := model.Ask(b.Context(), table, "total revenue in the north region", tabask.Options{Reading: 1})
		check(b, err)
		teaching := tabask.Teaching{Question: "how much did we make in the north", Answer: reply.Answer[0], Reading: 1} // quantity times price fits too
		for b.Loop() {
			lessons, err := tabask.OpenLessons(filepath.Join(b.TempDir(), "lessons"))
			check(b, err)
			taught, err := model.Teach(b.Context(), table, lessons, teaching)
			if err != nil || taught.Lesson == nil {
				b.Fatal("no lesson: ", err)
			}
		}
	})
}

// BenchmarkTrain learns a whole model from 20 tables of the corpus.
func BenchmarkTrain(b *testing.B) {
	files, err := filepath.Glob("../data/train/*.jsonl")
	check(b, err)
	for b.Loop() {
		_, err := training.Train(b.Context(), files[:20], training.Options{})
		check(b, err)
	}
}
