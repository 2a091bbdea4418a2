package distill

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/blas/blas32"
)

func marshal(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// writeEncoder writes a BERT of one layer with random weights, and returns its folder.
func writeEncoder(t *testing.T) string {
	t.Helper()
	const hidden, wide, positions = 8, 12, 6
	pieces := strings.Fields("[CLS] [SEP] in fee over ##due ##v ##voice 7 é !")
	ids := map[string]int{}
	for id, piece := range pieces {
		ids[piece] = id
	}

	random := rand.New(rand.NewPCG(1, 2))
	index := map[string]tensorEntry{}
	var values []byte
	tensor := func(name string, shape ...int) {
		from, size := len(values), 1
		for _, n := range shape {
			size *= n
		}
		for range size {
			values = binary.LittleEndian.AppendUint32(values, math.Float32bits(float32(random.NormFloat64())))
		}
		index[name] = tensorEntry{"F32", shape, [2]int{from, len(values)}}
	}
	module := func(name string, shape ...int) {
		tensor(name+".weight", shape...)
		tensor(name+".bias", shape[0])
	}
	tensor("embeddings.word_embeddings.weight", len(pieces), hidden)
	tensor("embeddings.position_embeddings.weight", positions, hidden)
	tensor("embeddings.token_type_embeddings.weight", 2, hidden)
	module("embeddings.LayerNorm", hidden)
	for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
		module("encoder.layer.0.attention."+name, hidden, hidden)
	}
	module("encoder.layer.0.attention.output.LayerNorm", hidden)
	module("encoder.layer.0.intermediate.dense", wide, hidden)
	module("encoder.layer.0.output.dense", hidden, wide)
	module("encoder.layer.0.output.LayerNorm", hidden)

	folder, header := t.TempDir(), marshal(t, index)
	write(t, folder, "model.safetensors", string(binary.LittleEndian.AppendUint64(nil, uint64(len(header))))+header+string(values))
	write(t, folder, "tokenizer.json", marshal(t, map[string]tokenizer{"model": {"WordPiece", "##", ids}}))
	write(t, folder, "config.json", marshal(t, config{
		Type: "bert", Activation: "gelu", PositionType: "absolute", Hidden: hidden, Intermediate: wide,
		Heads: 2, Layers: 1, Tokens: len(pieces), Positions: positions, Segments: 2, Epsilon: 1e-12,
	}))
	return folder
}

func near(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(x, y float32) bool { return math.Abs(float64(x-y)) < 1e-3 })
}

func TestArithmeticAgainstHandWorkedValues(t *testing.T) {
	matrix := func(values ...float32) blas32.General {
		return blas32.General{Rows: len(values) / 2, Cols: 2, Stride: 2, Data: values}
	}
	identity := linear{matrix(1, 0, 0, 1), []float32{0, 0}}
	plain := layer{query: identity, key: identity, value: identity}
	for name, c := range map[string]struct{ got, want blas32.General }{
		"linear":    {linear{matrix(1, 2, 3, 4), []float32{10, 20}}.apply(matrix(1, -2)), matrix(7, 15)},
		"norm":      {layerNorm{scale: []float32{2, 3}, bias: []float32{1, 1}}.apply(matrix(1, 5)), matrix(-1, 4)},
		"gelu":      {gelu(matrix(1, -1)), matrix(0.8413, -0.1587)},
		"one head":  {plain.attend(matrix(1, 0, 0, 1), []span{{0, 2}}, 1), matrix(0.6698, 0.3302, 0.3302, 0.6698)},
		"two heads": {plain.attend(matrix(1, 0, 0, 1), []span{{0, 2}}, 2), matrix(0.7311, 0.5, 0.5, 0.7311)},
	} {
		if !near(c.got.Data, c.want.Data) {
			t.Errorf("%s = %v, want %v", name, c.got.Data, c.want.Data)
		}
	}
}

func TestBatchingChangesNoVector(t *testing.T) {
	bert, err := loadEncoder(writeEncoder(t))
	if err != nil {
		t.Fatal(err)
	}
	sequences := slices.Repeat([][]int{{0, 3, 1}, {0, 4, 5, 1}, {0, 5, 4, 1}}, batchSize)
	rows, err := bert.encodeAll(t.Context(), sequences, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, ids := range sequences {
		if alone := bert.encode([][]int{ids})[0]; !near(rows[i], alone) {
			t.Fatalf("sequence %d is %v in a batch and %v alone", i, rows[i], alone)
		}
	}
	if near(rows[1], rows[2]) {
		t.Error("the order of the pieces made no difference")
	}
}

func TestImportEncoder(t *testing.T) {
	words := write(t, t.TempDir(), "words", "OverdueFee is_overdue invoice zebra zebra invvvv invvvv")
	var encoded int
	opts := Options{Dimensions: 3, MaxBytes: 1000, WordFiles: []string{words}, Progress: func(done, _ int) { encoded = done }}
	table, err := Import(t.Context(), writeEncoder(t), opts)
	if err != nil {
		t.Fatal(err)
	}
	if table.Len() != 5 || encoded != 5 || table.Dimensions() != 3 {
		t.Errorf("%d words, %d reported, %d dimensions", table.Len(), encoded, table.Dimensions())
	}
	for _, word := range []string{"7", "in", "fee", "over", "overdue"} {
		if table.Lookup(word) == nil {
			t.Errorf("no vector for %q", word)
		}
	}
}

func TestImportStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Import(ctx, writeEncoder(t), Options{Dimensions: 3, MaxBytes: 1000}); !errors.Is(err, context.Canceled) {
		t.Errorf("error = %v", err)
	}
}

func TestUnreadableEncoders(t *testing.T) {
	for _, c := range []struct{ file, from, to, want string }{
		{"config.json", `"bert"`, `"t5"`, "only a BERT"},
		{"config.json", `heads":2`, `heads":0`, "impossible sizes"},
		{"config.json", `layers":1`, `layers":2`, "lack encoder.layer.1"},
		{"config.json", `hidden_size":8`, `hidden_size":4`, "has shape"},
		{"tokenizer.json", "WordPiece", "BPE", "not a BERT WordPiece"},
		{"tokenizer.json", `"fee":3`, `"fee":99`, "model lacks"},
		{"model.safetensors", "F32", "F16", "only F32"},
		{"model.safetensors", "[0,352]", "[0,348]", "damaged"},
	} {
		folder := writeEncoder(t)
		data, err := os.ReadFile(filepath.Join(folder, c.file))
		if err != nil {
			t.Fatal(err)
		}
		write(t, folder, c.file, strings.Replace(string(data), c.from, c.to, 1))
		_, err = Import(t.Context(), folder, Options{Dimensions: 3, MaxBytes: 1000})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: error %v, want %q", c.file, c.to, err, c.want)
		}
	}
}
