package vectors

import (
	"bytes"
	"math"
	"slices"
	"testing"
)

func sample() *Table {
	return New(
		[]string{"ship", "city", "rate", "rat", "box", "be", "ship", "void"},
		[][]float32{{3, -4}, {1, 0}, {0, 1}, {0, -1}, {-1, 0}, {1, 1}, {9, 9}, {0, 0}},
	)
}

func near(a, b Vector) bool {
	return (a == nil) == (b == nil) && slices.EqualFunc(a, b, func(x, y float32) bool { return math.Abs(float64(x-y)) < 0.005 })
}

func TestLookupAfterDecoding(t *testing.T) {
	table, err := Decode(sample().Encode())
	if err != nil {
		t.Fatal(err)
	}
	if table.Len() != 7 || table.Dimensions() != 2 {
		t.Errorf("%d words of %d dimensions, want 7 of 2", table.Len(), table.Dimensions())
	}
	for word, want := range map[string]Vector{
		"ship": {0.6, -0.8}, "ships": {0.6, -0.8}, "shipped": {0.6, -0.8}, "shipping": {0.6, -0.8},
		"cities": {1, 0}, "boxes": {-1, 0}, "boxed": {-1, 0},
		"rates": {0, 1}, "rated": {0, 1}, "rating": {0, 1}, "rats": {0, -1},
		"bing": nil, "ing": nil, "": nil, "zebra": nil, "void": nil,
	} {
		if got := table.Lookup(word); !near(got, want) {
			t.Errorf("Lookup(%q) = %v, want %v", word, got, want)
		}
	}
}

func TestMeanSkipsUnknownWords(t *testing.T) {
	if got := sample().Mean([]string{"city", "zebra", "rate"}); !near(got, Vector{0.707, 0.707}) {
		t.Errorf("mean = %v", got)
	}
	if got := sample().Mean([]string{"zebra"}); got != nil {
		t.Errorf("mean of unknown words = %v", got)
	}
}

func TestNilTableKnowsNothing(t *testing.T) {
	var none *Table
	if none.Lookup("ships") != nil || none.Mean([]string{"ship"}) != nil {
		t.Error("a nil table gave a vector")
	}
	if empty, err := Decode(none.Encode()); err != nil || empty.Len() != 0 {
		t.Errorf("decoded %d words, error %v", empty.Len(), err)
	}
}

func TestCosine(t *testing.T) {
	a, b := Vector{0.5, 0.5, 0.5, 0, 0.5}, Vector{0.5, -0.5, 0.5, 0, 0.5}
	got := []float32{Cosine(a, a), Cosine(a, b), Cosine(a, nil), Cosine(nil, b), Cosine(nil, nil)}
	if want := []float32{1, 0.5, 0, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("cosines = %v, want %v", got, want)
	}
}

func TestDecodeAllocatesOnlyTheTable(t *testing.T) {
	data := sample().Encode()
	if n := testing.AllocsPerRun(10, func() { _, _ = Decode(data) }); n > 1 {
		t.Errorf("%v allocations", n)
	}
}

func TestDamagedBytes(t *testing.T) {
	data := sample().Encode()
	for i := range data {
		if _, err := Decode(data[:i]); err == nil {
			t.Errorf("decoded the first %d bytes", i)
		}
		for value := range 256 {
			damaged := bytes.Clone(data)
			damaged[i] = byte(value)
			if table, err := Decode(damaged); err == nil {
				table.Mean([]string{"", "be", "box", "cities", "rat", "rate", "shipped", "void", "zebra"})
				if !bytes.Equal(table.Encode(), damaged) {
					t.Fatalf("byte %d set to %d does not encode back", i, value)
				}
			}
		}
	}
}
