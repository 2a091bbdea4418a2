package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"

	"github.com/tabask/tabask/internal/logic"
)

// clockGrain is the coarsest step in which file systems record the time of a change.
const clockGrain = 2 * time.Second

func sqliteEngine(path string) (*engine, error) {
	resolved, err := filepath.EvalSymlinks(path) // the log of changes lies beside the real file
	if err == nil {
		resolved, err = filepath.Abs(resolved)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w", path, ErrUnreachable, err)
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(resolved), "/"),
		RawQuery: "mode=ro&_pragma=busy_timeout(5000)&_pragma=query_only(1)",
	}
	pool, err := sql.Open("sqlite", address.String())
	return &engine{
		dialect: logic.SQLite, pool: pool, place: path, identity: address.Path,
		classify: classifySQLite, tables: sqliteTables, columns: sqliteColumns, version: func() string { return fileVersion(resolved) },
		match: "%s GLOB %s", anything: "*",
	}, err
}

func classifySQLite(err error) (message string, kind error) {
	if _, ok := errors.AsType[*sqlite.Error](err); !ok {
		return "", nil
	}
	if _, name, ok := strings.Cut(err.Error(), "no such table: "); ok {
		return strings.TrimSuffix(name, " (1)"), ErrNoTable
	}
	return err.Error(), nil
}

func fileVersion(path string) (version string) {
	for _, name := range []string{path, path + "-wal"} {
		if info, err := os.Stat(name); err == nil && info.Size() > 0 {
			if time.Since(info.ModTime()) < clockGrain { // the next change might get the same time
				return ""
			}
			version += fmt.Sprintln(info.Size(), info.ModTime().UnixNano())
		}
	}
	return version
}

func sqliteTables(ctx context.Context, db *DB) ([]tableName, error) {
	lines, err := db.texts(ctx, `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type <> 'shadow' AND name NOT GLOB 'sqlite_*'`)
	var names []tableName
	for _, line := range lines {
		names = append(names, tableName{parts: line})
	}
	return names, err
}

// What an SQLite cell may hold, as bits.
const (
	holdsFlag = 1 << iota // 0 or 1
	holdsInteger
	holdsReal
	holdsDate
	holdsTimestamp
	holdsText
	holdsBlob
)

// sqliteColumns goes by the cells, since SQLite holds a column to no type.
func sqliteColumns(ctx context.Context, db *DB, table string) ([]logic.SchemaColumn, error) {
	types, err := db.columnTypes(ctx, table)
	if err != nil {
		return nil, err
	}
	var contents []string
	for _, t := range types {
		contents = append(contents, fmt.Sprintf(`sum(DISTINCT CASE typeof(%[1]s)
			WHEN 'integer' THEN iif(%[1]s IN (0, 1), %[2]d, %[3]d) WHEN 'real' THEN %[4]d WHEN 'blob' THEN %[8]d
			WHEN 'text' THEN CASE WHEN %[1]s NOT GLOB '????-??-??*' THEN %[7]d WHEN date(%[1]s) = %[1]s THEN %[5]d
				WHEN date(%[1]s) = substr(%[1]s, 1, 10) THEN %[6]d ELSE %[7]d END END)`,
			db.dialect.Identifier(t.Name()), holdsFlag, holdsInteger, holdsReal, holdsDate, holdsTimestamp, holdsText, holdsBlob))
	}
	line, err := db.line(ctx, "SELECT "+strings.Join(contents, ", ")+" FROM "+table)
	if err != nil {
		return nil, err
	}
	var columns []logic.SchemaColumn
	for i, t := range types {
		if held := whole(line[i]); held&holdsBlob == 0 {
			columns = append(columns, logic.SchemaColumn{Stored: t.Name(), Type: sqliteType(held, t.DatabaseTypeName())})
		}
	}
	return columns, nil
}

func sqliteType(held int, declared string) logic.StoredType {
	only := func(allowed int) bool { return held != 0 && held&^allowed == 0 }
	switch {
	case only(holdsFlag) && slices.Contains([]string{"BOOL", "BOOLEAN"}, strings.ToUpper(declared)):
		return logic.StoredBoolean
	case only(holdsFlag | holdsInteger):
		return logic.StoredInteger
	case only(holdsFlag | holdsInteger | holdsReal):
		return logic.StoredFloat
	case only(holdsDate):
		return logic.StoredDate
	case only(holdsDate | holdsTimestamp):
		return logic.StoredTimestamp
	}
	return logic.StoredText
}
