package logic

import (
	"slices"

	"github.com/tabask/tabask/internal/parallel"
	"github.com/tabask/tabask/internal/table"
)

// Runner runs programs on one table and remembers every subprogram's value.
// It is safe for concurrent use, as are its Results.
type Runner struct {
	table    *table.Table
	body     []int32
	memo     memo[any]
	rowCodes lazy[[]uint32]
}

// NewRunner returns a Runner that has run nothing.
func NewRunner(t *table.Table) *Runner { return &Runner{table: t, body: t.Body()} }

// manyRows is the size of table from which programs take long enough to be shared among cores.
const manyRows = 20_000

// Prepare runs programs ahead on all cores, if the table is large. It changes no result.
func (r *Runner) Prepare(programs []*Expr) {
	if r.table.Len() < manyRows {
		return
	}
	parallel.For(len(programs), func(i int) {
		if result := r.Run(programs[i]); result.Len() > 0 {
			result.datumAt(0, result.Width()-1) // sorts and measures its groups
		}
	})
}

// Run runs a whole program, which must be well typed.
func (r *Runner) Run(e *Expr) *Result {
	switch e.Type() {
	case List:
		return remember(r, e, e.Op.list)
	case Scalar, Truth, Literal:
		return remember(r, e, (*Runner).runScalar)
	default:
		return &Result{runner: r, expr: e}
	}
}

// Size is the number of rows in a Rows expression, or of groups in a Groups.
func (r *Runner) Size(e *Expr) int {
	if e.Op.set == nil {
		return 0
	}
	return len(r.set(e).items)
}

func remember[T any](r *Runner, e *Expr, run func(*Runner, *Expr) *T) *T {
	value, _ := r.memo.get(e, func() any { return run(r, e) }).(*T)
	return value
}

func (r *Runner) runScalar(e *Expr) *Result {
	result := &Result{runner: r, expr: e, width: 1, scalar: e.Op.scalar(r, e)}
	if !result.scalar.missing() {
		result.length = 1
	}
	return result
}

func (r *Runner) scalar(e *Expr) datum {
	if e.leaf != nil {
		return literalDatum(e.leaf)
	}
	return remember(r, e, (*Runner).runScalar).scalar
}

func (r *Runner) field(e *Expr) *field { return remember(r, e, e.Op.field) }

func (r *Runner) fields(exprs []*Expr) []*field {
	fields := make([]*field, len(exprs))
	for i, e := range exprs {
		fields[i] = r.field(e)
	}
	return fields
}

func (r *Runner) set(e *Expr) *set { return remember(r, e, e.Op.set) }

func (r *Runner) rows(e *Expr) []int32 { return r.set(e).items }

// measure applies e to rows, which are one group of whole unless that is nil.
func (r *Runner) measure(e *Expr, rows []int32, whole *grouping) datum {
	return e.Op.measure(r, e, rows, whole)
}

// perRow makes a field in which every row is its own code.
func (r *Runner) perRow(places precision, number func(row int32) float64) *field {
	codes := r.rowCodes.get(func() []uint32 { return sequence[uint32](r.table.Len()) })
	numbers := make([]float64, len(codes))
	for row := range numbers {
		numbers[row] = number(int32(row))
	}
	f := numberField(codes, numbers)
	f.places.preset(places)
	f.noisy = places == noisy
	return f
}

// place is a row's index in the body or, for a total row, that of the next body row.
func (r *Runner) place(row int32) (index int, inBody bool) {
	if int(row) < len(r.body) && r.body[row] == row {
		return int(row), true
	}
	return slices.BinarySearch(r.body, row)
}

func sequence[T int32 | uint32](n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(i)
	}
	return values
}
