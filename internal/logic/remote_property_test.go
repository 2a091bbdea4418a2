package logic

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// storedPools are the generator's columns as a database holds them.
var storedPools = []struct {
	SchemaColumn
	values []string
}{
	{SchemaColumn{Name: "Name"}, []string{"Ann", "ann", " ANN ", "Bo Li", "bo   li", "O'Neil", `Al "Ace" Ray`, "Zoe", "de Wit", "half% off", "Lyon, France", " ", ""}},
	{SchemaColumn{Name: `Team's "kit"`}, []string{"Red", "Blue", "Green", "Red wins", "Tired", ""}},
	{SchemaColumn{Name: "score", Type: StoredInteger}, []string{"0", "1", "2", "3", "7", "-4", "70000", ""}},
	{SchemaColumn{Name: "Price", Type: StoredDecimal, Places: 2}, []string{"0.10", "0.20", "0.30", "-0.30", "1.10", "19.99", ""}},
	{SchemaColumn{Name: "rowid", Type: StoredFloat}, []string{"1", "2", "0.1", "0.2", "-0.3", "1.5", "100.1", ""}},
	{SchemaColumn{Name: "Year", Type: StoredInteger}, []string{"2019", "2020", "2023", "2024"}},
	{SchemaColumn{Name: "Due Date", Type: StoredDate}, []string{"2023-03-05", "2023-03-31", "2023-12-31", "2024-01-01", "2024-02-29", "2024-03-05", ""}},
	{SchemaColumn{Name: "Seen", Type: StoredTimestamp}, []string{"2023-03-05 00:00:00", "2023-03-05 14:30:00", "2024-01-01 09:15:00", "2024-07-07 23:59:59"}},
	{SchemaColumn{Name: "Result", Type: StoredBoolean}, []string{"true", "false", ""}},
}

var engineTables = flag.Int("engine.tables", 0, "how many random tables each engine is tested on")

// withoutSQL are the operators that every engine declines.
var withoutSQL = []*Operator{SecondOf, FirstPart, LastPart, PartCount, WordCount}

func TestEnginesAgreeWithExecutor(t *testing.T) {
	onEachEngine(t, func(t *testing.T, db *engine) {
		tables, usesOfEach := 8, 2
		if db.dialect == Trino { // it takes a good part of a second to plan a query
			tables, usesOfEach = 2, 1
		}
		tables = cmp.Or(*engineTables, tables)
		compared, count := map[*Operator]int{}, 0
		for seed := range tables {
			schema, tab := storeRandomTable(t, db, seed)
			remote := NewRemote(t.Context(), schema, db.dialect, db)
			programs := coveringPrograms(remote, seed, usesOfEach)
			if remote.Prepare(programs); remote.Err() != nil {
				t.Fatal(remote.Err())
			}
			for i, e := range programs {
				if err := remote.Obstacle(e); err != nil && err.Error() == tooLarge { // only a batch can tell
					continue
				}
				count++
				countOperators(e, compared)
				checkRemote(t, remote, NewRunner(tab), e)
				if db.dialect != Trino || i%8 == 0 {
					checkReadableSQL(t, db, remote, e)
				}
			}
			if t.Failed() {
				return
			}
		}
		for _, op := range unusedOperators(compared) {
			t.Errorf("%s was never compared", op.Name)
		}
		t.Logf("%d programs", count)
	})
}

// storeRandomTable gives every other table an order. It stores the rows backwards, so that no scan has it by luck.
func storeRandomTable(t *testing.T, db *engine, seed int) (Schema, *table.Table) {
	t.Helper()
	header, columns := []string{"place"}, []SchemaColumn{{Name: "place", Type: StoredInteger}}
	for _, pool := range storedPools {
		header, columns = append(header, pool.Name), append(columns, pool.SchemaColumn)
	}
	rows := rapid.Custom(func(t *rapid.T) [][]string {
		rows := make([][]string, 8+uniform(t, 12))
		if seed%8 >= 6 {
			rows = make([][]string, previewLines+30)
		}
		for i := range rows {
			rows[i] = []string{strconv.Itoa(3 * i)}
			for _, pool := range storedPools {
				rows[i] = append(rows[i], pick(t, pool.values...))
			}
		}
		return rows
	}).Example(seed)
	tab, err := table.New("games", header, rows)
	if err != nil {
		t.Fatal(err)
	}
	slices.Reverse(rows)
	schema := db.create(t, columns, rows)
	if seed%2 == 0 {
		schema.Order = "place"
	}
	return schema, tab
}

// coveringPrograms draws programs that can be run, and keeps those that use an operator that has been used too little.
// A table with an order can run every operator, so there it goes on until the rarest has come up.
func coveringPrograms(remote *Remote, seed, usesOfEach int) (programs []*Expr) {
	const fewestDraws, mostDraws, mostTrinoScans = 800, 50_000, 5
	random := rapid.Custom(func(t *rapid.T) *Expr { return generator{t}.program() })
	used := map[*Operator]int{}
	for draw := range mostDraws {
		if draw >= fewestDraws && (remote.schema.Order == "" || len(unusedOperators(used)) == 0) {
			break
		}
		e, own, wanted := random.Example(seed*mostDraws+draw), map[*Operator]int{}, false
		countOperators(e, own)
		for op := range own {
			wanted = wanted || used[op] < usesOfEach
		}
		if !wanted || takesYearOfCount(e) || remote.Obstacle(e) != nil {
			continue
		}
		if remote.dialect != Trino || strings.Count(remote.SQL(e), "SELECT ") <= mostTrinoScans {
			programs = append(programs, e)
			countOperators(e, used)
		}
	}
	return programs
}

// unusedOperators lists those that have SQL and no uses.
func unusedOperators(uses map[*Operator]int) []*Operator {
	return slices.DeleteFunc(slices.Clone(Operators()), func(op *Operator) bool { return uses[op] > 0 || slices.Contains(withoutSQL, op) })
}

// takesYearOfCount finds what no question leads to: only the values tell a column of years from other whole numbers.
func takesYearOfCount(e *Expr) bool {
	return e.Op == YearOf && e.Args[0].Text() == "score" || slices.ContainsFunc(e.Args, takesYearOfCount)
}

func checkRemote(t *testing.T, remote *Remote, local *Runner, e *Expr) {
	t.Helper()
	length := remote.Run(e).Len()
	got, err := remote.Complete(e)
	if err != nil {
		t.Fatalf("%s: %v", e, err)
	}
	want := local.Run(e)
	gotLines, wantLines := linesOf(got), linesOf(want)
	gotName, gotRanks := got.Ranking()
	wantName, wantRanks := want.Ranking()
	if unordered := remote.schema.Order == ""; unordered && e.Op == Select && e.Args[0].Op == First {
		return // rows that tie at the cut may be any
	} else if e.Op == Select && unordered || e.Op == Distinct && (unordered || want.lines.rankedBy != nil) {
		sortLines(gotLines)
		sortLines(wantLines)
	}
	if length != want.Len() || !slices.EqualFunc(gotLines, wantLines, sameLine) || !slices.Equal(got.Columns(), want.Columns()) ||
		gotName != wantName || !sameLine(gotRanks, wantRanks) {
		t.Errorf("%s\n%.1500s\nexecutor: %.300s %.9v\nengine:   %.300s %.9v", e, remote.SQL(e), printed(want), wantRanks, printed(got), gotRanks)
	}
	checkSizes(t, remote, local, e)
}

func checkSizes(t *testing.T, remote *Remote, local *Runner, e *Expr) {
	t.Helper()
	if got, want := remote.Size(e), local.Size(e); got != want {
		t.Errorf("%s has a size of %d, not %d", e, want, got)
	}
	for _, arg := range e.Args {
		checkSizes(t, remote, local, arg)
	}
}

// checkReadableSQL holds the query that a user is shown against what the batch found.
func checkReadableSQL(t *testing.T, db *engine, remote *Remote, e *Expr) {
	t.Helper()
	rows, err := db.Query(t.Context(), Query{SQL: remote.SQL(e)})
	if err != nil {
		t.Fatalf("%s: %v", e, err)
	}
	result := remote.Run(e)
	if result.Len() == 0 && len(rows) == 1 && !slices.ContainsFunc(rows[0], func(v any) bool { return v != nil }) {
		return
	}
	if !slices.EqualFunc(linesOf(result), rows, func(line []Value, row []any) bool { return slices.EqualFunc(line, row, showsValue) }) {
		t.Errorf("%s\n%.1500s\nbatch: %.300s\nalone: %.300s", e, remote.SQL(e), printed(result), fmt.Sprint(rows))
	}
}

func showsValue(v Value, stored any) bool {
	if moment, ok := stored.(interface{ Format(layout string) string }); ok {
		return strings.HasPrefix(moment.Format("2006-01-02 15:04:05"), v.Text)
	}
	if math.IsNaN(v.Number) {
		return sameShown(v, valueOf(term{storage: textual}, stored))
	}
	return sameNumber(v.Number, valueOf(term{}, stored).Number)
}

func linesOf(r *Result) [][]Value {
	lines := make([][]Value, r.Len())
	for row := range lines {
		for col := range r.Width() {
			lines[row] = append(lines[row], r.At(row, col))
		}
	}
	return lines
}

func sortLines(lines [][]Value) {
	compare := func(a, b Value) int {
		if math.IsNaN(a.Number) && math.IsNaN(b.Number) {
			return strings.Compare(text.Fold(a.Text), text.Fold(b.Text))
		}
		if sameNumber(a.Number, b.Number) {
			return 0
		}
		return cmp.Compare(a.Number, b.Number)
	}
	slices.SortFunc(lines, func(a, b []Value) int { return slices.CompareFunc(a, b, compare) })
}

func sameLine(a, b []Value) bool { return slices.EqualFunc(a, b, sameShown) }

// sameShown allows another spelling of one value.
func sameShown(a, b Value) bool {
	return a.Computed == b.Computed && (text.Fold(a.String()) == text.Fold(b.String()) || sameNumber(a.Number, b.Number))
}

func sameNumber(a, b float64) bool { return math.Abs(a-b) <= 1e-11*math.Abs(b) }
