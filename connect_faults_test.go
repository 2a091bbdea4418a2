package tabask

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tabask/tabask/internal/database"
	"github.com/tabask/tabask/internal/logic"
)

func wantFault(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line about %v", err, want)
	}
	t.Log(err)
}

func (e *testEngine) tryConnect(ctx context.Context, o DatabaseOptions) error {
	o.CacheDir = e.cache
	table, err := o.Connect(ctx, e.address)
	if err == nil {
		table.Close()
	}
	return err
}

func (e *testEngine) changeAddress(change func(*url.URL)) {
	u, _ := url.Parse(e.address)
	change(u)
	e.address = u.String()
}

func TestChoosingATable(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		e.exec(`CREATE TABLE "o""dd; name" AS SELECT 1 AS n`, `CREATE VIEW seen AS SELECT n FROM "o""dd; name"`)
		choice, ok := errors.AsType[*TableChoiceError](e.tryConnect(e.t.Context(), DatabaseOptions{}))
		if !ok || !slices.Contains(choice.Tables, `o"dd; name`) || !slices.Contains(choice.Tables, "seen") {
			e.t.Errorf("got %v, want a choice of both", choice)
		}
		for _, name := range []string{`o"dd; name`, "SEEN"} {
			if table := e.connect(DatabaseOptions{Table: name}); table.Len() != 1 {
				e.t.Errorf("%s has %d rows", name, table.Len())
			}
		}
		wantFault(e.t, e.tryConnect(e.t.Context(), DatabaseOptions{Table: "absent"}), ErrNoTable)
	})
}

func TestConnectionCannotWrite(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		e.exec("CREATE TABLE kept AS SELECT 1 AS n")
		db, err := database.Connect(e.address, database.Options{})
		if err != nil {
			e.t.Fatal(err)
		}
		defer db.Close()
		if _, err := db.Query(e.t.Context(), logic.Query{SQL: "INSERT INTO kept VALUES (2)"}); err == nil || !strings.Contains(strings.ReplaceAll(err.Error(), "-", ""), "readonly") {
			e.t.Errorf("a write gave %v", err)
		}
		e.await("SELECT count(*) FROM kept WHERE n = 2", true)
	})
}

// makeEndless makes a view that takes hours, and gives a query that counts those who are running it.
func (e *testEngine) makeEndless() (running string) {
	name := freshName()
	e.exec("CREATE VIEW "+name+" AS "+map[string]string{
		"SQLite":     "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c WHERE n < 0",
		"PostgreSQL": "SELECT pg_sleep(10000)::text AS n",
		"Trino":      "SELECT sum(a + b + c) AS n FROM UNNEST(sequence(1, 9999)) AS x(a), UNNEST(sequence(1, 9999)) AS y(b), UNNEST(sequence(1, 9999)) AS z(c)",
	}[e.name], "CREATE VIEW endless AS SELECT * FROM "+name)
	return map[string]string{
		"PostgreSQL": "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND query",
		"Trino":      "SELECT count(*) FROM system.runtime.queries WHERE source = 'tabask' AND state = 'RUNNING' AND query",
	}[e.name] + fmt.Sprintf(" LIKE '%%%s%%LIMIT 2000'", e.schema)
}

func (e *testEngine) startEndless(ctx context.Context) (running string, outcome chan error) {
	running, outcome = e.makeEndless(), make(chan error, 1)
	go func() { outcome <- e.tryConnect(ctx, DatabaseOptions{Table: "endless"}) }()
	e.await(running, false)
	return running, outcome
}

func TestCancellingStopsTheServer(t *testing.T) {
	onEachServer(t, func(e *testEngine) {
		ctx, cancel := context.WithCancel(e.t.Context())
		defer cancel()
		running, outcome := e.startEndless(ctx)
		cancel()
		wantFault(e.t, <-outcome, context.Canceled)
		e.await(running, true)
	})
}

func TestTimeLimit(t *testing.T) {
	onEachEngine(t, func(e *testEngine) {
		running := e.makeEndless()
		wantFault(e.t, e.tryConnect(e.t.Context(), DatabaseOptions{Table: "endless", Timeout: time.Second}), ErrTimeout)
		if e.name != "SQLite" {
			e.await(running, true)
		}
	})
}

// relay puts a port of the test's own in front of the server. cut closes it, and all connections through it.
func (e *testEngine) relay() (cut func()) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		e.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(e.t.Context())
	var server string
	e.changeAddress(func(u *url.URL) { server, u.Host = u.Host, listener.Addr().String() })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			context.AfterFunc(ctx, func() { near.Close() })
			if far, err := net.Dial("tcp", server); err == nil {
				context.AfterFunc(ctx, func() { far.Close() })
				go func() { _, _ = io.Copy(near, far) }()
				go func() { _, _ = io.Copy(far, near) }()
			}
		}
	}()
	return func() { listener.Close(); cancel() }
}

func TestLostAndRefusedConnections(t *testing.T) {
	onEachServer(t, func(e *testEngine) {
		cut := e.relay()
		running, outcome := e.startEndless(e.t.Context())
		cut()
		wantFault(e.t, <-outcome, ErrConnectionLost)
		wantFault(e.t, e.tryConnect(e.t.Context(), DatabaseOptions{Table: "endless"}), ErrUnreachable)

		// Nobody is left to cancel the test's query.
		if e.name == "PostgreSQL" {
			e.exec(strings.Replace(running, "count(*)", "pg_cancel_backend(pid)", 1))
			return
		}
		var id string
		if e.owner.QueryRow(strings.Replace(running, "count(*)", "query_id", 1)).Scan(&id) == nil {
			e.exec("CALL system.runtime.kill_query('" + id + "', 'the test is over')")
		}
	})
}

func TestRightsAndPasswords(t *testing.T) {
	const password = "op3n/ses@me"
	e := newPostgres(t)
	role := e.schema
	e.exec("CREATE TABLE shared AS SELECT 1 AS n", "CREATE TABLE private AS SELECT 1 AS n",
		"CREATE ROLE "+role+" LOGIN PASSWORD '"+password+"'", "GRANT USAGE ON SCHEMA "+e.schema+" TO "+role, "GRANT SELECT ON shared TO "+role)
	defer e.exec("DROP OWNED BY "+role, "DROP ROLE "+role)
	try := func(user *url.Userinfo, table string) error {
		e.changeAddress(func(u *url.URL) { u.User = user })
		err := e.tryConnect(t.Context(), DatabaseOptions{Table: table})
		if err != nil && strings.Contains(err.Error(), "op3n") {
			t.Errorf("the password is in %q", err)
		}
		return err
	}
	wantFault(t, try(url.UserPassword(role, password+"?"), "shared"), ErrAccessDenied)
	wantFault(t, try(url.UserPassword(role, password), "private"), ErrAccessDenied)
	t.Setenv("PGPASSWORD", password)
	if err := errors.Join(try(url.UserPassword(role, password), "shared"), try(url.User(role), "shared")); err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(e.cache, "*"))
	if len(files) != 1 {
		t.Fatalf("the cache has %q, want one file however the password is given", files)
	}
	if saved, _ := os.ReadFile(files[0]); strings.Contains(string(saved), "op3n") {
		t.Error("the password is in the cache")
	}
	e.exec("REVOKE SELECT ON shared FROM " + role)
	wantFault(t, try(url.User(role), "shared"), ErrAccessDenied)
}

// None of these gets as far as a connection.
func TestBadAddressesShowNoPassword(t *testing.T) {
	for _, address := range []string{
		"postgres://ann:hunter2@127.0.0.1:port/shop", "postgres://ann:hunter2/x@127.0.0.1/shop", "postgres://ann:hunter2%zz@127.0.0.1/shop",
		"postgres://127.0.0.1/shop?password=hunter2&sslmode=perhaps", "postgres://ann:hunter2@127.0.0.1/shop?connect_timeout=soon",
		"trino://ann:hunter2@127.0.0.1/a/b/c", "trino://ann:hunter2#x@127.0.0.1/a", "mysql://ann:hunter2@127.0.0.1/shop", "host=127.0.0.1 password=hunter2",
	} {
		_, asDatabase := DatabaseOptions{}.Connect(t.Context(), address)
		_, asFile := Open(address)
		if asDatabase == nil || errors.Is(asDatabase, ErrUnreachable) || strings.Contains(fmt.Sprint(asDatabase, asFile), "hunter2") {
			t.Errorf("%s gives %v, and as a file %v", address, asDatabase, asFile)
		}
	}
}
