package logic

import (
	"fmt"
	"math"
	"slices"
)

// Of applies a measure to rows.
var Of = declare(Operator{
	Name: "of", Type: Scalar, Params: []Param{MeasureParam, RowsParam},
	scalar: func(r *Runner, e *Expr) datum { return r.measure(e.Args[0], r.rows(e.Args[1]), nil) },
	english: func(_ *Expr, args []phrase) phrase {
		measure, rows := args[0], args[1]
		switch {
		case measure.isCell:
			return phrase{text: rows.showing(measure)}
		case measure.qualified && !rows.isEverything():
			return phrase{text: "the " + measure.text + ", out of " + rows.noun()}
		case measure.counts == "rows" && rows.pick == "":
			return phrase{text: "the " + measure.text + rows.tail}
		}
		return phrase{text: "the " + measure.text + rows.over(), compound: measure.compound}
	},
	sqlTerm: func(w *writer, e *Expr) term { return w.measured(e.Args[0], w.selection(e.Args[1])) },
})

// Counts, which are 0 for no rows. Streak is the longest run of neighbours in the body.
var (
	Count = declare(Operator{
		Name: "count", Type: Measure,
		measure:     func(_ *Runner, _ *Expr, rows []int32, _ *grouping) datum { return counted(len(rows)) },
		measureEach: countGroups,
		english:     func(*Expr, []phrase) phrase { return counting("rows") },
		sqlMeasure: func(_ *writer, _ *Expr, in scope) term {
			return term{sql: in.aggregate("COUNT", "*"), aggregates: true}
		},
	})

	CountDistinct = inOnePass(countDistinctInGroups, fieldMeasure("count_distinct",
		func(_ *Expr, args []phrase) phrase { return counting("different " + args[0].values()) },
		func(f *field, rows []int32) datum { return counted(f.countDistinct(rows)) },
		func(w *writer, t term, in scope) term {
			return term{sql: in.aggregate("COUNT", "DISTINCT "+w.identity(t).sql), aggregates: true}
		}))

	Streak = declare(Operator{
		Name: "streak", Type: Measure,
		measure: func(r *Runner, _ *Expr, rows []int32, _ *grouping) datum { return counted(r.longestRun(rows)) },
		english: wording("length of the longest run of rows"),
		sqlMeasure: func(w *writer, _ *Expr, in scope) term {
			run := fmt.Sprintf("%[1]s - ROW_NUMBER() OVER (ORDER BY %[1]s) AS %s", w.store.bodyNumber(), w.alias("run"))
			const query = "SELECT COALESCE(MAX(size), 0) FROM (SELECT COUNT(*) AS size FROM (%s) AS numbered GROUP BY %s) AS runs"
			return queryTerm(fmt.Sprintf(query, w.from(w.ungrouped(in), run), w.alias("run")), 0)
		},
	})
)

// Statistics of a field's numbers. They skip blanks, and have no value for no numbers.
var (
	Sum = additive(tallied("sum", wording("total %s"), sum, (*writer).sum))

	Average = tallied("average", wording("average %s"), average, (*writer).average)

	Spread = fieldMeasure("spread", wording("range of %s"), spread, func(w *writer, t term, in scope) term {
		value := w.number(t).sql
		return subtraction.term(w, aggregateTerm(in.aggregate("MAX", value), t.places), aggregateTerm(in.aggregate("MIN", value), t.places))
	})

	Median = fieldMeasure("median", wording("median %s"), median, func(w *writer, t term, in scope) term {
		// An engine's own median may hold all the values at once, so it is kept for groups.
		if w.dialect.median != "" && (in.rows.keys != nil || w.dialect.exact) {
			return w.statistic(w.dialect.median, t, in)
		}
		value, place, size := w.alias("value"), w.alias("place"), w.alias("size")
		numbered := w.from(w.ungrouped(in).narrowed(anyPresent(t)...),
			w.widened(t).sql+" AS "+value, "ROW_NUMBER() OVER (ORDER BY "+t.sql+") AS "+place, "COUNT(*) OVER () AS "+size)
		const query = "SELECT AVG(%s) FROM (%s) AS numbered WHERE 2 * %s BETWEEN %[4]s AND %[4]s + 2"
		return queryTerm(fmt.Sprintf(query, value, numbered, place, size), noisy)
	})

	// Deviation is the standard deviation of a sample.
	Deviation = fieldMeasure("deviation", wording("standard deviation of %s"), deviation, func(w *writer, t term, in scope) term {
		if w.dialect.deviation != "" {
			return w.statistic(w.dialect.deviation, t, in)
		}
		offset := w.alias("offset_from_mean")
		offsets := w.from(w.ungrouped(in), fmt.Sprintf("%s - AVG(%s) OVER () AS %s", w.number(t).operand(), t.sql, offset))
		const query = "SELECT SQRT(SUM(%[1]s * %[1]s) / NULLIF(COUNT(%[1]s) - 1, 0)) FROM (%s) AS offsets"
		return queryTerm(fmt.Sprintf(query, offset, offsets), noisy)
	})
)

// Measures that give one of a field's own values. Only has none when the rows disagree.
var (
	Min = extreme("min", "lowest %s", "MIN", false)
	Max = extreme("max", "highest %s", "MAX", true)

	Only = fieldMeasure("only",
		func(_ *Expr, args []phrase) phrase {
			return phrase{text: args[0].text, several: args[0].several, isCell: true}
		},
		only,
		func(w *writer, t term, in scope) term {
			value := w.identity(t)
			if t.storage == textual {
				t = value
			}
			ifOne := func(sql string) string {
				return "CASE WHEN " + in.aggregate("MIN", value.sql) + " = " + in.aggregate("MAX", value.sql) + " THEN " + in.aggregate("MIN", sql) + " END"
			}
			if t.spelling != "" {
				t.spelling = ifOne(t.spelling)
			}
			return t.aggregated(ifOne(t.sql))
		})
)

func additive(op *Operator) *Operator {
	op.additive = true
	return op
}

func counting(things string) phrase { return phrase{text: "number of " + things, counts: things} }

func aggregateTerm(sql string, places precision) term {
	return term{sql: sql, places: places, nullable: true, aggregates: true}
}

// aggregated is one of t's values, picked by the aggregate in sql.
func (t term) aggregated(sql string) term {
	t.sql, t.nullable, t.aggregates, t.compound = sql, true, true, false
	return t
}

func fieldMeasure(
	name string,
	english func(*Expr, []phrase) phrase,
	run func(f *field, rows []int32) datum,
	sql func(w *writer, t term, in scope) term,
) *Operator {
	return declare(Operator{
		Name: name, Type: Measure, Params: []Param{FieldParam},
		measure:    func(r *Runner, e *Expr, rows []int32, _ *grouping) datum { return run(r.field(e.Args[0]), rows) },
		english:    english,
		sqlMeasure: func(w *writer, e *Expr, in scope) term { return sql(w, w.term(e.Args[0]), in) },
	})
}

func tallied(name string, english func(*Expr, []phrase) phrase, of figure, sql func(w *writer, t term, in scope) term) *Operator {
	return inOnePass(of.groups, fieldMeasure(name, english, of.rows, sql))
}

func inOnePass(measureEach func(*Runner, *Expr, *grouping, []datum) bool, op *Operator) *Operator {
	op.measureEach = measureEach
	return op
}

func extreme(name, english, function string, highest bool) *Operator {
	return fieldMeasure(name, wording(english),
		func(f *field, rows []int32) datum { return extremeOf(f, rows, highest) },
		func(w *writer, t term, in scope) term { return w.extreme(function, t, in) })
}

func (w *writer) extreme(function string, t term, in scope) term {
	if !t.isText() {
		return t.aggregated(in.aggregate(function, t.sql))
	}
	t = w.store.sortable(t)
	best := in.aggregate(function, t.sql)
	if t.spelling != "" { // the spelling rides behind the text that is compared
		both := in.aggregate(function, t.sql+" || "+w.dialect.lowestChar+" || "+t.spelling)
		t.spelling = "SUBSTR(" + both + ", LENGTH(" + best + ") + 2)"
	}
	return t.aggregated(best)
}

func extremeOf(f *field, rows []int32, highest bool) datum {
	best := f.blankID()
	if f.domain == textual {
		ids, folded := f.ids(), f.folded()
		for _, row := range rows {
			id := ids[f.codes[row]]
			if id != f.blankID() && (best == f.blankID() || id != best && (folded[id] > folded[best]) == highest) {
				best = id
			}
		}
		return f.datum(best)
	}
	sign, bestKey := -1.0, math.Inf(-1)
	if highest {
		sign = 1
	}
	keys, vary := f.keys(), f.keysVary()
	for _, row := range rows {
		key := keys[f.codes[row]]
		if vary {
			key = f.column.Key(int(row))
		}
		if key *= sign; key > bestKey {
			best, bestKey = f.codes[row], key
		}
	}
	return f.datum(best)
}

func only(f *field, rows []int32) datum {
	ids, found := f.ids(), f.blankID()
	for _, row := range rows {
		switch code := f.codes[row]; {
		case ids[code] == f.blankID():
		case found == f.blankID():
			found = code
		case ids[code] != ids[found]:
			return noValue()
		}
	}
	if found != f.blankID() && f.column != nil {
		found = ids[found]
	}
	return f.datum(found)
}

func (r *Runner) longestRun(rows []int32) int {
	if !slices.IsSorted(rows) {
		rows = slices.Sorted(slices.Values(rows))
	}
	longest, run, previous := 0, 0, -1
	for _, row := range rows {
		place, _ := r.place(row)
		if place != previous+1 {
			run = 0
		}
		run, previous = run+1, place
		longest = max(longest, run)
	}
	return longest
}
