package cli

import (
	"database/sql"

	"github.com/rogpeppe/go-internal/testscript"
)

// "sqlite FILE STATEMENT..." changes an SQLite database.
func sqlite(ts *testscript.TestScript, _ bool, args []string) {
	db, err := sql.Open("sqlite", ts.MkAbs(args[0]))
	ts.Check(err)
	defer db.Close()
	for _, statement := range args[1:] {
		_, err := db.Exec(statement)
		ts.Check(err)
	}
}
