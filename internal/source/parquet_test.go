package source

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
)

func parquetOf[Row any](t testing.TB, rows ...Row) string {
	t.Helper()
	var file bytes.Buffer
	if err := parquet.Write(&file, rows, parquet.MaxRowsPerRowGroup(2)); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func parquetCases(t testing.TB) []fileCase {
	type times struct {
		Day   int32     `parquet:"day,date"`
		At    time.Time `parquet:"at,timestamp(microsecond)"`
		Clock int64     `parquet:"clock,time(microsecond)"`
	}
	type numbers struct {
		Cents  int64   `parquet:"cents,decimal(2:10)"`
		Wide   [9]byte `parquet:"wide,decimal(1:20)"`
		ID     uint64  `parquet:"id"`
		Single float32 `parquet:"single"`
		Double float64 `parquet:"double"`
	}
	type place struct{ City string }
	type nested struct {
		Home *place   `parquet:"home"`
		Tags []string `parquet:"tags,list"`
		Past []place  `parquet:"past,list"`
	}
	minusOne := [9]byte(bytes.Repeat([]byte{0xff}, 9))
	groups := parquetOf(t, place{"a"}, place{"b"}, place{"c"})
	return []fileCase{
		{name: "groups.parquet", data: groups, want: "City / a / b / c"},
		{name: "no rows.parquet", data: parquetOf[place](t), want: "City"},
		{
			name: "times.parquet", data: parquetOf(t, times{19786, time.Date(1960, 1, 2, 3, 4, 5, 5e8, time.UTC), 3_723_000_000}),
			want: "day|at|clock / 2024-03-04|1960-01-02 03:04:05.5|01:02:03",
		},
		{
			name: "numbers.parquet", data: parquetOf(t, numbers{-5, minusOne, math.MaxUint64, 0.1, math.NaN()}),
			want: "cents|wide|id|single|double / -0.05|-0.1|18446744073709551615|0.1|",
		},
		{
			name: "nested.parquet", data: parquetOf(t, nested{&place{"Oslo"}, []string{"x", "y"}, []place{{"Rome"}}}, nested{}),
			want: "home.City|tags|past.City / Oslo|x; y|Rome / ||",
		},
		{name: "name.parquet", data: strings.ReplaceAll(groups, "City", "C\x9fty"), want: "error: is not text"},
		{name: "cut.parquet", data: groups[:len(groups)-9], want: "error: the Parquet file is damaged"},
		{name: "spoiled.parquet", data: "PAR1" + strings.Repeat("\x00", 20) + groups[24:], want: "error: the Parquet file is damaged"},
	}
}

func TestParquet(t *testing.T) { checkFiles(t, parquetCases(t)) }

func TestHalfFloat(t *testing.T) {
	for bits, want := range map[uint16]float64{0x3e00: 1.5, 0xc000: -2, 0x0001: 1.0 / (1 << 24), 0xfc00: math.Inf(-1)} {
		if got := halfFloat(bits); got != want {
			t.Errorf("%#x: got %v, want %v", bits, got, want)
		}
	}
}
