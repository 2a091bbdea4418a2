package logic

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// columnPool is a column of the random tables, and the few values that it draws on, so that ties abound.
type columnPool struct {
	name   string
	domain domain
	values []string
}

var pools = []columnPool{
	{"Name", textual, []string{"Ann", "Bo Li", "O'Neil", `Al "Ace" Ray`, "ann", "Zoë", "zoe", "de Wit", "50% off", "Lyon, France", ""}},
	{`Team's "kit"`, textual, []string{"Red", "Blue", "Green", "Red wins", "-"}},
	{"score", numeric, []string{"0", "1", "2", "3", "7", "-4", "1,200", ""}},
	{"Price", numeric, []string{"$0.10", "$0.20", "$0.30", "$0.3", "$1.10", "$19.99", "N/A"}},
	{"rowid", numeric, []string{"1", "2", "3", "6", "1.5"}},
	{"Year", numeric, []string{"2019", "2020", "2023", "2024"}},
	{"Due Date", dated, []string{"2023-03-05", "March 5, 2023", "2023-03-31", "2023-12-31", "2024-01-01", "2024-02-29", "2024-03-05", ""}},
	{"Seen", dated, []string{"2023-03-05 00:00:00", "2023-03-05 14:30:00", "2024-01-01 09:15:00", "2024-07-07 23:59:59"}},
	{"Result", named, []string{"W 3-1", "W 3-2", "L 0-2", "L 1-2", ""}},
}

// mostly is true seven times in eight, and shrinks to true.
func mostly(t *rapid.T) bool { return uniform(t, 8) != 7 }

// uniform draws below n without rapid's taste for small numbers.
func uniform(t *rapid.T, n int) int {
	drawn := 0
	for range 10 {
		drawn *= 2
		if rapid.Bool().Draw(t, "bit") {
			drawn++
		}
	}
	return drawn % n
}

func pick[T any](t *rapid.T, choices ...T) T { return choices[uniform(t, len(choices))] }

func randomTable(t *rapid.T) *table.Table {
	var header []string
	rows := make([][]string, 1+uniform(t, 14))
	for _, pool := range pools {
		header = append(header, pool.name)
		for i := range rows {
			rows[i] = append(rows[i], pick(t, pool.values...))
		}
	}
	if uniform(t, 32) == 31 { // long enough for the executor to sample its rows
		rows = slices.Repeat(rows, 20)
	}
	if !mostly(t) {
		rows = slices.Insert(rows, pick(t, len(rows), len(rows)/2), []string{"Grand total", "", "99"})
	}
	tab, err := table.New(`the "games"`, header, rows)
	if err != nil {
		t.Fatal(err)
	}
	return tab
}

// generator draws well-typed programs from the operators' own signatures.
// It mostly keeps to values of one domain, or few programs would have SQL.
type generator struct {
	t *rapid.T
}

var (
	readsDates   = []*Operator{YearOf, QuarterOf, MonthOf, DayOf, MonthName, Weekday, HourOf, Days, DaysBetween}
	readsText    = []*Operator{FirstPart, LastPart, PartCount, Length, WordCount, Mentions, Contains, StartsWith, EndsWith, OpensWith}
	readsNumbers = []*Operator{
		NumberOf, SecondOf, Plus, Minus, Times, Over, Apart, Distance, Add, Subtract, Gap, Divide, Percent, Growth,
		Sum, Average, Median, Deviation, Spread, Share, Per, Portion,
	}
	keepsDomain = []*Operator{Of, Min, Max, Only}
	makesDates  = []*Operator{MonthOf, DayOf, MonthName}
	makesWords  = []*Operator{FirstPart, LastPart, QuarterOf, Weekday, Choose}
)

func (g generator) program() *Expr {
	return g.call(pick(g.t, List, List, Scalar, Truth), g.anyDomain(), 2+uniform(g.t, 3), false)
}

func (g generator) anyDomain() domain { return pick(g.t, numeric, numeric, textual, dated) }

func makes(op *Operator, d domain) bool {
	switch {
	case op.Type != Field && op.Type != Measure && op.Type != Scalar, slices.Contains(keepsDomain, op):
		return true
	case slices.Contains(makesDates, op):
		return d == dated
	case slices.Contains(makesWords, op):
		return d == textual
	}
	return d == numeric
}

// call draws an operator and its arguments. At depth 0 it takes none that needs its own type.
func (g generator) call(kind Type, d domain, depth int, grouped bool) *Expr {
	recursive := map[Type]Param{Rows: RowsParam, Measure: MeasureParam, Groups: GroupsParam, Scalar: ScalarParam}
	op := pick(g.t, slices.DeleteFunc(Operators(), func(op *Operator) bool {
		own, nests := recursive[kind]
		return op.Type != kind || !makes(op, d) || op.groupsOnly && !grouped || depth <= 0 && nests && slices.Contains(op.Params, own)
	})...)
	switch {
	case slices.Contains(readsDates, op):
		d = dated
	case slices.Contains(readsText, op):
		d = textual
	case slices.Contains(readsNumbers, op):
		d = numeric
	case !slices.Contains(keepsDomain, op):
		d = g.anyDomain()
	}
	if kind != Measure {
		grouped = len(op.Params) > 0 && op.Params[0] == GroupsParam
	}
	args := make([]*Expr, len(op.Params))
	if op.Variadic {
		args = make([]*Expr, len(op.Params)-1+pick(g.t, 0, 0, 1, 2))
	}
	for i := range args {
		if op.Variadic || uniform(g.t, 40) == 39 {
			d = g.anyDomain()
		}
		args[i] = g.argument(op.Param(i), d, depth-1, grouped)
	}
	return Call(op, args...)
}

func (g generator) argument(param Param, d domain, depth int, grouped bool) *Expr {
	switch param {
	case OperandParam:
		return g.argument(pick(g.t, ScalarParam, ScalarParam, FieldParam), d, depth, false)
	case ScalarParam:
		if depth < 0 || uniform(g.t, 2) == 0 {
			return g.literal(d)
		}
		return g.call(Scalar, d, depth, false)
	case FieldParam:
		if depth < 0 || uniform(g.t, 4) != 3 {
			return g.column(d)
		}
		return g.call(Field, d, depth, false)
	case ColumnParam:
		return g.column(d)
	case TextParam:
		return g.literal(textual)
	case CountParam:
		return Number(pick(g.t, 1.0, 1, 2, 3, 20))
	case RowsParam:
		if depth < 0 || uniform(g.t, 4) == 0 {
			return Call(All)
		}
		return g.call(Rows, d, depth, false)
	case MeasureParam:
		return g.call(Measure, d, depth, grouped)
	case GroupsParam:
		return g.call(Groups, d, depth, false)
	default:
		return g.call(Truth, d, depth, false)
	}
}

func (g generator) column(d domain) *Expr {
	if uniform(g.t, 50) == 49 {
		return Column(pick(g.t, pools...).name)
	}
	return Column(pick(g.t, slices.DeleteFunc(slices.Clone(pools), func(p columnPool) bool { return p.domain != d })...).name)
}

func (g generator) literal(d domain) *Expr {
	switch d {
	case numeric:
		return Number(pick(g.t, 0, 1, 2, 3, -4, 0.3, 0.15, 1.5, 50, 2020))
	case dated:
		if !mostly(g.t) {
			return Number(2023)
		}
		date, _ := text.ParseISO(pick(g.t, "2023-03-05", "2024-01-01", "2024-02-29", "2023-03", "2024", "xxxx-03", "xxxx-03-05"))
		return Date(date)
	default:
		return Text(pick(g.t, "ANN", "Zoe", "o'neil", `"Ace"`, "red", "win", "e", "%", "", "Sunday", "2023-Q1", "march", "2", "Grand total"))
	}
}
