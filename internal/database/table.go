package database

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
)

// ErrUnordered means that rows were asked for by their place, in a table that has no order.
var ErrUnordered = errors.New("a database's rows have no order, unless --order-by names a column")

// Table is a table or a view in a database. Its columns never change. It is safe for concurrent use.
type Table struct {
	surveyor
	schema logic.Schema
	sample *table.Table
	cache  cacheFile
	known  atomic.Pointer[knowledge]
}

// knowledge is a survey, ready for linking.
type knowledge struct {
	*survey
	listing *link.Listing
}

// Open finds a table and surveys it, unless the cache has a survey of the same columns.
func (db *DB) Open(ctx context.Context, name string) (*Table, error) {
	found, err := db.find(ctx, name)
	if err != nil {
		return nil, err
	}
	t := &Table{surveyor: surveyor{db, db.dialect.Table(found.parts)}, schema: logic.Schema{Table: found.parts}}
	t.cache = db.cacheFor(t.table)
	s, err := t.firstSurvey(ctx)
	if err != nil {
		return nil, err
	}
	if t.sample, err = s.sampleTable(found.parts[len(found.parts)-1]); err != nil {
		return nil, err
	}
	t.sample.Origin = table.Origin{Format: db.dialect.Name, Part: found.String()}
	t.schema.Columns = s.schema()
	for i, c := range t.sample.Columns {
		t.schema.Columns[i].Name = c.Name
	}
	t.known.Store(&knowledge{s, s.listing(t.sample)})
	return t, t.setOrder(ctx, db.options.OrderBy)
}

func (t *Table) firstSurvey(ctx context.Context) (*survey, error) {
	var cached *survey
	if !t.options.Refresh {
		cached = t.cache.load()
	}
	version := t.currentVersion()
	if cached != nil && cached.isOf(version) {
		return cached, nil
	}
	columns, err := t.columns(ctx, t.DB, t.table)
	switch {
	case err != nil:
		return nil, err
	case len(columns) == 0:
		return nil, fmt.Errorf("%s has no column of text, numbers or dates", t.table)
	case cached != nil && slices.Equal(columns, cached.schema()):
		return cached, nil
	}
	s, err := t.survey(ctx, columns, version)
	if err == nil {
		t.cache.save(s)
	}
	return s, err
}

func (t *Table) currentVersion() string {
	if t.version == nil {
		return ""
	}
	return t.version()
}

func (s *survey) isOf(version string) bool { return version != "" && s.Version == version }

func (t *Table) setOrder(ctx context.Context, name string) error {
	if name == "" {
		return nil
	}
	at := slices.IndexFunc(t.schema.Columns, func(c logic.SchemaColumn) bool { return c.Name == name })
	if at < 0 {
		at = slices.IndexFunc(t.schema.Columns, func(c logic.SchemaColumn) bool { return strings.EqualFold(c.Name, name) })
	}
	if at < 0 {
		return fmt.Errorf("can't order the rows by %q: the table has no such column", name)
	}
	t.schema.Order = t.schema.Columns[at].Name
	if k := t.known.Load(); k.isOf(t.currentVersion()) && k.Columns[at].Distinct == k.Rows {
		return nil
	}
	// Among rows that tie, "the next one" would be a matter of chance.
	line, err := t.line(ctx, fmt.Sprintf("SELECT count(*) - count(DISTINCT %s) FROM %s", t.value(t.schema.Columns[at]), t.table))
	if err == nil && whole(line[0]) > 0 {
		return fmt.Errorf("can't order the rows by %q: some have the same value there, or none", t.schema.Order)
	}
	return err
}

// Sample is some of the rows, as they were when the table was opened. They show what the columns are like.
func (t *Table) Sample() *table.Table { return t.sample }

// Catalog is what is known of the table. It is another one after a change has been noticed.
func (t *Table) Catalog() link.Catalog { return t.known.Load().listing }

// Len is the number of rows when they were last counted.
func (t *Table) Len() int { return t.known.Load().Rows }

// Rows fetches some rows by their place, counted from 0.
func (t *Table) Rows(ctx context.Context, from, count int) ([][]string, error) {
	if t.schema.Order == "" {
		return nil, ErrUnordered
	}
	var cells []string
	for _, c := range t.schema.Columns {
		cells = append(cells, fetched(c, t.value(c)))
	}
	at, _ := t.sample.Index(t.schema.Order)
	page := fmt.Sprint("LIMIT ", count, " OFFSET ", from)
	if t.dialect == logic.Trino {
		page = fmt.Sprint("OFFSET ", from, " LIMIT ", count)
	}
	return t.texts(ctx, fmt.Sprintf("SELECT %s FROM %s ORDER BY %d %s", strings.Join(cells, ", "), t.table, at+1, page))
}

// checkColumns fails unless the table still has the columns that it was opened with.
func (t *Table) checkColumns(ctx context.Context, k *knowledge) error {
	columns, err := t.columns(ctx, t.DB, t.table)
	if err == nil && !slices.Equal(columns, k.schema()) {
		return fmt.Errorf("%w since it was opened; open it again", ErrChanged)
	}
	return err
}

// refresh holds what is known against the table as it is now.
func (t *Table) refresh(ctx context.Context, k *knowledge, version string) (*knowledge, error) {
	s, err := t.update(ctx, k.survey, version)
	if err != nil || s == k.survey {
		return k, err
	}
	t.cache.save(s)
	k = &knowledge{s, s.listing(t.sample)}
	t.known.Store(k)
	return k, nil
}
