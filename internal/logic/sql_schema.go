package logic

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// schemaStore writes SQL for a database's table. It knows no values, so its SQL holds for any.
type schemaStore struct {
	*writer
	schema Schema
}

func newSchemaStore(schema Schema, dialect *Dialect, shared *slots) *schemaStore {
	w := &schemaStore{writer: &writer{dialect: dialect, slots: shared}, schema: schema}
	w.store = w
	for _, c := range schema.Columns {
		w.names = append(w.names, cmp.Or(c.Stored, c.Name))
	}
	return w
}

func (w *schemaStore) find(name string) (SchemaColumn, bool) {
	i := slices.IndexFunc(w.schema.Columns, func(c SchemaColumn) bool { return c.Name == name })
	if i < 0 {
		return SchemaColumn{}, false
	}
	return w.schema.Columns[i], true
}

// qualified names a column with its table. Alone, SQLite would take a lost column's
// name for a text, and Trino would look for it among the results.
func (w *schemaStore) qualified(stored string) string {
	return w.alias("t") + "." + w.dialect.Identifier(stored)
}

func (w *schemaStore) column(e *Expr) term {
	c, ok := w.find(e.Text())
	if !ok {
		return term{sql: w.decline(fmt.Sprintf("the table has no column %q", e.Text()))}
	}
	t := term{sql: w.dialect.Read(w.qualified(cmp.Or(c.Stored, c.Name)), c.Type), nullable: true, canonical: true}
	switch c.Type {
	case StoredInteger:
	case StoredDecimal:
		if t.places, t.wide = verbatim, w.dialect.exact; c.Places >= 0 && c.Places <= int(maxPlaces) && !w.dialect.looseTypes {
			t.places = precision(c.Places)
		}
	case StoredFloat, StoredReal:
		t.places, t.wide = verbatim, true
	case StoredDate, StoredTimestamp:
		t.domain, t.storage, t.hasClock = dated, dated, c.Type == StoredTimestamp
	default:
		spelling := "NULLIF(TRIM(" + t.sql + "), '')"
		t.domain, t.storage, t.sql, t.spelling = textual, textual, w.fold(spelling), fill(w.dialect.byteOrder, spelling)
	}
	return t
}

func (w *schemaStore) years(column *Expr) (term, bool) {
	c, _ := w.find(column.Text())
	return w.term(column), c.Type == StoredInteger
}

// relation numbers the rows only for a query that uses their numbers, since that sorts them all.
func (w *schemaStore) relation(parts string) string {
	alias := " AS " + w.alias("t")
	table := w.dialect.Table(w.schema.Table) + alias
	if !w.hasRowOrder() || !strings.Contains(parts, w.placeName()) {
		return table
	}
	columns, order := "*", w.rowOrder()
	if _, shown := w.find(w.schema.Order); !shown {
		columns += ", " + order[0].sql + " AS " + w.dialect.Identifier(w.schema.Order)
	} else {
		for _, c := range w.schema.Columns { // so that rows that tie get the same numbers in every scan
			order = append(order, sortTerm{sql: w.column(Column(c.Name)).spelled(), nullable: true})
		}
	}
	over := strings.TrimSpace(orderClause(order, false))
	return "(SELECT " + columns + ", ROW_NUMBER() OVER (" + over + ") AS " + w.placeName() + " FROM " + table + ")" + alias
}

func (w *schemaStore) placeName() string { return w.alias("row_place") }

const needsRowOrder = "that depends on the order of the rows, and no column gives their order"

func (w *schemaStore) hasRowOrder() bool { return w.schema.Order != "" }

func (w *schemaStore) rowOrder() []sortTerm {
	if !w.hasRowOrder() {
		return nil
	}
	if _, shown := w.find(w.schema.Order); !shown {
		return []sortTerm{{sql: w.qualified(w.schema.Order)}}
	}
	return []sortTerm{{sql: w.column(Column(w.schema.Order)).sql, nullable: true}}
}

func (w *schemaStore) rowNumber() string {
	if !w.hasRowOrder() {
		return w.decline(needsRowOrder)
	}
	return w.placeName()
}

func (w *schemaStore) bodyNumber() string { return w.rowNumber() }

// withholdTotals does nothing: every row of a database is data.
func (*schemaStore) withholdTotals(*Expr) {}

// settled adds 0 to turn a negative zero, which Trino sorts apart, into the other.
func (w *schemaStore) settled(sql string) string {
	return "(" + w.roundedAround(sql, sql, settledDigits) + " + 0)"
}

// lines is a list with its order in full.
type lines struct {
	rows     selection // its order is all that sorts the lines
	values   []term    // the columns, and then what ranked the lines, if anything did
	rankedBy *Expr
	unranked bool // the order is only there to be the same each time

	// Where only the first few rows are wanted, blank lines are dropped after those are taken.
	limit   int
	present []string
}

// arrange orders lines by their ranking, then as the table's rows, and lastly by their own values.
func (w *schemaStore) arrange(l listing) lines {
	arranged := lines{rows: l.rows.narrowed(l.present...), values: l.values}
	switch {
	case l.distinct:
		arranged.rows = w.merged(arranged.rows, l.values)
		arranged.values = arranged.rows.keys
	case l.rows.limited != nil:
		arranged.rows, arranged.limit, arranged.present = *l.rows.limited, l.rows.limit, l.present
	}
	rows := &arranged.rows
	if rows.keys != nil {
		rows.order = slices.Concat(rows.order, w.sortTerms(rows.keys))
	} else {
		arranged.unranked = rows.order == nil && !w.hasRowOrder()
		rows.order = slices.Concat(rows.order, w.rowOrder())
		for _, value := range l.values {
			rows.order = append(rows.order, sortTerm{sql: value.spelled(), nullable: true})
		}
	}
	if by := rows.rankedBy; by != nil {
		arranged.values, arranged.rankedBy = append(slices.Clip(arranged.values), by.value), by.expr
	}
	return arranged
}

// merged groups rows by the values that they show. Each group stands where its best row did.
func (w *schemaStore) merged(rows selection, values []term) selection {
	if len(rows.order) > 1 {
		w.decline(w.dialect.Name + " can't drop the repeats from rows that were sorted twice")
	}
	groups := w.grouped(rows.where, values)
	in, best := w.within(groups), map[bool]string{false: "MIN", true: "MAX"}
	for _, by := range slices.Concat(rows.order, w.rowOrder()) {
		by.sql = in.aggregate(best[by.descending], by.sql)
		groups.order = append(groups.order, by)
	}
	if by := rows.rankedBy; by != nil {
		groups.rankedBy = &rankedBy{expr: by.expr, value: w.extreme(best[by.descending], by.value, in)}
	}
	return groups
}

func (w *schemaStore) linesQuery(l listing) string {
	arranged := w.arrange(l)
	return w.sorted(arranged, shownTerms(arranged.values[:len(l.values)]))
}

// sorted writes a query for some values of the lines, in their order.
func (w *schemaStore) sorted(l lines, values []string) string {
	order := orderClause(l.rows.order, false)
	if l.limit == 0 {
		return w.from(l.rows, values...) + order
	}
	if l.present == nil {
		return w.from(l.rows, values...) + order + w.dialect.limit(l.limit, 0)
	}
	columns, outer := append(slices.Clone(values), marked(l.present)), slices.Clone(l.rows.order)
	places := make([]int, len(outer))
	for i, by := range outer {
		places[i] = placeIn(&columns, by.sql)
	}
	names := w.named("value", columns)
	for i, place := range places {
		outer[i].sql = names[place]
	}
	first := w.from(l.rows, columns...) + order + w.dialect.limit(l.limit, 0)
	return "SELECT " + strings.Join(names[:len(values)], ", ") + " FROM (" + first + ") AS leaders WHERE " +
		names[len(values)] + " = 1" + orderClause(outer, false)
}
