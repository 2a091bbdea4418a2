package reproduce_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/reproduce"
)

func TestTrustCurveCoversMoreAtEachLowerThreshold(t *testing.T) {
	model, err := tabask.DefaultModel()
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob("../data/heldout/*.jsonl")
	curves, err := reproduce.Trust(t.Context(), model, files[:1])
	if err != nil {
		t.Fatal(err)
	}
	tallies := curves[0].Tallies
	for i, tally := range tallies[1:] {
		if tally.Covered < tallies[i].Covered || tally.BestRight != curves[0].Default.BestRight {
			t.Errorf("tally %d is %+v after %+v", i+1, tally, tallies[i])
		}
	}
	if strict, loose := tallies[0].Covered, tallies[len(tallies)-1].Covered; strict >= curves[0].Default.Covered || loose <= curves[0].Default.Covered {
		t.Errorf("the default covers %d, which is not between %d and %d", curves[0].Default.Covered, strict, loose)
	}
	path := filepath.Join(t.TempDir(), "plots", "trust.svg")
	if err := reproduce.PlotTrust(path, curves); err != nil {
		t.Fatal(err)
	}
	if picture, _ := os.ReadFile(path); !strings.Contains(string(picture), curves[0].Name) {
		t.Errorf("the plot does not name %s", curves[0].Name)
	}
}
