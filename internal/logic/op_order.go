package logic

import (
	"slices"
	"strconv"
	"strings"
)

// Rows by their place in their own order.
var (
	First = window{name: "first"}.declare()
	Last  = window{name: "last", fromEnd: true}.declare()
	Nth   = window{name: "nth", onlyNth: true}.declare()
)

// Rows ranked by a field. Sorting is stable and puts blanks last. The others
// leave blanks out and keep every tie; NthTop and NthBottom count distinct values.
var (
	SortUp    = ranker("sort_up", Rows, ranking{keep: keepAll})
	SortDown  = ranker("sort_down", Rows, ranking{keep: keepAll, descending: true})
	Top       = ranker("top", Rows, ranking{keep: keepBest, descending: true})
	Bottom    = ranker("bottom", Rows, ranking{keep: keepBest})
	NthTop    = ranker("nth_top", Rows, ranking{keep: keepNth, descending: true})
	NthBottom = ranker("nth_bottom", Rows, ranking{keep: keepNth})
)

// Groups ranked by a measure, as rows are by a field. The group whose keys are
// all blank is sorted with the others, but is never picked.
var (
	SortGroupsUp   = ranker("sort_groups_up", Groups, ranking{keep: keepAll})
	SortGroupsDown = ranker("sort_groups_down", Groups, ranking{keep: keepAll, descending: true})
	TopGroups      = ranker("top_groups", Groups, ranking{keep: keepBest, descending: true})
	BottomGroups   = ranker("bottom_groups", Groups, ranking{keep: keepBest})
	NthTopGroup    = ranker("nth_top_group", Groups, ranking{keep: keepNth, descending: true})
	NthBottomGroup = ranker("nth_bottom_group", Groups, ranking{keep: keepNth})
)

type window struct {
	name             string
	fromEnd, onlyNth bool
}

func (win window) declare() *Operator {
	return declare(Operator{
		Name: win.name, Type: Rows, Params: []Param{RowsParam, CountParam},
		set: win.run, english: win.english, sqlSelection: win.sql,
	})
}

func (win window) run(r *Runner, e *Expr) *set {
	s, n := r.set(e.Args[0]), e.Args[1].count()
	size := len(s.items)
	switch {
	case win.onlyNth:
		return s.with(s.items[min(n-1, size):min(n, size)])
	case win.fromEnd:
		return s.with(s.items[max(size-n, 0):])
	}
	return s.with(s.items[:min(n, size)])
}

func (win window) english(e *Expr, args []phrase) phrase {
	rows, n := args[0], e.Args[1].count()
	p := phrase{pick: win.name, single: n == 1 || win.onlyNth, tail: rows.tail + strings.TrimPrefix(rows.order, ","), place: true}
	if win.onlyNth {
		p.pick = ordinal(n)
	} else if n > 1 {
		p.pick += " " + strconv.Itoa(n)
	}
	if rows.pick != "" {
		p.tail = " among " + rows.noun()
	}
	return p
}

func (win window) sql(w *writer, e *Expr) selection {
	s, n := w.selection(e.Args[0]), e.Args[1].count()
	isLimit, limit := !win.onlyNth && !win.fromEnd, w.dialect.limit(n, 0)
	if win.onlyNth {
		limit = w.dialect.limit(1, n-1)
	}
	var picked selection
	if isLimit && len(s.order) > 0 && !w.store.hasRowOrder() {
		picked = condition(w.impossible(needsRowOrder)) // only a LIMIT can say which rows they are
	} else {
		number := w.store.rowNumber()
		picked = condition(number + " IN (" + w.from(s, number) + w.orderBy(s, win.fromEnd) + limit + ")")
	}
	picked.order, picked.rankedBy = s.order, s.rankedBy
	if isLimit {
		picked.limit, picked.limited = n, &s
	}
	return picked
}

func ranker(name string, of Type, how ranking) *Operator {
	params := []Param{RowsParam, FieldParam}
	if of == Groups {
		params = []Param{GroupsParam, MeasureParam}
	}
	if how.keep != keepAll {
		params = append(params, CountParam)
	}
	return declare(Operator{
		Name: name, Type: of, Params: params,
		set:          func(r *Runner, e *Expr) *set { return r.rank(r.set(e.Args[0]), e.Args[1], how.in(e)) },
		english:      func(e *Expr, args []phrase) phrase { return how.in(e).english(args[0], args[1]) },
		sqlSelection: func(w *writer, e *Expr) selection { return how.in(e).sql(w, w.selection(e.Args[0]), e.Args[1]) },
	})
}

// in completes the ranking with the count that e gives it.
func (how ranking) in(e *Expr) ranking {
	if how.keep != keepAll {
		how.n = e.Args[2].count()
	}
	return how
}

func (how ranking) english(items, by phrase) phrase {
	direction, extreme := "ascending", "lowest "+by.text
	switch {
	case how.descending && by.counts != "":
		direction, extreme = "descending", "most "+by.counts
	case how.descending:
		direction, extreme = "descending", "highest "+by.text
	case by.counts != "":
		extreme = "fewest " + by.counts
	}
	if how.keep == keepAll {
		lead := ", in "
		if items.pick != "" {
			lead = ", then put in "
		}
		items.order = lead + direction + " order of " + by.text
		return items
	}
	p := phrase{keys: items.keys, single: how.n == 1 || how.keep == keepNth, ranked: true}
	if !p.single {
		p.pick = strconv.Itoa(how.n)
	} else if how.n > 1 {
		extreme = ordinal(how.n) + " " + extreme
	}
	p.tail = " with the " + extreme + items.among()
	return p
}

func (how ranking) sql(w *writer, s selection, by *Expr) selection {
	var t term
	if by.Type() == Field {
		t = w.term(by)
	} else {
		t = w.measure(by, w.within(s))
	}
	key := sortTerm{sql: w.sortKey(t), descending: how.descending, nullable: t.nullable && how.keep == keepAll}
	ranked := s.narrowed()
	if how.keep != keepAll {
		s = s.narrowed(anyPresent(s.keys...)...)
		ranked = s.narrowed(key.sql + how.cutoff(w, s, t, key.sql))
		if s.keys != nil && !s.hasWindow {
			ranked.kept, ranked.hasWindow = how.window(s.narrowed(anyPresent(t)...).kept, key), true
		}
	}
	if how.keep == keepAll || how.keep == keepBest && how.n > 1 {
		ranked.order = slices.Concat([]sortTerm{key}, s.order)
	}
	ranked.rankedBy = &rankedBy{expr: by, value: t, descending: how.descending}
	return ranked
}

// window is the conditions that keep the best of the eligible groups, without another scan.
func (how ranking) window(eligible []string, key sortTerm) []string {
	function, test := "RANK()", " <= "
	if how.keep == keepNth {
		function, test = "DENSE_RANK()", " = "
	}
	over := " OVER (PARTITION BY " + marked(eligible) + orderClause([]sortTerm{key}, false) + ")"
	return append(eligible, function+over+test+strconv.Itoa(how.n))
}

// cutoff writes the test that a key must pass. It is no LIMIT, which would drop ties.
func (how ranking) cutoff(w *writer, s selection, t term, key string) string {
	best, worst, reaches := "MIN", "MAX", " <= "
	if how.descending {
		best, worst, reaches = "MAX", "MIN", " >= "
	}
	if how.n == 1 && s.keys == nil {
		return " = " + w.overall(s, "("+w.from(s, best+"("+key+")")+")", scope{filter: s.where}.aggregate(best, key))
	}
	s = s.narrowed(anyPresent(t)...)
	order := orderClause([]sortTerm{{sql: "1", descending: how.descending}}, false)
	switch {
	case how.n == 1:
		return " = (" + w.from(s, key) + order + w.dialect.limit(1, 0) + ")"
	case how.keep == keepNth:
		return " = (" + w.from(s, "DISTINCT "+key) + order + w.dialect.limit(1, how.n-1) + ")"
	}
	score := w.alias("score")
	leaders := w.from(s, key+" AS "+score) + order + w.dialect.limit(how.n, 0)
	return reaches + "(SELECT " + worst + "(" + score + ") FROM (" + leaders + ") AS leaders)"
}
