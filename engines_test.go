package tabask

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// testEngine is an empty schema of the test's own, which it may write to.
type testEngine struct {
	t       *testing.T
	name    string
	schema  string
	address string
	owner   *sql.DB
	cache   string
}

func onEachEngine(t *testing.T, test func(e *testEngine)) {
	t.Run("SQLite", func(t *testing.T) { test(newSQLite(t)) })
	onEachServer(t, test)
}

func onEachServer(t *testing.T, test func(e *testEngine)) {
	t.Run("PostgreSQL", func(t *testing.T) { test(newPostgres(t)) })
	t.Run("Trino", func(t *testing.T) { test(newTrino(t)) })
}

func serverURL(t testing.TB, variable string) *url.URL {
	if os.Getenv(variable) == "" {
		stop := t.Skipf
		if os.Getenv("TABASK_REQUIRE_SERVERS") != "" {
			stop = t.Fatalf
		}
		stop("%s names no server: see .ci/servers", variable)
	}
	u, err := url.Parse(os.Getenv(variable))
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func newEngine(t *testing.T, name, driver, source, address string) *testEngine {
	owner, err := sql.Open(driver, source)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { owner.Close() })
	return &testEngine{t: t, name: name, address: address, owner: owner, cache: filepath.Join(t.TempDir(), "cache")}
}

func newSQLite(t *testing.T) *testEngine {
	path := filepath.Join(t.TempDir(), "my shop #1.data")
	return newEngine(t, "SQLite", "sqlite", path, path)
}

func newPostgres(t *testing.T) *testEngine {
	u, schema := serverURL(t, "TABASK_TEST_POSTGRES"), freshName()
	query := u.Query()
	query.Set("search_path", schema)
	u.RawQuery = query.Encode()
	return newEngine(t, "PostgreSQL", "pgx", u.String(), u.String()).in(schema)
}

func newTrino(t *testing.T) *testEngine {
	u, schema := serverURL(t, "TABASK_TEST_TRINO"), freshName()
	u.Path = "/memory/" + schema
	return newEngine(t, "Trino", "trino", trinoSource(u), u.String()).in(schema)
}

// trinoSource is an address as the driver takes it.
func trinoSource(u *url.URL) string { return strings.Replace(u.String(), "trino:", "http:", 1) }

func freshName() string { return "test_" + strings.ToLower(rand.Text()) }

func (e *testEngine) in(schema string) *testEngine {
	e.schema = schema
	e.exec("CREATE SCHEMA " + schema)
	e.t.Cleanup(func() { e.exec("DROP SCHEMA " + schema + " CASCADE") })
	return e
}

func (e *testEngine) exec(statements ...string) {
	e.t.Helper()
	for _, statement := range statements {
		if e.name == "SQLite" {
			statement = strings.ReplaceAll(statement, "DATE '", "'")
		}
		if _, err := e.owner.Exec(statement); err != nil {
			e.t.Fatalf("%s: %v", statement, err)
		}
	}
}

// numbers is a table whose column n counts from 1 to some thousands.
func (e *testEngine) numbers(thousands int) string {
	return fmt.Sprintf(map[string]string{
		"SQLite":     "(WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < %d000) SELECT n FROM c) AS c",
		"PostgreSQL": "(SELECT generate_series(1, %d000::bigint) AS n) AS c",
		"Trino":      "(SELECT (a - 1) * 1000 + b AS n FROM UNNEST(sequence(1, %d)) AS x(a), UNNEST(sequence(1, 1000)) AS y(b)) AS c",
	}[e.name], thousands)
}

func (e *testEngine) connect(o DatabaseOptions) *Table {
	e.t.Helper()
	o.CacheDir = e.cache
	table, err := o.Connect(e.t.Context(), e.address)
	if err != nil {
		e.t.Fatal(err)
	}
	e.t.Cleanup(func() { table.Close() })
	return table
}

// await waits until a count on the server is, or is no longer, zero.
func (e *testEngine) await(count string, zero bool) {
	e.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(100 * time.Millisecond) {
		var n int
		if err := e.owner.QueryRow(count).Scan(&n); err != nil || time.Now().After(deadline) {
			e.t.Fatalf("%s is still %d: %v", count, n, err)
		}
		if n == 0 == zero {
			return
		}
	}
}
