package logic

import (
	"context"
	"database/sql"
	"flag"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	_ "modernc.org/sqlite"
	"pgregory.net/rapid"

	"github.com/tabask/tabask/internal/table"
)

const programsPerTable = 25

// TestMain fixes rapid's seed. Flags on the command line still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestSQLAgreesWithExecutor(t *testing.T) {
	db := openDatabase(t)
	generated, compared := map[*Operator]int{}, map[*Operator]int{}
	var programs, withSQL, withRows int
	rapid.Check(t, func(t *rapid.T) {
		tab := randomTable(t)
		load(t, db, tab)
		runner := NewRunner(tab)
		for range programsPerTable {
			e := generator{t}.program()
			if err := Check(e, tab); err != nil {
				t.Fatalf("%s: %v", e, err)
			}
			programs++
			countOperators(e, generated)
			result := runner.Run(e)
			checkShape(t, e, result, tab)
			if query, ok := SQL(e, tab, SQLite); ok {
				withSQL++
				withRows += min(result.Len(), 1)
				countOperators(e, compared)
				checkQuery(t, db, query, result)
			}
		}
	})
	t.Logf("%d programs, %d with SQL, %d of those with rows", programs, withSQL, withRows)
	if withSQL*3 < programs*2 || withRows*2 < withSQL {
		t.Error("too few programs were compared")
	}
	for _, op := range Operators() {
		if generated[op] == 0 {
			t.Errorf("%s was never generated", op.Name)
		}
		if hasSQL := op.Type != Field || op.sqlTerm != nil; hasSQL && compared[op] == 0 {
			t.Errorf("%s was never compared", op.Name)
		}
	}
}

func TestPrintedProgramsParseBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, value := rapid.String().Draw(t, "name"), rapid.String().Draw(t, "value")
		number := rapid.Float64Range(-1e30, 1e30).Draw(t, "number")
		programs := []*Expr{
			Call(Select, Call(Is, Column(name), Text(value)), Column(value)),
			Call(Select, Call(Is, Column(name), Number(number)), Column("R")),
			Call(Distinct, Call(Is, Column(name), Text(value)), Column("date")),
		}
		for range programsPerTable {
			programs = append(programs, generator{t}.program())
		}
		for _, e := range programs {
			parsed, err := Parse(e.String())
			if err != nil || parsed.Hash() != e.Hash() || parsed.String() != e.String() {
				t.Fatalf("%s came back as %v, %v", e, parsed, err)
			}
		}
	})
}

func countOperators(e *Expr, counts map[*Operator]int) {
	counts[e.Op]++
	for _, arg := range e.Args {
		countOperators(arg, counts)
	}
}

// fataler is what *testing.T and *rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// checkShape holds for every program, with or without SQL.
func checkShape(t fataler, e *Expr, result *Result, tab *table.Table) {
	t.Helper()
	if shared, alone := printed(result), printed(NewRunner(tab).Run(e)); shared != alone {
		t.Fatalf("%s gives %s after other programs, but %s alone", e, shared, alone)
	}
	if len(result.Columns()) != result.Width() {
		t.Fatalf("%s has %d columns, named %q", e, result.Width(), result.Columns())
	}
	if name, values := result.Ranking(); name != "" && len(values) != result.Len() {
		t.Fatalf("%s has %d lines and %d ranks", e, result.Len(), len(values))
	}
	if cells := result.Cells(5); len(cells) > 5 {
		t.Fatalf("%s has too many cells: %v", e, cells)
	}
	if english := English(e); strings.Contains(english, "%!") || strings.Contains(english, "  ") || strings.Contains(english, "the the") {
		t.Fatalf("%s reads %q", e, english)
	}
}

func openDatabase(t *testing.T) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		t.Fatal(err)
	}
	db.SetMaxOpenConns(1) // each connection would have its own database
	t.Cleanup(func() { db.Close() })
	return db
}

// load stores the table as SQL expects it.
func load(t fataler, db *sql.DB, tab *table.Table) {
	t.Helper()
	exec := func(statement string, args ...any) {
		if _, err := db.Exec(statement, args...); err != nil {
			t.Fatalf("%s: %v", statement, err)
		}
	}
	name := SQLite.Identifier(tab.Name)
	var columns []string
	for _, c := range tab.Columns {
		columns = append(columns, SQLite.Identifier(c.Name)+map[domain]string{numeric: " NUMERIC", dated: " TEXT", textual: " TEXT"}[storageOf(c)])
	}
	exec("DROP TABLE IF EXISTS " + name)
	exec("CREATE TABLE " + name + " (" + strings.Join(columns, ", ") + ")")
	for row := range tab.Len() {
		var values []any
		for _, c := range tab.Columns {
			values = append(values, storedCell(c, c.Codes[row]))
		}
		exec("INSERT INTO "+name+" VALUES (?"+strings.Repeat(", ?", len(values)-1)+")", values...)
	}
}

func storedCell(c *table.Column, code uint32) any {
	switch {
	case c.Blank(code):
		return nil
	case storageOf(c) == numeric:
		return c.Number(code)
	case storageOf(c) == dated:
		return strings.Replace(c.Date(code).String(), "T", " ", 1)
	}
	return c.Text(code)
}

func checkQuery(t fataler, db *sql.DB, query string, result *Result) {
	t.Helper()
	lines, err := fetch(context.Background(), db, Query{SQL: query})
	if err != nil {
		t.Fatalf("%s\n%s\n%v", result.expr, query, err)
	}
	if result.lines == nil && len(lines) == 1 && strings.Count(fmt.Sprint(lines), "<nil>") == result.Width() {
		lines = nil // no value
	}
	agrees := len(lines) == result.Len()
	for row := 0; agrees && row < len(lines); row++ {
		for col, value := range lines[row] {
			agrees = agrees && sameValue(result.datumAt(row, col), value)
		}
	}
	if !agrees {
		t.Fatalf("%s\n%s\nexecutor: %s\nSQLite: %v", result.expr, query, printed(result), lines)
	}
}

func fetch(ctx context.Context, db *sql.DB, q Query) ([][]any, error) {
	rows, err := db.QueryContext(ctx, q.SQL, q.Args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	var lines [][]any
	for rows.Next() {
		line, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range line {
			targets[i] = &line[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		lines = append(lines, line)
	}
	return lines, rows.Err()
}

func sameValue(d datum, stored any) bool {
	switch stored := stored.(type) {
	case int64:
		return sameValue(d, float64(stored))
	case float64:
		return math.Abs(d.number-stored) <= 1e-9*max(1, math.Abs(stored))
	case string:
		if d.field != nil && d.field.column != nil {
			return storedCell(d.field.column, d.code) == stored
		}
		return !d.missing() && !d.value().Computed && d.value().Text == stored
	}
	return d.missing()
}

// printed writes a result with " | " between columns and "; " between lines.
func printed(result *Result) string {
	if result.Len() == 0 {
		return "(nothing)"
	}
	lines := make([]string, result.Len())
	for row := range lines {
		values := make([]string, result.Width())
		for col := range values {
			values[col] = result.At(row, col).String()
		}
		lines[row] = strings.Join(values, " | ")
	}
	return strings.Join(lines, "; ")
}
