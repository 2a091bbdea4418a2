package logic

import (
	"cmp"
	"slices"
)

// All is the body: every row but the totals.
var All = declare(Operator{
	Name: "all", Type: Rows,
	set:          func(r *Runner, _ *Expr) *set { return &set{items: r.body} },
	english:      func(*Expr, []phrase) phrase { return phrase{} },
	sqlSelection: func(*writer, *Expr) selection { return selection{} },
})

// And keeps the order of the first of its arguments that was ranked.
var And = declare(Operator{
	Name: "and", Type: Rows, Params: []Param{RowsParam, RowsParam},
	set: func(r *Runner, e *Expr) *set {
		ordering, other := e.Args[0], e.Args[1]
		if r.set(ordering).rankedBy == nil && r.set(other).rankedBy != nil {
			ordering, other = other, ordering
		}
		s, inOther := r.set(ordering), r.members(other)
		return s.with(filter(s.items, func(row int32) bool { return inOther[row] }))
	},
	english: func(_ *Expr, args []phrase) phrase {
		p := intersection(args[0], args[1])
		p.order = cmp.Or(args[0].order, args[1].order)
		return p
	},
	sqlSelection: func(w *writer, e *Expr) selection {
		a, b := w.selection(e.Args[0]), w.selection(e.Args[1])
		if a.rankedBy == nil && b.rankedBy != nil {
			a, b = b, a
		}
		return a.narrowed(b.where...)
	},
})

// Or gives its rows in the table's order.
var Or = declare(Operator{
	Name: "or", Type: Rows, Params: []Param{RowsParam, RowsParam},
	set: func(r *Runner, e *Expr) *set {
		inA, inB := r.members(e.Args[0]), r.members(e.Args[1])
		rows := make([]int32, 0, min(len(inA), r.Size(e.Args[0])+r.Size(e.Args[1])))
		for row := range inA {
			if inA[row] || inB[row] {
				rows = append(rows, int32(row))
			}
		}
		return &set{items: rows}
	},
	english: func(_ *Expr, args []phrase) phrase {
		a, b := args[0], args[1]
		switch {
		case a.isEverything() || b.isEverything():
			return phrase{}
		case a.subject == "" || a.subject != b.subject:
			return joined(a, "or", b)
		}
		p := where(a.subject + " is " + a.object + " or " + b.object)
		p.subject, p.object = a.subject, a.object+" or "+b.object
		return p
	},
	sqlSelection: func(w *writer, e *Expr) selection {
		return condition("(" + w.selection(e.Args[0]).test() + " OR " + w.selection(e.Args[1]).test() + ")")
	},
})

// Not is the rest of the body, so unlike IsNot it has the rows with a blank.
var Not = declare(Operator{
	Name: "not", Type: Rows, Params: []Param{RowsParam},
	set: func(r *Runner, e *Expr) *set {
		excluded := r.members(e.Args[0])
		return &set{items: filter(r.body, func(row int32) bool { return !excluded[row] })}
	},
	english: func(_ *Expr, args []phrase) phrase {
		if rows := args[0]; rows.subject != "" {
			return where(rows.subject + " is anything but " + rows.object)
		}
		return phrase{tail: " other than " + args[0].noun(), place: true}
	},
	sqlSelection: func(w *writer, e *Expr) selection { return condition(w.complement(w.selection(e.Args[0]))) },
})

func intersection(a, b phrase) phrase {
	if a.clause == "" && b.clause != "" {
		a, b = b, a
	}
	switch {
	case a.isEverything():
		return b
	case b.isEverything():
		return a
	case b.clause == "":
		return phrase{tail: " where " + a.asClause() + b.among(), ranked: true}
	}
	return joined(a, "and", b)
}

// joined makes one clause of two, and marks where a clause with the other conjunction begins.
func joined(a phrase, conjunction string, b phrase) phrase {
	clauses := []string{a.asClause(), b.asClause()}
	for i, inner := range []string{a.conjunction, b.conjunction} {
		if inner != "" && inner != conjunction {
			clauses[i] = "(" + clauses[i] + ")"
		}
	}
	p := where(clauses[0] + " " + conjunction + " " + clauses[1])
	p.conjunction = conjunction
	return p
}

// Neighbours in the body. A row of the argument is never one of them.
var (
	Next     = neighbour("next", " just after ", 1, " + 1")
	Previous = neighbour("previous", " just before ", -1, " - 1")
)

func neighbour(name, english string, step int, sqlStep string) *Operator {
	return declare(Operator{
		Name: name, Type: Rows, Params: []Param{RowsParam},
		set: func(r *Runner, e *Expr) *set {
			own := r.members(e.Args[0])
			var rows []int32
			for _, row := range r.rows(e.Args[0]) {
				place, inBody := r.place(row)
				if inBody || step < 0 {
					place += step
				}
				if place >= 0 && place < len(r.body) && !own[r.body[place]] {
					rows = append(rows, r.body[place])
				}
			}
			slices.Sort(rows)
			return &set{items: slices.Compact(rows)}
		},
		english: func(_ *Expr, args []phrase) phrase {
			return phrase{tail: english + args[0].landmark(), single: true, place: true}
		},
		sqlSelection: func(w *writer, e *Expr) selection {
			own, number := w.selection(e.Args[0]), w.store.bodyNumber()
			return selection{where: []string{number + " IN (" + w.from(own, number+sqlStep) + ")", w.complement(own)}}
		},
	})
}

// The rows that the table has beyond all of some rows. There are none beyond no rows.
var (
	After = beyond("after", " > ", "MAX", func(r *Runner, rows []int32) []int32 {
		place, _ := slices.BinarySearch(r.body, slices.Max(rows)+1)
		return r.body[place:]
	})
	Before = beyond("before", " < ", "MIN", func(r *Runner, rows []int32) []int32 {
		place, _ := slices.BinarySearch(r.body, slices.Min(rows))
		return r.body[:place]
	})
)

func beyond(name, sqlRelation, sqlEnd string, cut func(r *Runner, rows []int32) []int32) *Operator {
	return declare(Operator{
		Name: name, Type: Rows, Params: []Param{RowsParam},
		set: func(r *Runner, e *Expr) *set {
			if rows := r.rows(e.Args[0]); len(rows) > 0 {
				return &set{items: cut(r, rows)}
			}
			return &set{}
		},
		english: func(_ *Expr, args []phrase) phrase {
			return phrase{tail: " " + name + " " + args[0].landmark(), place: true}
		},
		sqlSelection: func(w *writer, e *Expr) selection {
			number := w.store.rowNumber()
			return condition(number + sqlRelation + "(" + w.from(w.selection(e.Args[0]), sqlEnd+"("+number+")") + ")")
		},
	})
}
