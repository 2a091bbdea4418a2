// Package logic is the typed language of programs over one table. An operator
// is declared once, with its types, how it runs, its English and its SQL; the
// op_*.go files hold the declarations, one family a file.
package logic

// Type is what an expression denotes.
type Type uint8

// The types. A whole program is a Scalar, a Truth or a List.
const (
	Literal Type = iota // a text, number or date
	Field               // a value for each row
	Rows                // an ordered set of rows
	Measure             // one value for a set of rows
	Groups              // an ordered set of groups of rows
	Scalar              // one value, or none
	Truth               // yes or no, or unknown
	List                // lines of one or more columns
)

func (t Type) String() string {
	return [...]string{"literal", "field", "set of rows", "measure", "set of groups", "scalar", "truth", "list"}[t]
}

// Param is what an operator accepts in one position.
type Param uint8

// The parameters.
const (
	FieldParam   Param = iota
	ColumnParam        // a column itself, not a view of one
	RowsParam          // a Rows
	MeasureParam       // a Measure
	GroupsParam        // a Groups
	TruthParam         // a Truth
	ScalarParam        // a Scalar or a Literal
	OperandParam       // a Scalar, a Literal or a Field
	TextParam          // a text literal
	CountParam         // a whole number literal, 1 or more
)

// Operator is one construct of the language. Operators are read-only.
//
// A declaration never names another operator, which would be an initialization
// cycle. What one needs to know of its arguments is in their values, phrases
// and SQL terms.
type Operator struct {
	Name     string
	Type     Type
	Params   []Param
	Variadic bool // the last parameter is optional and may repeat

	seed       uint64
	groupsOnly bool // means nothing outside groups
	additive   bool // no rows contribute 0 to a share

	// How it runs. The one that suits Type is set.
	field   func(r *Runner, e *Expr) *field
	set     func(r *Runner, e *Expr) *set
	measure func(r *Runner, e *Expr, rows []int32, whole *grouping) datum
	scalar  func(r *Runner, e *Expr) datum
	list    func(r *Runner, e *Expr) *Result
	// measureEach, if set, may measure all groups in one pass. It reports whether it did.
	measureEach func(r *Runner, e *Expr, g *grouping, values []datum) bool

	english func(e *Expr, args []phrase) phrase

	// Its SQL. The one that suits Type is set, unless SQL cannot say it.
	sqlTerm      func(w *writer, e *Expr) term
	sqlSelection func(w *writer, e *Expr) selection
	sqlMeasure   func(w *writer, e *Expr, in scope) term
	sqlListing   func(w *writer, e *Expr) listing
}

func declare(op Operator) *Operator {
	op.seed = hashText(0, op.Name)
	return &op
}

// Param returns what the operator accepts as its ith argument.
func (op *Operator) Param(i int) Param {
	return op.Params[min(i, len(op.Params)-1)]
}

// Operators lists every operator that Call accepts.
func Operators() []*Operator {
	return []*Operator{
		NumberOf, SecondOf, FirstPart, LastPart, PartCount, Length, WordCount, Position,
		YearOf, QuarterOf, MonthOf, DayOf, MonthName, Weekday, HourOf, Days, DaysBetween, Hours, Minutes,
		Plus, Minus, Times, Over, Apart, Distance, Add, Subtract, Gap, Divide, Percent, Growth,
		Is, IsNot, Greater, Less, AtLeast, AtMost, Between, Blank, Filled, Among,
		Mentions, Contains, StartsWith, EndsWith, OpensWith,
		All, And, Or, Not, Next, Previous, After, Before, First, Last, Nth,
		SortUp, SortDown, Top, Bottom, NthTop, NthBottom,
		SortGroupsUp, SortGroupsDown, TopGroups, BottomGroups, NthTopGroup, NthBottomGroup,
		Count, CountDistinct, Sum, Average, Median, Deviation, Spread, Min, Max, Only, Streak,
		Share, Per, Portion, Of,
		Exists, None, Every, Exceeds, Reaches, Equals, Choose,
		Group, HavingOver, HavingUnder, HavingAtLeast, HavingAtMost, HavingExactly, CountGroups, Members,
		Select, Distinct, Totals, Summary,
	}
}
