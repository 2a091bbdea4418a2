package reproduce

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask/unanimous"
)

func TestArtificial(t *testing.T) {
	result, err := Artificial(t.Context(), ArtificialOptions{Trials: 1, Mistakes: []int{0, 5}})
	if err != nil {
		t.Fatal(err)
	}
	for _, curve := range slices.Concat(result.Size[:3], result.Noise, result.Active) {
		if slices.Min(curve.Precision) != 1 || slices.Max(curve.Recall) < 0.6 {
			t.Errorf("%+v", curve)
		}
	}
	if baseline := result.Size[3]; slices.Min(baseline.Precision) > 0.9 {
		t.Errorf("least squares is hardly ever wrong: %+v", baseline)
	}
	for _, pair := range [][]Curve{result.Size[:2], result.Size[1:3], result.Active} {
		for i := range pair[0].X {
			if pair[0].Recall[i] < pair[1].Recall[i] {
				t.Errorf("%s is behind %s at %v", pair[0].Name, pair[1].Name, pair[0].X[i])
			}
		}
	}
}

func TestArtificialStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Artificial(ctx, ArtificialOptions{}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestLeastSquaresGuesses(t *testing.T) {
	predict := LeastSquares([]unanimous.Example{{Source: []string{"a", "b"}, Target: []string{"X", "X", "Y", "Y"}}, {Source: []string{"c", "d"}, Target: []string{"Z"}}})
	if got, ok := predict([]string{"a", "unseen"}); !ok || !slices.Equal(got, []string{"X", "Y"}) {
		t.Errorf("an even split: got %v, %v", got, ok)
	}
	if got, ok := predict([]string{"c"}); ok {
		t.Errorf("half an atom: got %v", got)
	}
}

func TestPlot(t *testing.T) {
	curve := Curve{Name: "rising", X: []float64{1, 2}, Precision: []float64{1, 1}, Recall: []float64{0, 0.5}}
	path := filepath.Join(t.TempDir(), "new", "plot.svg")
	if err := Plot(path, "Title", "examples", []Curve{curve}); err != nil {
		t.Fatal(err)
	}
	picture, _ := os.ReadFile(path)
	for _, label := range []string{"Title", "examples", "rising", "precision", "recall"} {
		if !strings.Contains(string(picture), ">"+label+"<") {
			t.Errorf("no %q in the plot", label)
		}
	}
	curve.Recall = nil
	if Plot(path, "", "", []Curve{curve}) == nil || Plot(path+".txt", "", "", nil) == nil {
		t.Error("a short curve or an unknown format was accepted")
	}
}
