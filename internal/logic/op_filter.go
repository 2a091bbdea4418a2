package logic

import "strings"

// Comparisons of a field with a literal, a scalar or another field. Blanks never match.
var (
	Is      = comparison("is", equalTo)
	IsNot   = comparison("is_not", otherTo)
	Greater = comparison("greater", moreThan)
	Less    = comparison("less", lessThan)
	AtLeast = comparison("at_least", noLess)
	AtMost  = comparison("at_most", noMore)
)

// Between includes both its ends.
var Between = declare(Operator{
	Name: "between", Type: Rows, Params: []Param{FieldParam, ScalarParam, ScalarParam},
	set: func(r *Runner, e *Expr) *set {
		f := r.field(e.Args[0])
		fromLow, toHigh := f.test(noLess, r.scalar(e.Args[1])), f.test(noMore, r.scalar(e.Args[2]))
		return r.matching(f, func(code uint32) bool { return fromLow(code) && toHigh(code) })
	},
	english: func(_ *Expr, args []phrase) phrase {
		return where(args[0].text + " is between " + args[1].text + " and " + args[2].text)
	},
	sqlSelection: func(w *writer, e *Expr) selection {
		t := w.term(e.Args[0])
		fromLow, toHigh := w.compare(t, noLess, w.term(e.Args[1])), w.compare(t, noMore, w.term(e.Args[2]))
		low, plainLow := strings.CutPrefix(fromLow, t.sql+" >= ")
		high, plainHigh := strings.CutPrefix(toHigh, t.sql+" <= ")
		if plainLow && plainHigh {
			return condition(t.sql + " BETWEEN " + low + " AND " + high)
		}
		return selection{where: []string{fromLow, toHigh}}
	},
})

// Tests for a cell that is empty or a placeholder.
var (
	Blank  = blankTest("blank", true, " is blank", " IS NULL")
	Filled = blankTest("filled", false, " is not blank", " IS NOT NULL")
)

// Among is the rows that share a field's value with one of some rows, those included.
var Among = declare(Operator{
	Name: "among", Type: Rows, Params: []Param{FieldParam, RowsParam},
	set: func(r *Runner, e *Expr) *set {
		f := r.field(e.Args[0])
		ids, wanted := f.ids(), make([]bool, f.size+1)
		for _, row := range r.rows(e.Args[1]) {
			wanted[ids[f.codes[row]]] = true
		}
		return r.matching(f, func(code uint32) bool { return wanted[ids[code]] })
	},
	english: func(_ *Expr, args []phrase) phrase {
		return where(args[0].text + " is the same as in " + args[1].landmark())
	},
	sqlSelection: func(w *writer, e *Expr) selection {
		value := w.identity(w.term(e.Args[0])).sql
		return condition(value + " IN (" + w.from(w.selection(e.Args[1]), value) + ")")
	},
})

func comparison(name string, rel relation) *Operator {
	namesRow := func(e *Expr) bool {
		return rel == equalTo && e.Args[1].Type() == Literal && e.Args[1].leaf.domain == textual
	}
	return declare(Operator{
		Name: name, Type: Rows, Params: []Param{FieldParam, OperandParam},
		set: func(r *Runner, e *Expr) *set {
			f := r.field(e.Args[0])
			if e.Args[1].Type() == Field {
				return &set{items: filter(r.body, f.testRows(rel, r.field(e.Args[1])))}
			}
			test := f.test(rel, r.scalar(e.Args[1]))
			if namesRow(e) {
				return r.matchingOrTotals(f, test)
			}
			return r.matching(f, test)
		},
		english: func(_ *Expr, args []phrase) phrase {
			p := where(args[0].text + " " + rel.predicate(args[1]))
			if rel == equalTo {
				p.subject, p.object = args[0].text, strings.TrimPrefix(rel.predicate(args[1]), "is ")
			}
			return p
		},
		sqlSelection: func(w *writer, e *Expr) selection {
			if namesRow(e) {
				w.store.withholdTotals(e)
			}
			return condition(w.compare(w.term(e.Args[0]), rel, w.term(e.Args[1])))
		},
	})
}

// test compares a code's value with x. The two commonest cases skip the general rules.
func (f *field) test(rel relation, x datum) func(code uint32) bool {
	switch {
	case x.field != nil || x.missing():
	case f.domain == numeric && x.domain() == numeric:
		keys, key := f.keys(), x.key()
		return func(code uint32) bool { return compareNumbers(keys[code], key)&rel.accepts != 0 }
	case x.domain() == textual && rel.isEquality():
		folded, wanted := f.folded(), x.folded()
		return func(code uint32) bool { return sameIf(folded[code] == wanted)&rel.accepts != 0 }
	}
	return func(code uint32) bool { return rel.holds(f.datum(code), x) }
}

// testRows compares two fields in a row.
func (f *field) testRows(rel relation, other *field) func(row int32) bool {
	if f.domain == numeric && other.domain == numeric && !rel.isEquality() {
		left, right := f.keys(), other.keys()
		return func(row int32) bool {
			return compareNumbers(left[f.codes[row]], right[other.codes[row]])&rel.accepts != 0
		}
	}
	return func(row int32) bool { return rel.holds(f.at(row), other.at(row)) }
}

func blankTest(name string, wanted bool, english, sql string) *Operator {
	return declare(Operator{
		Name: name, Type: Rows, Params: []Param{ColumnParam},
		set: func(r *Runner, e *Expr) *set {
			f := r.field(e.Args[0])
			return r.withCodes(f, byCode(f, wanted, func(uint32) bool { return !wanted }))
		},
		english:      func(_ *Expr, args []phrase) phrase { return where(args[0].text + english) },
		sqlSelection: func(w *writer, e *Expr) selection { return condition(w.term(e.Args[0]).sql + sql) },
	})
}
