package source

import (
	"errors"
	"fmt"
	"strings"

	"github.com/parquet-go/jsonlite"

	"github.com/tabask/tabask/internal/table"
)

// records flattens JSON records into cells. All are objects, or all are lists of cells.
type records struct {
	*sheet
	numbers speller
	kind    jsonlite.Kind
	count   int
	// header has every path of keys, such as "address.city", in order of appearance.
	header []string
	keys   jsonKey
}

// jsonKey is a node in the tree of the records' keys.
type jsonKey struct {
	path     string
	children map[string]*jsonKey
	// column counts from 1, and is 0 while the key has held only objects.
	column int
}

func newRecords(o Options) *records {
	return &records{sheet: o.newSheet(), numbers: speller{o.Settings}}
}

func (r *records) add(record *jsonlite.Value) (err error) {
	if r.count == 0 {
		r.kind = record.Kind()
	}
	switch {
	case record.Kind() == r.kind && r.kind == jsonlite.Object:
		err = r.addObject(record, &r.keys, 1)
	case record.Kind() == r.kind && r.kind == jsonlite.Array:
		for column := 0; column < record.Len() && err == nil; column++ {
			err = r.put(r.count, column, r.cell(record.Index(column)))
		}
	case r.count == 0:
		return errNoRecords
	default:
		err = errors.New("it is not of the same kind as the first; all must be objects, or all lists")
	}
	if r.count++; err != nil {
		return fmt.Errorf("record %d: %w", r.count, err)
	}
	return r.limits.checkShape(int64(r.count), int64(len(r.header)))
}

func (r *records) addObject(object *jsonlite.Value, parent *jsonKey, depth int64) error {
	if depth > r.limits.Nesting {
		return r.limits.pastNesting()
	}
	for name, value := range object.Object {
		key := parent.child(name, depth)
		var err error
		if int64(len(key.path)) > r.limits.CellBytes {
			err = r.limits.pastCell()
		} else if value.Kind() == jsonlite.Object {
			err = r.addObject(value, key, depth+1)
		} else {
			if key.column == 0 {
				r.header = append(r.header, key.path)
				key.column = len(r.header)
			}
			err = r.put(r.count, key.column-1, r.cell(value))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (k *jsonKey) child(name string, depth int64) *jsonKey {
	child := k.children[name]
	if child == nil {
		name = strings.Clone(name) // or it would keep its whole record in memory
		child = &jsonKey{path: name}
		if depth > 1 {
			child.path = k.path + "." + name
		}
		if k.children == nil {
			k.children = map[string]*jsonKey{}
		}
		k.children[name] = child
	}
	return child
}

// cell joins a list's items. What is nested within a list stays JSON.
func (r *records) cell(value *jsonlite.Value) string {
	if value.Kind() != jsonlite.Array {
		return r.item(value)
	}
	var items []string
	for item := range value.Array {
		if item.Kind() != jsonlite.Null {
			items = append(items, r.item(item))
		}
	}
	return strings.Join(items, listSeparator)
}

func (r *records) item(value *jsonlite.Value) string {
	switch value.Kind() {
	case jsonlite.Null:
		return ""
	case jsonlite.Object, jsonlite.Array:
		return string(value.Compact(nil))
	case jsonlite.Number:
		digits := value.String()
		if strings.ContainsAny(digits, ".eE") && (len(digits) > 15 || strings.ContainsAny(digits, "eE")) {
			if f, err := value.Number().Float64(); err == nil {
				digits = plainFloat(f)
			}
		}
		return r.numbers.number(digits)
	}
	return value.String()
}

func (r *records) table(name string, origin table.Origin) (*table.Table, error) {
	switch {
	case r.count == 0:
		return nil, errNoRecords
	case r.kind == jsonlite.Array:
		return r.sheet.table(name, r.numbers.settings, origin)
	}
	kept := make([]bool, len(r.header))
	r.markKept(&r.keys, kept)
	var header []string
	for i, path := range r.header {
		if kept[i] {
			header = append(header, path)
		}
	}
	b, err := table.NewBuilder(name, header)
	if err != nil {
		return nil, err
	}
	for _, row := range r.drain(placesOf(kept), len(header)) {
		if err := b.Add(row); err != nil {
			return nil, err
		}
	}
	for range r.count - r.rows { // the last records may have no values
		if err := b.Add(nil); err != nil {
			return nil, err
		}
	}
	b.Settings, b.Origin = r.numbers.settings, origin
	return b.Table(), nil
}

// markKept leaves out a key that is null only where other records have an object.
func (r *records) markKept(key *jsonKey, kept []bool) {
	if column := key.column - 1; column >= 0 {
		kept[column] = key.children == nil || column < len(r.used) && r.used[column]
	}
	for _, child := range key.children {
		r.markKept(child, kept)
	}
}
