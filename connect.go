package tabask

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/tabask/tabask/internal/database"
)

// What can go wrong with a database. Errors that wrap these name no password.
var (
	ErrUnreachable    = database.ErrUnreachable
	ErrConnectionLost = database.ErrLost
	ErrAccessDenied   = database.ErrDenied
	ErrNoTable        = database.ErrNoTable
	ErrTimeout        = database.ErrTimeout
	// ErrTableChanged means that the table must be opened again, since its columns are no longer the same.
	ErrTableChanged = database.ErrChanged
	// ErrUnordered means that rows were asked for by their place, without [DatabaseOptions.OrderBy].
	ErrUnordered = database.ErrUnordered
)

// TableChoiceError lists in Tables the tables and views of a database in which none was named.
type TableChoiceError = database.ChoiceError

// DefaultTimeout is how long one query may run, unless [DatabaseOptions.Timeout] is set.
const DefaultTimeout = database.DefaultTimeout

// DatabaseOptions change how a database is used. The zero value has the defaults.
type DatabaseOptions struct {
	// Table names a table or a view, perhaps with its schema. It may be empty if there is only one.
	Table string
	// OrderBy names a column that puts the rows in order. Without it, questions about their order are declined.
	OrderBy string
	// Timeout is how long one query may run.
	Timeout time.Duration
	// CacheDir is where what was read about the table is kept. The default is in the user's cache folder.
	CacheDir string
	// NoCache neither reads nor writes that cache. Refresh replaces what it has.
	NoCache, Refresh bool
}

// IsDatabase reports whether an address is one for [DatabaseOptions.Connect]: a URL, or the path of an SQLite file.
func IsDatabase(address string) bool { return database.IsAddress(address) }

// Connect opens a table that stays in its database, which it only ever reads. The address is a postgres://,
// trino:// or sqlite: URL, or the path of an SQLite file. The table must be closed.
func (o DatabaseOptions) Connect(ctx context.Context, address string) (*Table, error) {
	db, err := database.Connect(address, database.Options{OrderBy: o.OrderBy, Timeout: o.Timeout, CacheDir: o.cacheDir(), Refresh: o.Refresh})
	if err != nil {
		return nil, err
	}
	remote, err := db.Open(ctx, o.Table)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Table{data: remote.Sample(), store: databaseStore{remote}}, nil
}

func (o DatabaseOptions) cacheDir() string {
	if o.NoCache {
		return ""
	}
	if folder, err := os.UserCacheDir(); o.CacheDir == "" && err == nil {
		return filepath.Join(folder, "tabask", "databases")
	}
	return o.CacheDir
}
