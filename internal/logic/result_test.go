package logic

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/tabask/tabask/internal/table"
)

func TestResultDescribesItself(t *testing.T) {
	orders := tableOf(t, "orders", ordersCSV)
	for _, c := range []struct{ program, columns, cells, ranking string }{
		{`R[Qty].Customer.Bo`, `["Qty"]`, `[[1 3]]`, ` []`},
		{`of(count(), is(Region, "South"))`, `["number of rows"]`, `[[1 1] [4 1]]`, ` []`},
		{`of(sum(Amount), all())`, `["total Amount"]`, `[[0 2] [1 2] [2 2]]`, ` []`},
		{`of(max(Qty), all())`, `["highest Qty"]`, `[[4 3]]`, ` []`},
		{`exists(is(Customer, "Cy"))`, `["answer"]`, `[[3 0]]`, ` []`},
		{`select(top(all(), Amount, 2), Customer)`, `["Customer"]`, `[[3 0] [2 0]]`, `Amount [$12.00 $0.30]`},
		{`select(top(all(), Qty, 1), Customer, Qty)`, `["Customer" "Qty"]`, `[[4 0] [4 3]]`, ` []`},
		{`summary(top_groups(group(all(), Region), sum(Qty), 1))`, `["Region"]`, `[[1 1] [4 1]]`, `total Qty [11]`},
		{`totals(is(Qty, 9), count(), average(Qty))`, `["number of rows" "average Qty"]`, `[[4 3]]`, ` []`},
	} {
		result := NewRunner(orders).Run(checked(t, c.program, orders))
		name, values := result.Ranking()
		got := []string{fmt.Sprintf("%q", result.Columns()), fmt.Sprint(result.Cells(3)), fmt.Sprint(name, " ", values)}
		if want := []string{c.columns, c.cells, c.ranking}; !slices.Equal(got, want) {
			t.Errorf("%s\ngot  %v\nwant %v", c.program, got, want)
		}
	}
}

func TestValues(t *testing.T) {
	orders := tableOf(t, "orders", ordersCSV)
	result := NewRunner(orders).Run(checked(t, `select(is(Qty, 2), Amount, times(Amount, Qty), Customer)`, orders))
	if got := result.At(0, 0); got != (Value{Text: "$0.20", Number: 0.2}) {
		t.Errorf("a cell is %#v", got)
	}
	if got := result.At(0, 1); got != (Value{Number: 0.4, Computed: true}) {
		t.Errorf("a product is %#v", got)
	}
	if got := result.At(0, 2); got.Text != "Bo" || !math.IsNaN(got.Number) {
		t.Errorf("a name is %#v", got)
	}
}

func TestSize(t *testing.T) {
	runner := NewRunner(tableOf(t, "orders", ordersCSV))
	if rows, groups := runner.Size(Call(All)), runner.Size(Call(Group, Call(All), Column("Customer"))); rows != 5 || groups != 4 {
		t.Errorf("got %d rows and %d groups", rows, groups)
	}
}

// The random tables are too short to reach the selection algorithms.
func TestSelectionAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) float64 { return float64(uniform(t, 50)) }), 20, 200).Draw(t, "values")
		k, sorted := uniform(t, len(values)), slices.Sorted(slices.Values(values))
		best := bestKeys(sequence[int32](len(values)), ranking{keep: keepBest, n: k + 1}, func(i int32) (float64, bool) { return values[i], true })
		if !slices.Equal(best, sorted[:k+1]) {
			t.Fatalf("the %d lowest are %v", k+1, best)
		}
		if partitionAt(values, k); values[k] != sorted[k] || slices.Max(values[:k+1]) != sorted[k] {
			t.Fatalf("not partitioned at %d: %v", k, values)
		}
	})
}

func salesTable(b *testing.B, rows int) *table.Table {
	cells := make([][]string, rows)
	for i := range cells {
		cells[i] = []string{
			"Customer " + string(rune('A'+i%7)) + string(rune('a'+i%23)), []string{"North", "South", "East"}[i%3],
			fmt.Sprintf("%d.%02d", i*7919%5000, i%97), strconv.Itoa(i % 9), fmt.Sprintf("2023-%02d-%02d", 1+i%12, 1+i%28),
		}
	}
	tab, err := table.New("sales", []string{"Customer", "Region", "Amount", "Qty", "Day"}, cells)
	if err != nil {
		b.Fatal(err)
	}
	return tab
}

// BenchmarkQuestion runs what one question might: programs that share their parts, on a new Runner.
func BenchmarkQuestion(b *testing.B) {
	for _, rows := range []int{25, 1_000_000} {
		b.Run(strconv.Itoa(rows), func(b *testing.B) {
			tab := salesTable(b, rows)
			var programs []*Expr
			for _, filter := range []string{`all()`, `is(Region, "North")`, `and(is(Region, "North"), greater(Day, date("2023-03")))`} {
				for _, shape := range []string{
					`select(%s, Customer)`, `of(count(), %s)`, `of(sum(Amount), %s)`, `of(median(Amount), %s)`, `distinct(%s, Customer)`,
					`select(top(%s, Amount, 3), Customer)`, `of(sum(times(Amount, Qty)), %s)`, `of(max(Day), %s)`,
					`summary(top_groups(group(%s, Customer), sum(Amount), 3))`, `summary(group(%s, month_of(Day)), average(Amount))`,
				} {
					programs = append(programs, checked(b, fmt.Sprintf(shape, filter), tab))
				}
			}
			b.ReportAllocs()
			for b.Loop() {
				runner := NewRunner(tab)
				for _, e := range programs {
					runner.Run(e).At(0, 0)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(programs)), "ns/program")
		})
	}
}
