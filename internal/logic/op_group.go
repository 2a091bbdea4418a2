package logic

import "slices"

// Group splits rows by the values of fields, in ascending order. Blanks form one group, the last.
var Group = declare(Operator{
	Name: "group", Type: Groups, Params: []Param{RowsParam, FieldParam, FieldParam}, Variadic: true,
	set: func(r *Runner, e *Expr) *set {
		g := newGrouping(r.rows(e.Args[0]), r.fields(e.Args[1:]))
		return &set{items: sequence[int32](g.size()), groups: g, unsorted: true}
	},
	english: func(_ *Expr, args []phrase) phrase { return phrase{keys: args[1:], scope: args[0].over()} },
	sqlSelection: func(w *writer, e *Expr) selection {
		return w.grouped(w.selection(e.Args[0]).where, w.identities(e.Args[1:]))
	},
})

// Groups whose measure stands in a relation to a scalar.
var (
	HavingOver    = having("having_over", moreThan)
	HavingUnder   = having("having_under", lessThan)
	HavingAtLeast = having("having_at_least", noLess)
	HavingAtMost  = having("having_at_most", noMore)
	HavingExactly = having("having_exactly", equalTo)
)

// CountGroups is the number of groups.
var CountGroups = declare(Operator{
	Name: "count_groups", Type: Scalar, Params: []Param{GroupsParam},
	scalar: func(r *Runner, e *Expr) datum { return counted(len(r.set(e.Args[0]).items)) },
	english: func(_ *Expr, args []phrase) phrase {
		groups := args[0]
		if groups.pick != "" {
			return phrase{text: "the number of " + groups.head(true) + groups.among()}
		}
		return phrase{text: "the number of " + groups.head(true) + groups.tail + groups.scope}
	},
	sqlTerm: func(w *writer, e *Expr) term {
		return queryTerm("SELECT COUNT(*) FROM ("+w.from(w.selection(e.Args[0]), "1")+") AS counted", 0)
	},
})

// Members is the rows of some groups, in the table's order. The group of blanks has none.
var Members = declare(Operator{
	Name: "members", Type: Rows, Params: []Param{GroupsParam},
	set: func(r *Runner, e *Expr) *set {
		s := r.set(e.Args[0])
		rows := s.groups.rowsOfAll(s.withoutBlankGroup().items)
		slices.Sort(rows)
		return &set{items: rows}
	},
	english: func(_ *Expr, args []phrase) phrase { return phrase{tail: " of " + args[0].noun()} },
	sqlSelection: func(w *writer, e *Expr) selection {
		groups := w.selection(e.Args[0])
		if len(groups.keys) != 1 {
			w.withhold()
			return selection{}
		}
		key := groups.keys[0].sql
		return selection{where: groups.where}.narrowed(key + " IN (" + w.from(groups, key) + ")")
	},
})

func (w *writer) identities(fields []*Expr) []term {
	terms := make([]term, len(fields))
	for i, f := range fields {
		terms[i] = w.identity(w.term(f))
	}
	return terms
}

func having(name string, rel relation) *Operator {
	return declare(Operator{
		Name: name, Type: Groups, Params: []Param{GroupsParam, MeasureParam, ScalarParam},
		set: func(r *Runner, e *Expr) *set {
			s, bound := r.set(e.Args[0]), r.scalar(e.Args[2])
			values := r.measureGroups(e.Args[1], s.groups)
			return s.with(filter(s.items, func(group int32) bool { return rel.holds(values[group], bound) }))
		},
		english: func(_ *Expr, args []phrase) phrase {
			groups, test := args[0], " whose "+args[1].text+" "+rel.predicate(args[2])
			switch {
			case groups.ranked:
				return phrase{keys: groups.keys, tail: test + groups.among(), ranked: true}
			case groups.tail != "":
				test = " and" + test
			}
			groups.tail += test
			return groups
		},
		sqlSelection: func(w *writer, e *Expr) selection {
			s := w.selection(e.Args[0])
			return s.narrowed(w.compare(w.measure(e.Args[1], w.within(s)), rel, w.term(e.Args[2])))
		},
	})
}
