package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/tabask/tabask/internal/logic"
)

// cancelWait is how long the server has to act on a request to cancel, before the connection is dropped.
const cancelWait = 3 * time.Second

func postgresEngine(u *url.URL, timeout time.Duration) (*engine, error) {
	hidden := secretsOf(u)
	config, err := pgx.ParseConfig(u.String()) // reads PGPASSWORD, .pgpass and the rest as psql does
	if err != nil {
		return nil, hidden.badSettings(err)
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.DefaultQueryExecMode = pgx.QueryExecModeDescribeExec // a kept statement would hide a change of columns
	config.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.CancelRequestContextWatcherHandler{Conn: conn, DeadlineDelay: cancelWait}
	}
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "tabask")
	place := "PostgreSQL at " + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))
	return &engine{
		dialect: logic.PostgreSQL, pool: stdlib.OpenDB(*config), secrets: append(hidden, config.Password),
		place: place, identity: fmt.Sprintf("%q", []string{place, config.Database, config.User, config.RuntimeParams["options"], config.RuntimeParams["role"]}),
		// The server keeps the limit even if tabask is killed. Compiling a query of many sums takes longer than running it.
		prelude:  fmt.Sprintf("SET LOCAL statement_timeout = %d; SET LOCAL jit = off; SET LOCAL DateStyle = ISO", min(timeout.Milliseconds()+1, math.MaxInt32)),
		classify: classifyPostgres, tables: postgresTables, columns: declaredColumns,
		checksum: "sum(hashtext(%s))", match: "%s ~ %s", groupingSets: true,
	}, nil
}

func classifyPostgres(err error) (message string, kind error) {
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return "", nil
	}
	switch code := failure.Code; {
	case code == "42501" || strings.HasPrefix(code, "28"):
		kind = ErrDenied
	case code == "42P01":
		kind = ErrNoTable
	case code == "42703":
		kind = ErrChanged
	case code == "3D000":
		kind = ErrUnreachable
	case strings.HasPrefix(code, "57P"), strings.HasPrefix(code, "08") && code != "08P01":
		kind = ErrLost
	}
	return failure.Message, kind
}

func postgresTables(ctx context.Context, db *DB) ([]tableName, error) {
	lines, err := db.texts(ctx, `SELECT n.nspname, c.relname, pg_table_is_visible(c.oid)
		FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
		WHERE c.relkind IN ('r', 'v', 'm', 'p', 'f') AND NOT c.relispartition AND n.nspname !~ '^(pg_|information_schema$)'`)
	var names []tableName
	for _, line := range lines {
		name := tableName{parts: line[:2]}
		if line[2] == "true" {
			name.implied = 1
		}
		names = append(names, name)
	}
	return names, err
}
