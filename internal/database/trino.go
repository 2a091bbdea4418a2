package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/user"
	"slices"
	"strings"
	"time"

	"github.com/trinodb/trino-go-client/trino"

	"github.com/tabask/tabask/internal/logic"
)

// trinoAttempts keeps the driver from trying a dead server for minutes.
const trinoAttempts = 3

func trinoEngine(given *url.URL, timeout time.Duration) (*engine, error) {
	u := trinoURL(*given)
	hidden := secretsOf(u)
	config, err := trino.ParseDSN(u.String())
	if err != nil {
		return nil, hidden.badSettings(err)
	}
	config.Source = cmp.Or(given.Query().Get("source"), "tabask")
	config.DisableExplicitPrepare = true // it would put the query in a header, which is too short
	config.RequestRetryMaxAttempts = cmp.Or(config.RequestRetryMaxAttempts, new(trinoAttempts))
	if config.SessionProperties == nil {
		config.SessionProperties = map[string]string{}
	}
	// The server keeps the limit even if tabask is killed.
	config.SessionProperties["query_max_run_time"] = fmt.Sprint(timeout.Milliseconds()+1, "ms")
	connector, err := trino.NewConnector(config)
	if err != nil {
		return nil, hidden.badSettings(err)
	}
	scope := trinoScope(slices.DeleteFunc([]string{config.Catalog, config.Schema}, func(part string) bool { return part == "" }))
	place := "Trino at " + u.Host
	return &engine{
		dialect: logic.Trino, pool: sql.OpenDB(connector), secrets: hidden,
		place: place, identity: fmt.Sprintf("%q %q %q", place, u.User.Username(), config.Roles),
		classify: classifyTrino, tables: scope.tables, locate: scope.locate, columns: declaredColumns,
		checksum: "to_hex(checksum(%s))", estimate: "approx_distinct(%s)", match: "regexp_like(%s, %s)", groupingSets: true,
	}, nil
}

// trinoURL fills in a URL as Trino's own command does: the user's name, TRINO_PASSWORD, and HTTPS where it is called for.
func trinoURL(u url.URL) *url.URL {
	query := u.Query()
	password, _ := u.User.Password()
	name := u.User.Username()
	if current, err := user.Current(); name == "" && err == nil {
		name = current.Username
	}
	u.Scheme, u.User = "http", url.User(cmp.Or(name, "tabask"))
	if strings.EqualFold(query.Get("SSL"), "true") || u.Port() == "443" || password != "" {
		u.Scheme = "https"
		if password = cmp.Or(password, os.Getenv("TRINO_PASSWORD")); password != "" {
			u.User = url.UserPassword(u.User.Username(), password)
		}
	}
	query.Del("SSL")
	u.RawQuery = query.Encode()
	return &u
}

func classifyTrino(err error) (message string, kind error) {
	if failure, ok := errors.AsType[*trino.ErrTrino](err); ok {
		switch failure.ErrorName {
		case "PERMISSION_DENIED":
			kind = ErrDenied
		case "TABLE_NOT_FOUND", "SCHEMA_NOT_FOUND", "CATALOG_NOT_FOUND":
			kind = ErrNoTable
		case "COLUMN_NOT_FOUND":
			kind = ErrChanged
		case "EXCEEDED_TIME_LIMIT":
			kind = ErrTimeout
		}
		if _, rest, ok := strings.Cut(failure.Message, ": "); ok && strings.HasPrefix(failure.Message, "line ") {
			return rest, kind // a place in SQL that the user has not seen
		}
		return failure.Message, kind
	}
	if failure, ok := errors.AsType[*trino.ErrQueryFailed](err); ok && (failure.StatusCode == http.StatusUnauthorized || failure.StatusCode == http.StatusForbidden) {
		return "the server says " + http.StatusText(failure.StatusCode), ErrDenied
	}
	return "", nil
}

// trinoScope is the catalog and the schema, as far as the URL gives them.
type trinoScope []string

// locate spares a listing, which on a large catalog is slow.
func (s trinoScope) locate(name string) (tableName, bool) {
	parts := strings.Split(strings.ToLower(name), ".")
	implied := 3 - len(parts)
	if implied < 0 || implied > len(s) || slices.Contains(parts, "") {
		return tableName{}, false
	}
	return tableName{slices.Concat(s[:implied], parts), implied}, true
}

func (s trinoScope) tables(ctx context.Context, db *DB) ([]tableName, error) {
	query, args := "SELECT table_cat, table_schem, table_name FROM system.jdbc.tables WHERE table_schem <> 'information_schema'", []any{}
	for i, part := range s {
		query, args = query+" AND "+[]string{"table_cat", "table_schem"}[i]+" = ?", append(args, strings.ToLower(part))
	}
	if len(s) == 0 {
		query += " AND table_cat <> 'system'"
	}
	lines, err := db.texts(ctx, query, args...)
	var names []tableName
	for _, line := range lines {
		names = append(names, tableName{line, len(s)})
	}
	return names, err
}
