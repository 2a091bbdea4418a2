package logic

import (
	"slices"
	"strconv"
	"strings"
)

// selection is the SQL of rows or groups: conditions on the table, and an order.
type selection struct {
	where  []string
	keys   []term // of groups
	having []string
	order  []sortTerm // before the table's order, or the keys'
	ranked bool
	// A selection that is the first limit rows of another can be written with LIMIT.
	limit   int
	limited *selection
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
		s.having = slices.Concat(s.having, conditions)
	} else {
		s.where = slices.Concat(s.where, conditions)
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

// complement also holds where a condition is NULL.
func (s selection) complement() string { return "(" + s.test() + ") IS NOT TRUE" }

// anyPresent is the condition, if one is needed, that not all the terms are blank.
func anyPresent(terms ...term) []string {
	var tests []string
	for _, t := range terms {
		if !t.nullable {
			return nil
		}
		tests = append(tests, t.sql+" IS NOT NULL")
	}
	if len(tests) > 1 {
		return []string{"(" + strings.Join(tests, " OR ") + ")"}
	}
	return tests
}

// from writes a query for some values of the selection, in no order.
func (w *writer) from(s selection, values ...string) string {
	query := "SELECT " + strings.Join(values, ", ") + " FROM " + w.dialect.Identifier(w.runner.table.Name)
	query += clause(" WHERE ", slices.Concat(s.where, w.body), " AND ")
	keys := make([]string, len(s.keys))
	for i, key := range s.keys {
		keys[i] = key.sql
	}
	return query + clause(" GROUP BY ", keys, ", ") + clause(" HAVING ", s.having, " AND ")
}

func clause(keyword string, parts []string, separator string) string {
	if len(parts) == 0 {
		return ""
	}
	return keyword + strings.Join(parts, separator)
}

// orderBy writes the selection's order in full, or its reverse.
func (w *writer) orderBy(s selection, reversed bool) string {
	terms := slices.Clone(s.order)
	for _, key := range s.keys {
		terms = append(terms, sortTerm{sql: w.sortKey(key), nullable: key.nullable})
	}
	if s.keys == nil {
		terms = append(terms, sortTerm{sql: w.rowNumber()})
	}
	return orderClause(terms, reversed)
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

func limitClause(count, skipped int) string {
	if skipped > 0 {
		return " LIMIT " + strconv.Itoa(count) + " OFFSET " + strconv.Itoa(skipped)
	}
	return " LIMIT " + strconv.Itoa(count)
}

// scope is what a measure is taken over.
type scope struct {
	rows   selection // when it has keys, each of its groups
	filter []string  // further conditions, from shares
}

func (in scope) filtered(s selection) scope {
	in.filter = slices.Concat(in.filter, s.where)
	return in
}

func (in scope) aggregate(function, argument string) string {
	if len(in.filter) == 0 {
		return function + "(" + argument + ")"
	}
	return function + "(" + argument + ") FILTER (WHERE " + strings.Join(in.filter, " AND ") + ")"
}

// ungrouped returns the rows, for a measure that needs a query of its own and so cannot measure groups.
func (w *writer) ungrouped(in scope) selection {
	if in.rows.keys != nil {
		w.withhold()
	}
	return selection{where: slices.Concat(in.rows.where, in.filter)}
}

// measured is the scalar that a measure gives over the scope's rows.
func (w *writer) measured(measure *Expr, rows selection) term {
	t := w.measure(measure, scope{rows: rows})
	if t.aggregates {
		t.query = w.from(rows, t.sql)
		t.sql, t.aggregates, t.compound = "("+t.query+")", false, false
	}
	return t
}
