package similarity

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/vectors"
)

func TestGradientMatchesDifferences(t *testing.T) {
	const size, step = 3, 4e-3
	random := rand.New(rand.NewPCG(1, 2))
	l := newLSTM(size, nil, random)
	blocks := map[string][]float32{"": l.all}
	for word := range strings.FieldsSeq("who won race top rank low") {
		l.learned[word] = make([]float32, size)
		blocks[word] = l.learned[word]
		for d := range size {
			l.learned[word][d] = float32(random.NormFloat64())
		}
	}
	for i := range l.all {
		l.all[i] = float32(random.NormFloat64()) / 2
	}
	batch := []triplet{{"who won race", "top rank top", "low rank"}, {"who", "won", "race low who"}}
	// A margin above 2 keeps the hinge away from its corner.
	s, g := &Settings{Margin: 2.5, WeightDecay: 0.02, Anchor: 0.03}, newGradient(size)
	l.loss(batch, s, g)
	g.words[""] = g.all
	for name, block := range blocks {
		for i, value := range block {
			at := func(x float32) float64 {
				block[i] = x
				return l.loss(batch, s, newGradient(size))
			}
			want, got := (at(value+step)-at(value-step))/(2*step), float64(g.words[name][i])
			if block[i] = value; math.Abs(got-want) > 3e-4+2e-3*math.Abs(want) {
				t.Errorf("%q[%d]: slope %v, difference %v", name, i, got, want)
			}
		}
	}
}

// orderReadings differ only in the order of their words, which no bag of words can see.
func orderReadings() []Readings {
	return slices.Repeat([]Readings{
		{"who won", []string{"home beat away"}, []string{"away beat home"}},
		{"who lost", []string{"away beat home"}, []string{"home beat away"}},
	}, 8)
}

func trainOnOrder(t *testing.T, known *vectors.Table, seed uint64) *LSTM {
	t.Helper()
	s := DefaultSettings()
	s.Seed, s.Size, s.Epochs, s.Rate, s.Exploration = seed, 8, 60, 0.03, 0.5
	l, err := TrainLSTM(t.Context(), orderReadings(), known, s)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestLSTMLearnsWordOrder(t *testing.T) {
	for _, known := range []*vectors.Table{nil, fewVectors()} {
		l := trainOnOrder(t, known, 1)
		for _, r := range orderReadings()[:2] {
			if good, bad := Score(l, r.Question, r.Consistent[0]), Score(l, r.Question, r.Inconsistent[0]); good < bad+0.2 {
				t.Errorf("%q with %d vectors: %v against %v", r.Question, known.Len(), good, bad)
			}
		}
		if l.Embed("?") != nil {
			t.Error("a sentence of no words should give nil")
		}
	}
}

func TestSeedDecidesTheLSTM(t *testing.T) {
	first := trainOnOrder(t, nil, 1).Encode()
	if !bytes.Equal(first, trainOnOrder(t, nil, 1).Encode()) || bytes.Equal(first, trainOnOrder(t, nil, 2).Encode()) {
		t.Error("want the same file for the same seed, and only then")
	}
}

func TestTrainLSTMStops(t *testing.T) {
	if _, err := TrainLSTM(t.Context(), []Readings{{Question: "q", Consistent: []string{"a"}}}, nil, DefaultSettings()); err == nil {
		t.Error("trained without a triplet")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := TrainLSTM(ctx, orderReadings(), nil, DefaultSettings()); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestSamplerExploresAndExploits(t *testing.T) {
	readings := []Readings{{"writer", []string{"price", "writer"}, []string{"oslo", "author"}}}
	drawn := func(exploration float64) map[triplet]bool {
		source, seen := newSampler(readings, rand.New(rand.NewPCG(1, 0)), exploration), map[triplet]bool{}
		bag := NewBagOfWords(fewVectors())
		for range 50 {
			seen[source.draw(bag)] = true
		}
		return seen
	}
	if explored, exploited := drawn(1), drawn(0); len(explored) != 4 || len(exploited) != 1 || !exploited[triplet{"writer", "writer", "author"}] {
		t.Errorf("explored %v, exploited %v", explored, exploited)
	}
}

func TestLSTMFile(t *testing.T) {
	l := trainOnOrder(t, fewVectors(), 1)
	data := l.Encode()
	read, err := DecodeLSTM(data)
	if sentence := "which writer beat Oslo"; err != nil || !slices.Equal(read.Embed(sentence), l.Embed(sentence)) {
		t.Fatalf("the LSTM came back changed: %v", err)
	}
	altered := slices.Clone(data)
	altered[len(altered)/2]++
	for message, bad := range map[string][]byte{
		"not an LSTM": []byte("tabask model 1\n"),
		"format 2":    bytes.Replace(data, []byte("lstm 1"), []byte("lstm 2"), 1),
		"checksum":    altered,
		"damaged":     data[:15],
	} {
		if _, err := DecodeLSTM(bad); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("want %q, got %v", message, err)
		}
	}
}
