// Package database asks tables that stay in SQLite, PostgreSQL or Trino. It connects read-only,
// learns enough about a table to link questions to it, and has the engine run the programs.
package database

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/tabask/tabask/internal/logic"
)

// DefaultTimeout is how long one query may run.
const DefaultTimeout = 5 * time.Minute

const (
	connectTimeout = 10 * time.Second
	maxConnections = 4
)

// Options say how to use a database.
type Options struct {
	// OrderBy names the column that puts the rows in order.
	OrderBy string
	Timeout time.Duration
	// CacheDir keeps surveys between runs, unless it is empty. Refresh ignores the one that is there.
	CacheDir string
	Refresh  bool
}

// engine is what differs between kinds of database, apart from the SQL of programs.
type engine struct {
	dialect *logic.Dialect
	pool    *sql.DB
	// place names the database in messages, and identity also says who is looking. Neither has a secret.
	place, identity string
	secrets         secrets
	// prelude, if any, is run at the start of each transaction.
	prelude string
	// classify gives a server's own message, and which of this package's errors it stands for, if any.
	// The message is empty for an error that does not come from the server.
	classify func(err error) (message string, kind error)

	tables func(ctx context.Context, db *DB) ([]tableName, error)
	// locate, if set, completes a name without listing the tables.
	locate  func(name string) (tableName, bool)
	columns func(ctx context.Context, db *DB, table string) ([]logic.SchemaColumn, error)
	// version, if set, changes whenever the data does. It is empty when that can't be told.
	version func() string

	// These are formats. checksum, if any, sums up a column of text whatever the order of its rows.
	// estimate, if any, counts different values roughly. match holds a text against a pattern of
	// character classes, and anything is that pattern's way to skip text.
	checksum, estimate, match, anything string
	groupingSets                        bool
}

// DB is a read-only connection. It is safe for concurrent use.
type DB struct {
	*engine
	options Options
}

// Connect prepares to use a database. Nothing is sent until the first query.
func Connect(address string, options Options) (*DB, error) {
	if options.Timeout < 0 {
		return nil, errors.New("the time limit can't be negative")
	}
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	e, err := engineFor(address, options)
	if err != nil {
		return nil, err
	}
	e.pool.SetMaxOpenConns(maxConnections)
	e.pool.SetMaxIdleConns(maxConnections)
	return &DB{e, options}, nil
}

// Close ends the connection.
func (db *DB) Close() error { return db.pool.Close() }

// Query implements logic.Server.
func (db *DB) Query(ctx context.Context, q logic.Query) (lines [][]any, err error) {
	err = db.read(ctx, q, func(rows *sql.Rows) error {
		names, err := rows.Columns()
		for err == nil && rows.Next() {
			line, places := make([]any, len(names)), make([]any, len(names))
			for i := range line {
				places[i] = &line[i]
			}
			err, lines = rows.Scan(places...), append(lines, line)
		}
		return err
	})
	return lines, err
}

// read is the only way to the database: one query, in a read-only transaction that is never committed.
func (db *DB) read(ctx context.Context, q logic.Query, use func(*sql.Rows) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, db.options.Timeout, ErrTimeout)
	defer cancel()
	tx, err := db.pool.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return db.explain(ctx, err, ErrUnreachable)
	}
	defer func() { _ = tx.Rollback() }() // it wrote nothing
	if err := db.readIn(ctx, tx, q, use); err != nil {
		return db.explain(ctx, err, ErrLost)
	}
	return nil
}

func (db *DB) readIn(ctx context.Context, tx *sql.Tx, q logic.Query, use func(*sql.Rows) error) error {
	if db.prelude != "" {
		if _, err := tx.ExecContext(ctx, db.prelude); err != nil {
			return err
		}
	}
	rows, err := tx.QueryContext(ctx, q.SQL, q.Args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	// Rows that were cut short must not pass for all of them.
	return cmp.Or(use(rows), rows.Err(), ctx.Err())
}

// texts runs a query and spells its values. NULL is empty.
func (db *DB) texts(ctx context.Context, query string, args ...any) ([][]string, error) {
	lines, err := db.Query(ctx, logic.Query{SQL: query, Args: args})
	if err != nil {
		return nil, err
	}
	spelled := make([][]string, len(lines))
	for i, line := range lines {
		spelled[i] = make([]string, len(line))
		for j, value := range line {
			spelled[i][j] = spell(value)
		}
	}
	return spelled, nil
}

// line runs a query that gives one line.
func (db *DB) line(ctx context.Context, query string) ([]string, error) {
	lines, err := db.texts(ctx, query)
	if err == nil && len(lines) != 1 {
		err = fmt.Errorf("%s gave %d lines for a total", db.place, len(lines))
	}
	if err != nil {
		return nil, err
	}
	return lines[0], nil
}
