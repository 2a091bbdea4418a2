package similarity

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/tabask/tabask/internal/vectors"
)

const labelledFixture = "1\twho won?\tthe winner\tf\tTrue\n" +
	"1\twho won?\tthe loser\tf\tFalse\n" +
	"1\twho won?\tthe first\tf\tFalse\n" +
	"1\twho won?\tthe last\tf\tFalse\n" +
	"2\twhen?\tthe place\tf\tFalse\r\n"

type constantModel struct{}

func (constantModel) Embed(string) vectors.Vector { return vectors.Vector{1} }

func scoreConstantly(t *testing.T, content string) (questions []Labelled, scores [][]float32) {
	t.Helper()
	questions, err := ParseLabelled(content)
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range questions {
		scores = append(scores, Scores(constantModel{}, q.Question, q.English))
	}
	return questions, scores
}

func TestNoise(t *testing.T) {
	questions, constant := scoreConstantly(t, labelledFixture)
	const base = (0.75 + 1) / 2
	for name, c := range map[string]struct{ got, want Noise }{
		"constant softmax":   {SoftmaxNoise(questions, constant, 30), Noise{base, 1}},
		"constant, all kept": {EliminationNoise(questions, constant, 0), Noise{base, 1}},
		"constant, two kept": {EliminationNoise(questions, constant, 0.5), Noise{base, 1.5}},
		"constant, one kept": {EliminationNoise(questions, constant, 0.99), Noise{base, 1.75}},
		"right one first":    {EliminationNoise(questions, [][]float32{{1, 0, 0, 0}, {0}}, 0.99), Noise{0.5, 1}},
		"right one last":     {EliminationNoise(questions, [][]float32{{0, 1, 2, 3}, {0}}, 0.5), Noise{1, 2}},
	} {
		if !near(c.got.Share, c.want.Share) || !near(c.got.Lost, c.want.Lost) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

// The paper's labels state no licence, so they are not in the repository.
func TestConstantSimilarityGivesThePapersBaseNoise(t *testing.T) {
	named := os.Getenv("TABASK_SPURIOUSNESS")
	data, err := os.ReadFile(filepath.Join(cmp.Or(named, "../../../shared/data/spuriousness"), "labelled.tsv"))
	if errors.Is(err, fs.ErrNotExist) && named == "" {
		t.Skip("set TABASK_SPURIOUSNESS to the folder of labelled.tsv")
	} else if err != nil {
		t.Fatal(err)
	}
	questions, scores := scoreConstantly(t, string(data))
	soft, eliminated := SoftmaxNoise(questions, scores, 30), EliminationNoise(questions, scores, 0.99)
	if len(questions) != 410 || soft.Lost != 114 || math.Round(soft.Share*100) != 72 || !near(eliminated.Share, soft.Share) {
		t.Errorf("%d questions: softmax %v, elimination %v", len(questions), soft, eliminated)
	}
}

func TestParseLabelledRejects(t *testing.T) {
	for _, content := range []string{"", "1\tq\tr\tTrue\n", "1\tq\tr\tf\tmaybe\n"} {
		if _, err := ParseLabelled(content); err == nil {
			t.Errorf("%q was read", content)
		}
	}
}
