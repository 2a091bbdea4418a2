package learn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tabask/tabask/internal/decide"
)

func TestBoundNeedsEnoughAnswers(t *testing.T) {
	// 0.95^58 is over 0.05, and 0.95^59 is under it.
	if atLeast(.95, 58, 58) || !atLeast(.95, 59, 59) || atLeast(.95, 95, 100) || !atLeast(.95, 970, 1000) {
		t.Error("the bound is wrong")
	}
}

func TestThresholdHoldsForTheWeakestAudience(t *testing.T) {
	var outcomes []outcome
	for i := range 1000 {
		confidence := 1 - float64(i)/1000
		outcomes = append(outcomes, outcome{confidence, true, ModelLabelled}, outcome{confidence, i < 400, Everyday})
	}
	// 400 right of 421 is 95%, and 400 of 422 is not, however well the others do.
	if got := threshold(outcomes); math.Abs(got-(1-.420)) > 1e-9 {
		t.Errorf("got %v", got)
	}
	for i := range outcomes {
		outcomes[i].right = i%4 < 2
	}
	if got := threshold(outcomes); got <= 1 {
		t.Errorf("got %v for answers that are never precise enough", got)
	}
}

func TestGateIsCalibrated(t *testing.T) {
	random, chances := rand.New(rand.NewPCG(5, 6)), []float64{.3, .7, .99}
	trials := make([]Trial, 3000)
	for i := range trials {
		trials[i] = Trial{Evidence: decide.Evidence{Figures: []float32{float32(i % 3)}}, Right: random.Float64() < chances[i%3], Group: uint64(i / 7)}
	}
	gate := FitGate(trials)
	for i, want := range chances {
		if got := gate.Confidence(trials[i].Evidence); math.Abs(got-want) > .05 {
			t.Errorf("got %.2f, want %.2f", got, want)
		}
	}
	if gate.Threshold < .6 || gate.Threshold > 1 {
		t.Errorf("the threshold is %v", gate.Threshold)
	}
}
