package link

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

func TestPiecesKeepTheLemmas(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	parts := []string{"a", "Won", "isn", "t", "s", "st", "é", "\u0301", "1", "000", "5", "'", ".", ",", ":", "-", "@", "/", "_", "<", "=", " ", "\n", "\r"}
	for range 50_000 {
		var cell string
		for range random.IntN(8) {
			cell += parts[random.IntN(len(parts))]
		}
		var got []string
		for piece := range pieces(cell) {
			got = append(got, text.Lemmas(piece)...)
		}
		if want := text.Lemmas(cell); !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", cell, got, want)
		}
	}
}

func TestIndexOfALongColumn(t *testing.T) {
	rows := make([][]string, 2*shardValues+10)
	for i := range rows {
		rows[i] = []string{fmt.Sprintf("parcel number %d left in the porch", i)}
	}
	for _, at := range []int{3, shardValues, 2 * shardValues} {
		rows[at][0] = fmt.Sprintf("Walnut tables, walnut lot %d", at)
	}
	rows[len(rows)-1][0] = "walnut TABLES, walnut lot 3"
	rows[shardValues+1][0] = "The porch"
	data, err := table.New("deliveries", []string{"note"}, rows)
	if err != nil {
		t.Fatal(err)
	}
	x := NewIndex(data)
	var got []string
	for _, e := range x.Holding("walnut") {
		got = append(got, fmt.Sprint(e.Lemmas[4], " in ", e.Rows))
	}
	if want := []string{"3 in 2", "65536 in 1", "131072 in 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if !slices.Equal(x.Holding("lot"), x.Holding("walnut")) {
		t.Error("a value has different entries under different words")
	}
	if short := x.HoldingShort("porch"); len(short) != 1 || short[0].Text != "The porch" {
		t.Errorf("got %d short values", len(short))
	}
	if near := x.Resembling("walnot"); !slices.Equal(near, []string{"walnut"}) {
		t.Errorf("got %q for a typo", near)
	}
}
