package logic

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
)

var shopColumns = []SchemaColumn{
	{Name: "id", Type: StoredInteger},
	{Name: "city"},
	{Name: "units", Type: StoredInteger},
	{Name: "price", Type: StoredDecimal, Places: 2},
	{Name: "rate", Type: StoredFloat},
	{Name: "weight", Type: StoredReal},
}

var shopRows = [][]string{
	{"1", "New  York", "2000000000", "0.10", "0.1", "0.1"},
	{"2", " new york", "2000000000", "0.25", "0.2", "0.2"},
	{"3", "Zürich", "1", "0.30", "-0.3", ""},
	{"4", "Zurich", "2", "", "1e-14", ""},
	{"5", "N/A", "", "", "2e-14", ""},
	{"6", "x'; DROP TABLE t; --?", "", "", "", ""},
	{"7", "Round 1.5", "", "", "", ""},
	{"8", "Rounds, 1.", "", "", "", ""},
}

func parsed(t *testing.T, program string) *Expr {
	t.Helper()
	e, err := Parse(program)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestEnginesOnAwkwardValues(t *testing.T) {
	examples := [][2]string{
		{`of(sum(times(units, units)), all())`, "8000000000000000000"},
		{`of(average(units), between(id, 3, 4))`, "1.5"},
		{`of(per(count(), sum(units)), is(id, 4))`, "0.5"},
		{`of(average(price), at_most(id, 2))`, "0.175"},
		{`of(median(price), at_most(id, 2))`, "0.175"},
		{`of(sum(rate), at_most(id, 3))`, "0"},
		{`of(sum(rate), at_least(id, 4))`, "0.00000000000003"},
		{`of(sum(weight), all())`, "0.3"},
		{`of(count(), is(weight, 0.1))`, "1"},
		{`of(count(), is(id, "3"))`, "1"},
		{`of(count(), is(city, "NEW YORK"))`, "2"},
		{`of(count(), is(city, "Zürich"))`, "1"},
		{`of(count(), blank(city))`, "0"},
		{`of(count(), is(city, "x'; DROP TABLE t; --?"))`, "1"},
		{`of(count(), contains(city, "_"))`, "0"},
		{`of(count(), mentions(city, "round"))`, "2"},
		{`of(count(), mentions(city, "rich"))`, "0"},
		{`of(sum(id), mentions(city, "1"))`, "8"},
		{`summary(top_groups(group(all(), city), count(), 1), count())`, "New  York | 2"},
		{`select(first(sort_down(all(), price), 2), id)`, "3; 2"},
		{`select(first(sort_down(all(), id), 6), units)`, "2; 1"},
		{`select(bottom(all(), distance(price, 0.275), 1), id)`, "2; 3"},
		{`select(bottom(all(), distance(rate, 0.15), 1), id)`, "1; 2"},
		{`select(bottom(all(), distance(units, 1.5), 1), id)`, "3; 4"},
		{`distinct(bottom(all(), distance(price, 0.15), 1), city)`, "New  York"},
		{`of(max(distance(units, -2000000000)), all())`, "4000000000"},
	}
	onEachEngine(t, func(t *testing.T, db *engine) {
		remote := NewRemote(t.Context(), db.create(t, shopColumns, shopRows), db.dialect, db)
		var programs []*Expr
		for _, example := range examples {
			programs = append(programs, parsed(t, example[0]))
		}
		remote.Prepare(programs)
		for i, e := range programs {
			result, err := remote.Complete(e)
			if err != nil {
				t.Fatalf("%s: %v", e, err)
			}
			if got := printed(result); got != examples[i][1] {
				t.Errorf("%s gives %s, not %s", e, got, examples[i][1])
			}
		}
	})
}

// recorder is a Server that fails, and remembers what it was asked.
type recorder struct{ queries chan Query }

var errDown = errors.New("down")

func (r recorder) Query(_ context.Context, q Query) ([][]any, error) {
	r.queries <- q
	return nil, errDown
}

func recordedRemote(t *testing.T, d *Dialect) (*Remote, chan Query) {
	t.Helper()
	queries := make(chan Query, 100)
	return NewRemote(t.Context(), Schema{Table: []string{"shop"}, Columns: shopColumns}, d, recorder{queries}), queries
}

func TestProgramsShareScansAndSendValuesAsParameters(t *testing.T) {
	remote, queries := recordedRemote(t, Trino)
	var programs []*Expr
	for _, program := range []string{
		`of(sum(units), is(city, "Oslo"))`, `of(average(price), greater(units, 4711))`, `exists(is(city, "Oslo"))`,
		`summary(group(all(), city), sum(units))`, `summary(top_groups(group(greater(units, 4711), city), count(), 3))`,
		`distinct(all(), city)`, `count_groups(having_over(group(all(), city), count(), 4711))`,
	} {
		programs = append(programs, parsed(t, program))
	}
	remote.Prepare(programs)
	close(queries)
	scans := 0
	for q := range queries {
		scans += strings.Count(q.SQL, `FROM "shop"`)
		if strings.Contains(q.SQL, "Oslo") || strings.Contains(q.SQL, "4711") || strings.Count(q.SQL, "?") != len(q.Args) {
			t.Errorf("%s with %v", q.SQL, q.Args)
		}
	}
	if scans != 2 {
		t.Errorf("%d scans, not one for the figures and one for the groups", scans)
	}
	if _, err := remote.Complete(programs[0]); !errors.Is(err, errDown) || !errors.Is(remote.Err(), errDown) {
		t.Errorf("got %v and %v", err, remote.Err())
	}
}

func TestGroupsOfASubqueryDoNotRepeatItForEachAggregate(t *testing.T) {
	remote, queries := recordedRemote(t, SQLite)
	e := parsed(t, `summary(top_groups(group(members(top_groups(group(all(), city), sum(rate), 1)), units), sum(rate), 1))`)
	remote.Run(e)
	if scans := strings.Count((<-queries).SQL, `FROM "shop"`); scans != 3 {
		t.Errorf("%d scans, not one for the groups and two for their rows", scans)
	}
}

func TestBestRowsAreListedAndCountedInOneQuery(t *testing.T) {
	db := &engine{dialect: SQLite, db: openDatabase(t)}
	schema := db.create(t, shopColumns, shopRows)
	for program, want := range map[string]string{`select(top(all(), units, 1), id)`: "1; 2", `distinct(top(all(), units, 1), city)`: "New  York"} {
		remote, e := NewRemote(t.Context(), schema, SQLite, db), parsed(t, program)
		remote.AssumeRows(len(shopRows))
		db.queries.Store(0)
		remote.Prepare([]*Expr{e})
		if got, size := printed(remote.Run(e)), remote.Size(e.Args[0]); got != want || size != 2 || db.queries.Load() != 1 {
			t.Errorf("%s gives %s of %d rows in %d queries", e, got, size, db.queries.Load())
		}
	}
}

func TestSkippedProgramsAreToldApartAndCanStillBeRun(t *testing.T) {
	db := &engine{dialect: SQLite, db: openDatabase(t)}
	remote := NewRemote(t.Context(), db.create(t, shopColumns, shopRows), SQLite, db)
	count, total := parsed(t, `of(count(), all())`), parsed(t, `of(sum(id), all())`)
	if remote.Skip(count).Equal(remote.Skip(total)) || remote.Obstacle(count) == nil {
		t.Error("a guess passes for a result")
	}
	if got := printed(remote.Run(count)); got != "8" || remote.Obstacle(count) != nil {
		t.Errorf("got %s", got)
	}
}

func TestObstacles(t *testing.T) {
	for program, want := range map[string]string{
		`select(next(is(city, "Oslo")), city)`:            needsRowOrder,
		`select(first(all(), 1), city)`:                   needsRowOrder,
		`of(sum(units), first(sort_up(all(), price), 3))`: needsRowOrder,
		`of(streak(), all())`:                             needsRowOrder,
		`of(sum(city), all())`:                            "the database does not hold city as numbers",
		`select(all(), month_of(city))`:                   "the database does not hold city as dates",
		`select(all(), first_part(city))`:                 "SQLite can't compute the first part of city",
		`summary(group(all(), city), median(price))`:      "SQLite can't compute that for each group",
		`distinct(all(), distance(units, 2))`:             "SQLite can't group by what is computed from a given value",
		`select(all(), town)`:                             `the table has no column "town"`,
		`select(is(city, "a\x00"), id)`:                   "a database can't be asked for a value that is not text",
		"select(" + strings.Repeat("top(", 38) + "all()" + strings.Repeat(", id, 1)", 38) + ", city)": tooLarge,
	} {
		remote, queries := recordedRemote(t, SQLite)
		e := parsed(t, program)
		if _, err := remote.Complete(e); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", program, err, want)
		}
		if remote.Run(e).Len() == 0 || remote.SQL(e) != "" || len(queries) > 0 {
			t.Errorf("%s has no stand-in, or has SQL", program)
		}
	}
}

func TestLongResultsAreFetchedOnlyWhenWantedAndUpToALimit(t *testing.T) {
	db := &engine{dialect: SQLite, db: openDatabase(t)}
	db.exec(t, "CREATE TABLE n AS WITH RECURSIVE c(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM c WHERE id <= "+strconv.Itoa(MaxLines)+") SELECT id FROM c")
	remote := NewRemote(t.Context(), Schema{Table: []string{"n"}, Columns: shopColumns[:1]}, SQLite, db)
	all := parsed(t, `select(all(), id)`)
	if _, err := remote.Complete(all); !errors.Is(err, ErrTooLong) || remote.Run(all).Len() != MaxLines+1 {
		t.Errorf("got %v for %d lines", err, remote.Run(all).Len())
	}
	some := parsed(t, `select(first(sort_down(at_most(id, 1000), id), 700), id)`)
	if result := remote.Run(some); result.Len() != 700 || len(result.fetched.lines) != previewLines {
		t.Errorf("fetched %d of %d lines", len(result.fetched.lines), result.Len())
	}
	if result, err := remote.Complete(some); err != nil || result.At(699, 0).Text != "301" {
		t.Errorf("got %v", err)
	}
}

func TestSQLiteSkipsWhatIsNoNumber(t *testing.T) {
	db := &engine{dialect: SQLite, db: openDatabase(t)}
	schema := db.create(t, shopColumns[:1], [][]string{{"1"}, {"N/A"}, {"2.5"}, {" "}})
	e := parsed(t, `totals(all(), average(id), max(id))`)
	if got := printed(NewRemote(t.Context(), schema, SQLite, db).Run(e)); got != "1.75 | 2.5" {
		t.Errorf("got %s", got)
	}
}
