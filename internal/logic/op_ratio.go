package logic

import "math"

// Share is a measure of the rows that are also in a set, as a percentage of that of all the rows.
var Share = declare(Operator{
	Name: "share", Type: Measure, Params: []Param{MeasureParam, RowsParam},
	measure: func(r *Runner, e *Expr, rows []int32, whole *grouping) datum {
		inSet := r.members(e.Args[1])
		part := r.measure(e.Args[0], filter(rows, func(row int32) bool { return inSet[row] }), whole)
		if e.Args[0].Op.additive && math.IsNaN(part.number) {
			part = counted(0)
		}
		return percentage.of(part, r.measure(e.Args[0], rows, whole))
	},
	english: func(_ *Expr, args []phrase) phrase {
		measure, part := args[0], args[1]
		if measure.counts == "rows" && part.pick == "" {
			return phrase{text: "percentage of rows" + part.tail, qualified: true}
		}
		return phrase{text: "percentage of the " + measure.operand() + " that comes from " + part.noun(), qualified: true}
	},
	sqlMeasure: func(w *writer, e *Expr, in scope) term {
		part := w.measure(e.Args[0], in.filtered(w.selection(e.Args[1])))
		if e.Args[0].Op.additive {
			part.sql = "COALESCE(" + part.sql + ", 0)"
		}
		return percentage.term(w, part, w.measure(e.Args[0], in))
	},
})

// Per divides one measure by another.
var Per = declare(Operator{
	Name: "per", Type: Measure, Params: []Param{MeasureParam, MeasureParam},
	measure: func(r *Runner, e *Expr, rows []int32, whole *grouping) datum {
		return division.of(r.measure(e.Args[0], rows, whole), r.measure(e.Args[1], rows, whole))
	},
	english: func(_ *Expr, args []phrase) phrase {
		return phrase{text: "ratio of " + args[0].operand() + " to " + args[1].operand(), compound: true}
	},
	sqlMeasure: func(w *writer, e *Expr, in scope) term {
		return division.term(w, w.measure(e.Args[0], in), w.measure(e.Args[1], in))
	},
})

// Portion is a group's measure, as a percentage of that of all the rows that were grouped.
var Portion = declare(Operator{
	Name: "portion", Type: Measure, Params: []Param{MeasureParam}, groupsOnly: true,
	measure: func(r *Runner, e *Expr, rows []int32, whole *grouping) datum {
		if whole == nil {
			return noValue()
		}
		return percentage.of(r.measure(e.Args[0], rows, whole), r.measureOverall(e.Args[0], whole))
	},
	english: func(_ *Expr, args []phrase) phrase {
		if args[0].counts != "" {
			return phrase{text: "percentage of all " + args[0].counts}
		}
		return phrase{text: "percentage of the " + args[0].operand()}
	},
	sqlMeasure: func(w *writer, e *Expr, in scope) term {
		return percentage.term(w, w.measure(e.Args[0], in), w.measured(e.Args[0], selection{where: in.rows.where}))
	},
})
