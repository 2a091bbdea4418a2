package logic

import (
	"slices"
	"strings"
)

// selection is the SQL of rows or groups: conditions on the table, and an order.
type selection struct {
	where  []string
	keys   []term // of groups
	having []string
	order  []sortTerm // before the table's order, or the keys'
	// kept is having for a shared scan. It may use windows, where having would scan again.
	kept      []string
	hasWindow bool
	rankedBy  *rankedBy
	// A selection that is the first limit rows of another can be written with LIMIT.
	limit   int
	limited *selection
}

// rankedBy is the field or measure that last ordered a selection.
type rankedBy struct {
	expr       *Expr
	value      term
	descending bool
}

type sortTerm struct {
	sql        string
	descending bool
	nullable   bool // NULL comes last
}

func condition(sql string) selection { return selection{where: []string{sql}} }

// narrowed adds conditions on the rows or, after grouping, on the groups.
func (s selection) narrowed(conditions ...string) selection {
	s.limit, s.limited = 0, nil
	if s.keys != nil {
		s.having, s.kept = slices.Concat(s.having, conditions), slices.Concat(s.kept, conditions)
	} else {
		s.where = slices.Concat(s.where, conditions)
	}
	return s
}

// complement also holds where a condition is NULL.
func (w *writer) complement(s selection) string { return fill(w.dialect.notTrue, s.test()) }

// grouped is the groups of some rows by keys that are identities. A key shows its least spelling.
func (w *writer) grouped(where []string, keys []term) selection {
	s := selection{where: where, keys: slices.Clone(keys)}
	in := w.within(s)
	for i, key := range keys {
		// Each use of a value is another parameter, so the engine would not know the key when it is selected.
		if w.slots != nil && strings.Contains(key.sql, slotMark) {
			w.decline(w.dialect.Name + " can't group by what is computed from a given value")
		}
		if key.spelling != "" {
			s.keys[i].spelling = in.aggregate("MIN", key.spelling)
		}
	}
	if len(in.filter) > 0 {
		s.kept = []string{in.aggregate("COUNT", "*") + " > 0"}
	}
	return s
}

// test is the rows' conditions as one.
func (s selection) test() string {
	if len(s.where) == 0 {
		return "TRUE"
	}
	return strings.Join(s.where, " AND ")
}

// anyPresent is the condition, if one is needed, that not all the terms are blank.
func anyPresent(terms ...term) []string {
	var tests []string
	for _, t := range terms {
		if !t.nullable {
			return nil
		}
		tests = append(tests, t.spelled()+" IS NOT NULL")
	}
	if len(tests) > 1 {
		return []string{"(" + strings.Join(tests, " OR ") + ")"}
	}
	return tests
}

// from writes a query for some values of the selection, in no order.
func (w *writer) from(s selection, values ...string) string {
	return w.withSubqueries(w.scan(s, "", values))
}

// scan is from with something joined to the table, and with its slots left as they are.
func (w *writer) scan(s selection, joined string, values []string) string {
	head := "SELECT " + strings.Join(values, ", ")
	tail := clause(" WHERE ", slices.Concat(s.where, w.body), " AND ") +
		clause(" GROUP BY ", s.keySQL(), ", ") + clause(" HAVING ", s.having, " AND ")
	return head + " FROM " + w.store.relation(head+tail+orderClause(s.order, false)) + joined + tail
}

func (s selection) keySQL() []string {
	keys := make([]string, len(s.keys))
	for i, key := range s.keys {
		keys[i] = key.sql
	}
	return keys
}

func clause(keyword string, parts []string, separator string) string {
	if len(parts) == 0 {
		return ""
	}
	return keyword + strings.Join(parts, separator)
}

// orderBy writes the selection's order in full, or its reverse.
func (w *writer) orderBy(s selection, reversed bool) string {
	terms := slices.Concat(s.order, w.sortTerms(s.keys))
	if s.keys == nil {
		terms = append(terms, sortTerm{sql: w.store.rowNumber()})
	}
	return orderClause(terms, reversed)
}

func (w *writer) sortTerms(values []term) []sortTerm {
	terms := make([]sortTerm, len(values))
	for i, value := range values {
		terms[i] = sortTerm{sql: w.sortKey(value), nullable: value.nullable}
	}
	return terms
}

func orderClause(terms []sortTerm, reversed bool) string {
	parts := make([]string, len(terms))
	for i, t := range terms {
		parts[i] = t.sql
		if t.descending != reversed {
			parts[i] += " DESC"
		}
		if t.nullable && reversed {
			parts[i] += " NULLS FIRST"
		} else if t.nullable {
			parts[i] += " NULLS LAST"
		}
	}
	return clause(" ORDER BY ", parts, ", ")
}

// scope is what a measure is taken over.
type scope struct {
	rows   selection // when it has keys, each of its groups
	filter []string  // further conditions, from shares
}

func (w *writer) within(s selection) scope {
	if w.sharing && s.keys != nil && s.confinement() == "" {
		return scope{rows: s, filter: s.where}
	}
	return scope{rows: s}
}

func (in scope) aggregate(function, argument string) string {
	return function + "(" + argument + ")" + in.filterClause()
}

func (in scope) filterClause() string {
	if len(in.filter) == 0 {
		return ""
	}
	return " FILTER (WHERE " + strings.Join(in.filter, " AND ") + ")"
}

func (in scope) filtered(s selection) scope {
	in.filter = slices.Concat(in.filter, s.where)
	return in
}

// ungrouped returns the rows, for a measure that needs a query of its own and so cannot measure groups.
func (w *writer) ungrouped(in scope) selection {
	if in.rows.keys != nil {
		w.decline(w.dialect.Name + " can't compute that for each group")
	}
	return selection{where: slices.Concat(in.rows.where, in.filter)}
}

// measured is the scalar that a measure gives over some rows.
func (w *writer) measured(measure *Expr, rows selection) term {
	t := w.measure(measure, scope{rows: rows})
	if !t.aggregates {
		return t
	}
	shared := t
	if w.slots != nil {
		shared = w.measure(measure, scope{rows: rows, filter: rows.where})
	}
	t.query = w.from(rows, t.spelled())
	if t.spelling != "" {
		t.spelling = w.overall(rows, "("+t.query+")", shared.spelling)
	}
	t.sql, t.aggregates, t.compound = w.overall(rows, "("+w.from(rows, t.sql)+")", shared.sql), false, false
	return t
}

func (w *writer) count(rows selection) string {
	return w.overall(rows, "("+w.from(rows, "COUNT(*)")+")", scope{filter: rows.where}.aggregate("COUNT", "*"))
}

// exists is whether there are rows.
func (w *writer) exists(rows selection) string {
	return w.overall(rows, "EXISTS ("+w.from(rows, "1")+")", scope{filter: rows.where}.aggregate("COUNT", "*")+" > 0")
}
