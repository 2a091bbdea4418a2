package link

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tabask/tabask/internal/table"
)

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
