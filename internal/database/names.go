package database

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// maxNamed is how many tables an error names.
const maxNamed = 30

// tableName is a qualified name, of which the first few parts may go without saying.
type tableName struct {
	parts   []string
	implied int
}

func (n tableName) String() string { return strings.Join(n.parts[n.implied:], ".") }

func (n tableName) answersTo(name string, same func(a, b string) bool) bool {
	for from := range n.implied + 1 {
		if same(strings.Join(n.parts[from:], "."), name) {
			return true
		}
	}
	return false
}

// ChoiceError means that the database has several tables, and none was named.
type ChoiceError struct{ Tables []string }

func (e *ChoiceError) Error() string { return "name one of the tables: " + nameSome(e.Tables) }

func nameSome(names []string) string {
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names, ", ")
}

func spellNames(tables []tableName) []string {
	names := make([]string, len(tables))
	for i, table := range tables {
		names[i] = table.String()
	}
	slices.Sort(names)
	return names
}

// find finds a table by its name, in any case unless that tells two apart. Without a name, it finds the only one.
func (db *DB) find(ctx context.Context, name string) (tableName, error) {
	if db.locate != nil {
		if found, ok := db.locate(name); ok {
			return found, nil
		}
	}
	tables, err := db.tables(ctx, db)
	switch {
	case err != nil:
		return tableName{}, err
	case len(tables) == 0:
		return tableName{}, fmt.Errorf("%s: %w: there are none to be seen", db.place, ErrNoTable)
	case name == "" && len(tables) == 1:
		return tables[0], nil
	case name == "":
		return tableName{}, &ChoiceError{spellNames(tables)}
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if found := slices.DeleteFunc(slices.Clone(tables), func(t tableName) bool { return !t.answersTo(name, same) }); len(found) == 1 {
			return found[0], nil
		}
	}
	return tableName{}, fmt.Errorf("%s: %w: %q; there are %s", db.place, ErrNoTable, name, nameSome(spellNames(tables)))
}
