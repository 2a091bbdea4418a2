package model_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/macro"
	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/training"
)

func TestMacrosAndTheSimilarityFeatureRoundTrip(t *testing.T) {
	want := sample()
	if setup := decode(t, want.Encode()).Setup(); setup.Macros != nil || setup.Similarity != nil {
		t.Error("a plain model came back with macros or the feature")
	}
	want.SimilarityFeature = true
	want.Macros = macro.Index([]macro.Example{
		{Words: []macro.Word{{Lemma: 7}, {Lemma: 1 << 63}}, Macro: macro.Macro{Rows: 1, Head: 2}},
		{Words: []macro.Word{}, Macro: macro.Macro{Rows: 3, Head: 4}},
	})
	got := decode(t, want.Encode()).Setup()
	if got.Similarity == nil || !reflect.DeepEqual(got.Macros, want.Macros) {
		t.Errorf("similarity %v and macros %+v", got.Similarity, got.Macros)
	}
}

func TestShortMacroIsAnError(t *testing.T) {
	oneWordWithoutItsKey := append([]byte{1}, make([]byte, 16)...)
	if _, err := model.Decode(file(header, section("wgts"), section("mcro", oneWordWithoutItsKey...))); !errors.Is(err, model.ErrDamaged) {
		t.Errorf("error %v, want ErrDamaged", err)
	}
}

func TestSavedModelWithMacrosAndSimilarityAnswers(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.WriteFile(in("trees.csv"), []byte("Tree,Height,Price\nAlder,12,70\nBirch,25,40\nCedar,31,90\n"), 0o666))
	check(os.WriteFile(in("examples.jsonl"), []byte(`{"question": "What is the height of Alder?", "table": "trees.csv", "answer": ["12"]}
{"question": "What is the price of Birch?", "table": "trees.csv", "answer": ["40"]}
`), 0o666))
	trained, err := training.Train(t.Context(), []string{in("examples.jsonl")}, training.Options{Macros: true, SimilarityFeature: true})
	check(err)
	check(trained.Save(in("trees.model")))
	data, err := os.ReadFile(in("trees.model"))
	check(err)
	if m := decode(t, data); !m.SimilarityFeature || m.Macros == nil || len(m.Macros.Examples) != 2 {
		t.Fatalf("the file has the feature: %v, and macros %+v", m.SimilarityFeature, m.Macros)
	}

	loaded, err := tabask.ReadModel(bytes.NewReader(data))
	check(err)
	trees, err := tabask.Open(in("trees.csv"))
	check(err)
	reply, err := loaded.Ask(t.Context(), trees, "What is the price of Cedar?", tabask.Options{})
	check(err)
	if len(reply.Readings) == 0 || !reflect.DeepEqual(reply.Readings[0].Rows, [][]string{{"90"}}) {
		t.Errorf("readings %+v, want 90 first", reply.Readings)
	}
}
