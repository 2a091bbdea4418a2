package logic

import (
	"slices"
)

// Select shows fields of rows, one line a row. Lines that are wholly blank are left out.
var Select = declare(Operator{
	Name: "select", Type: List, Params: []Param{RowsParam, FieldParam, FieldParam}, Variadic: true,
	list:    (*Runner).selectLines,
	english: func(_ *Expr, args []phrase) phrase { return phrase{text: args[0].showing(args[1:]...)} },
	sqlListing: func(w *writer, e *Expr) listing {
		rows, fields := w.selection(e.Args[0]), make([]term, len(e.Args)-1)
		for i, f := range e.Args[1:] {
			fields[i] = w.term(f)
		}
		return listing{rows: rows, values: fields, present: anyPresent(fields...)}
	},
})

// Distinct is Select without repeats, in the order first seen.
var Distinct = declare(Operator{
	Name: "distinct", Type: List, Params: []Param{RowsParam, FieldParam, FieldParam}, Variadic: true,
	list: func(r *Runner, e *Expr) *Result {
		result := r.selectLines(e)
		firsts := newGrouping(result.lines.items, result.fields).firsts
		result.lines, result.length, result.merged = result.lines.with(firsts), len(firsts), true
		return result
	},
	english: func(_ *Expr, args []phrase) phrase {
		rows, values := args[0], phrase{keys: args[1:]}
		switch {
		case rows.isEverything():
			return phrase{text: "the different " + values.head(true) + rows.qualifier()}
		case rows.pick != "" && !rows.single:
			return phrase{text: "the different " + values.head(true) + rows.over()}
		}
		return phrase{text: rows.showing(args[1:]...)}
	},
	sqlListing: func(w *writer, e *Expr) listing {
		rows, fields := w.selection(e.Args[0]), w.identities(e.Args[1:])
		return listing{rows: rows, values: fields, present: anyPresent(fields...), distinct: true}
	},
})

// Totals shows several measures of rows on one line, unless none has a value.
var Totals = declare(Operator{
	Name: "totals", Type: List, Params: []Param{RowsParam, MeasureParam, MeasureParam, MeasureParam}, Variadic: true,
	list: func(r *Runner, e *Expr) *Result {
		result := &Result{runner: r, expr: e, width: len(e.Args) - 1, line: make([]datum, len(e.Args)-1)}
		for i, measure := range e.Args[1:] {
			if result.line[i] = r.measure(measure, r.rows(e.Args[0]), nil); !result.line[i].missing() {
				result.length = 1
			}
		}
		return result
	},
	english: func(_ *Expr, args []phrase) phrase {
		return phrase{text: "the " + list(texts(args[1:])) + args[0].over()}
	},
	sqlListing: func(w *writer, e *Expr) listing {
		rows := w.selection(e.Args[0])
		return listing{rows: rows, values: w.measures(e.Args[1:], rows), oneLine: true}
	},
})

// Summary shows each group's keys and then its measures.
var Summary = declare(Operator{
	Name: "summary", Type: List, Params: []Param{GroupsParam, MeasureParam}, Variadic: true,
	list: func(r *Runner, e *Expr) *Result {
		s, measures := r.set(e.Args[0]), e.Args[1:]
		keys := s.groups.keys
		return &Result{
			runner: r, expr: e, length: len(s.items), width: len(keys) + len(measures),
			lines: s, fields: keys, measures: measures,
		}
	},
	english: func(_ *Expr, args []phrase) phrase {
		groups, measures := args[0], "the "+list(texts(args[1:]))+" for "
		switch {
		case len(args) == 1:
			return phrase{text: groups.noun()}
		case groups.ranked:
			return phrase{text: measures + groups.noun()}
		}
		return phrase{text: measures + "each " + list(texts(groups.keys)) + groups.qualifier()}
	},
	sqlListing: func(w *writer, e *Expr) listing {
		groups := w.selection(e.Args[0])
		return listing{rows: groups, values: slices.Concat(groups.keys, w.measures(e.Args[1:], groups))}
	},
})

func (r *Runner) selectLines(e *Expr) *Result {
	lines, fields := r.set(e.Args[0]), r.fields(e.Args[1:])
	if mayAllBeBlank(fields) {
		lines = lines.with(filter(lines.items, notAllBlank(fields)))
	}
	return &Result{runner: r, expr: e, length: len(lines.items), width: len(fields), lines: lines, fields: fields}
}

func (w *writer) measures(measures []*Expr, rows selection) []term {
	terms := make([]term, len(measures))
	for i, measure := range measures {
		terms[i] = w.measure(measure, w.within(rows))
	}
	return terms
}
