package logic

import (
	"slices"
	"strings"
)

// Whether there are rows.
var (
	Exists = existence("exists", true, "there is a row", "")
	None   = existence("none", false, "there is no row", "NOT ")
)

// Every holds when there are rows, and all of them are in a second set.
var Every = declare(Operator{
	Name: "every", Type: Truth, Params: []Param{RowsParam, RowsParam},
	scalar: func(r *Runner, e *Expr) datum {
		rows, inSet := r.rows(e.Args[0]), r.members(e.Args[1])
		return truth(len(rows) > 0 && !slices.ContainsFunc(rows, func(row int32) bool { return !inSet[row] }))
	},
	english: func(_ *Expr, args []phrase) phrase {
		rows, set := args[0], args[1]
		subject := "each of " + rows.noun()
		if rows.isFilter() {
			subject = "every row" + rows.tail
		} else if rows.single {
			subject = rows.noun()
		}
		if set.clause != "" {
			return phrase{text: set.clause + " in " + subject}
		}
		return phrase{text: subject + strings.TrimPrefix(set.asClause(), "the row")}
	},
	sqlTerm: func(w *writer, e *Expr) term {
		rows := w.selection(e.Args[0])
		exceptions := rows.narrowed(w.complement(w.selection(e.Args[1])))
		return term{sql: w.exists(rows) + " AND NOT " + w.exists(exceptions)}
	},
})

// Comparisons of scalars. They have no value when one of the scalars has none.
var (
	Exceeds = scalarComparison("exceeds", moreThan)
	Reaches = scalarComparison("reaches", noLess)
	Equals  = scalarComparison("equals", equalTo)
)

// Choose gives its first word if a truth holds, and its second if it does not.
var Choose = declare(Operator{
	Name: "choose", Type: Scalar, Params: []Param{TruthParam, TextParam, TextParam},
	scalar: func(r *Runner, e *Expr) datum {
		switch r.scalar(e.Args[0]).leaf {
		case yes:
			return r.scalar(e.Args[1])
		case no:
			return r.scalar(e.Args[2])
		}
		return noValue()
	},
	english: wording(`"%[2]s" if %[1]s, otherwise "%[3]s"`),
	sqlTerm: func(w *writer, e *Expr) term {
		return w.either(w.term(e.Args[0]), e.Args[1], e.Args[2])
	},
})

func existence(name string, wanted bool, english, sql string) *Operator {
	return declare(Operator{
		Name: name, Type: Truth, Params: []Param{RowsParam},
		scalar: func(r *Runner, e *Expr) datum { return truth(len(r.rows(e.Args[0])) > 0 == wanted) },
		english: func(_ *Expr, args []phrase) phrase {
			if args[0].pick != "" {
				return phrase{text: english + args[0].among()}
			}
			return phrase{text: english + args[0].tail}
		},
		sqlTerm: func(w *writer, e *Expr) term {
			return term{sql: sql + w.exists(w.selection(e.Args[0]))}
		},
	})
}

func scalarComparison(name string, rel relation) *Operator {
	return declare(Operator{
		Name: name, Type: Truth, Params: []Param{ScalarParam, ScalarParam},
		scalar: func(r *Runner, e *Expr) datum {
			result := rel.compare(r.scalar(e.Args[0]), r.scalar(e.Args[1]))
			if result == 0 || result == unordered && !rel.isEquality() {
				return noValue()
			}
			return truth(result&rel.accepts != 0)
		},
		english: func(_ *Expr, args []phrase) phrase { return phrase{text: args[0].text + " " + rel.predicate(args[1])} },
		sqlTerm: func(w *writer, e *Expr) term {
			return term{sql: w.compare(w.term(e.Args[0]), rel, w.term(e.Args[1])), nullable: true}
		},
	})
}
