package logic

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tabask/tabask/internal/table"
)

func checkOrder[K cmp.Ordered](t *testing.T, draw func() K) {
	t.Helper()
	keys := make([]K, 5000)
	for i := range keys {
		keys[i] = draw()
	}
	for _, sign := range []int{1, -1} {
		want := sequence[int32](len(keys))
		slices.SortStableFunc(want, func(a, b int32) int { return sign * cmp.Compare(keys[a], keys[b]) })
		if !slices.Equal(orderOf(keys, sign < 0), want) {
			t.Errorf("keys like %v, in direction %d, are out of order", keys[0], sign)
		}
	}
}

func TestOrderOfIsAStableSort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	special := []float64{0, math.Copysign(0, -1), 1, math.Nextafter(1, 2), -1, math.Inf(1), math.Inf(-1), 5e-324}
	checkOrder(t, random.NormFloat64)
	checkOrder(t, func() float64 { return special[random.IntN(len(special))] })
	checkOrder(t, func() float64 { return 1e15 + float64(random.IntN(900)) })
	checkOrder(t, func() string { return fmt.Sprint("customer ", random.IntN(3000)) })
	checkOrder(t, func() string { return "a long shared start é"[:random.IntN(21)] + fmt.Sprint(random.IntN(9)) })
}

func TestPrepareChangesNoResult(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	rows := make([][]string, manyRows)
	for i := range rows {
		rows[i] = []string{fmt.Sprint("shop ", string(rune('a'+random.IntN(26)))), fmt.Sprint(random.IntN(500))}
	}
	var programs []*Expr
	for _, source := range []string{
		"summary(group(all(), shop), sum(units))", "summary(top_groups(group(all(), shop), sum(units), 3))",
		"summary(group(all(), shop), count_distinct(units))", "of(count_distinct(units), all())",
		"distinct(sort_down(all(), units), shop)", "select(top(all(), units, 2), shop)",
	} {
		program, err := Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		programs = append(programs, program)
	}
	runner := func() *Runner {
		tab, err := table.New("sales", []string{"shop", "units"}, rows)
		if err != nil {
			t.Fatal(err)
		}
		return NewRunner(tab)
	}
	prepared, plain := runner(), runner()
	prepared.Prepare(programs)
	for _, program := range programs {
		if got, want := printed(prepared.Run(program)), printed(plain.Run(program)); got != want {
			t.Errorf("%s: got %s, want %s", program, got, want)
		}
	}
}
