package logic

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "github.com/trinodb/trino-go-client/trino"
)

// engine is a database in which tests make tables. It is a Server that counts its queries.
type engine struct {
	dialect *Dialect
	db      *sql.DB
	schema  []string
	queries atomic.Int32
}

// onEachEngine skips a server whose address is not in the environment, unless servers are required.
func onEachEngine(t *testing.T, test func(t *testing.T, e *engine)) {
	t.Helper()
	for _, c := range []struct {
		dialect          *Dialect
		driver, variable string
		schema           []string
	}{
		{SQLite, "sqlite", "", nil},
		{PostgreSQL, "pgx", "TABASK_TEST_POSTGRES", []string{"public"}},
		{Trino, "trino", "TABASK_TEST_TRINO", []string{"memory", "default"}},
	} {
		t.Run(c.dialect.Name, func(t *testing.T) {
			address := filepath.Join(t.TempDir(), "test.db")
			if c.variable != "" {
				if address = os.Getenv(c.variable); address == "" {
					stop := t.Skipf
					if os.Getenv("TABASK_REQUIRE_SERVERS") != "" {
						stop = t.Fatalf
					}
					stop("%s is not set; .ci/servers starts a server", c.variable)
				}
			}
			if rest, ok := strings.CutPrefix(address, "trino://"); ok {
				address = "http://" + rest + "?explicitPrepare=false"
			}
			db, err := sql.Open(c.driver, address)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { db.Close() })
			test(t, &engine{dialect: c.dialect, db: db, schema: c.schema})
		})
	}
}

func (e *engine) Query(ctx context.Context, q Query) ([][]any, error) {
	e.queries.Add(1)
	lines, err := fetch(ctx, e.db, q)
	if err != nil {
		return nil, fmt.Errorf("%w\n%.2000s", err, q.SQL)
	}
	return lines, nil
}

func (e *engine) typeName(c SchemaColumn) string {
	return [...]string{
		StoredText: "VARCHAR", StoredInteger: "INTEGER", StoredDecimal: fmt.Sprintf("DECIMAL(12, %d)", c.Places),
		StoredFloat: "DOUBLE PRECISION", StoredReal: "REAL", StoredDate: "DATE", StoredTimestamp: "TIMESTAMP", StoredBoolean: "BOOLEAN",
	}[c.Type]
}

// create makes a table that lasts as long as the test. An empty cell is NULL.
func (e *engine) create(t *testing.T, columns []SchemaColumn, rows [][]string) Schema {
	t.Helper()
	name := fmt.Sprintf(`it's "table" %d_%d`, os.Getpid(), e.queries.Add(1))
	schema := Schema{Table: append(append([]string{}, e.schema...), name), Columns: columns}
	var declarations, lines []string
	for _, c := range columns {
		declarations = append(declarations, e.dialect.Identifier(c.Name)+" "+e.typeName(c))
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			switch {
			case cell == "":
				cells[i] = "NULL"
			case e.dialect == Trino && columns[i].Type != StoredText:
				cells[i] = "CAST(" + e.dialect.Text(cell) + " AS " + e.typeName(columns[i]) + ")"
			case columns[i].Type == StoredBoolean:
				cells[i] = cell
			default:
				cells[i] = e.dialect.Text(cell)
			}
		}
		lines = append(lines, "("+strings.Join(cells, ", ")+")")
	}
	table := e.dialect.Table(schema.Table)
	e.exec(t, "CREATE TABLE "+table+" ("+strings.Join(declarations, ", ")+")")
	t.Cleanup(func() { e.exec(t, "DROP TABLE "+table) })
	e.exec(t, "INSERT INTO "+table+" VALUES "+strings.Join(lines, ", "))
	return schema
}

func (e *engine) exec(t *testing.T, statement string) {
	t.Helper()
	if _, err := e.db.Exec(statement); err != nil {
		t.Fatalf("%.200s: %v", statement, err)
	}
}
