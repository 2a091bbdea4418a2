package unanimous

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

const (
	// maxSolverRows caps one call of the solver, which is dense: 300 rows take over ten seconds.
	maxSolverRows = 200
	// sparsityCost breaks ties towards few atoms, which tend to fit the rows left out too.
	sparsityCost = 1e-5
	// nudge moves each row's goal so that no vertex is degenerate.
	nudge = 1e-7
)

// A relaxation is a program's optimum over real counts.
type relaxation struct {
	x     []float64 // approximate; nil if the solver failed
	bound *big.Rat  // proved, even if the solver failed
	rows  []int     // the rows that it took, a good start for a similar program
}

// relax solves p over the reals. Few rows decide the optimum, so it starts with
// the given ones and adds those that the solution misses.
func (p program) relax(start []int) relaxation {
	result := relaxation{bound: new(big.Rat), rows: slices.Clone(start)}
	for len(result.rows) <= maxSolverRows {
		x, prices, ok := p.solve(result.rows)
		if !ok {
			break
		}
		result.bound = p.lowerBound(result.rows, prices)
		missed := p.missed(x, result.rows)
		if len(missed) == 0 {
			result.x = x
			break
		}
		batch := max(1, min(8+len(result.rows)/3, maxSolverRows-len(result.rows)))
		result.rows = append(result.rows, missed[:min(batch, len(missed))]...)
	}
	return result
}

// missed lists the rows, other than the taken ones, that penalise x, worst first.
func (p program) missed(x []float64, taken []int) []int {
	penalties := make([]float64, len(p.rows))
	for i, r := range p.rows {
		if r.missedBy(x) {
			penalties[i] = penaltyAt(r, x)
		}
	}
	for _, i := range taken {
		penalties[i] = 0
	}
	var missed []int
	for i, penalty := range penalties {
		if penalty > 0 {
			missed = append(missed, i)
		}
	}
	slices.SortStableFunc(missed, func(a, b int) int { return cmp.Compare(penalties[b], penalties[a]) })
	return missed
}

// solve minimises the error on the given rows, and returns the counts and each
// row's dual price.
func (p program) solve(rows []int) (x, prices []float64, ok bool) {
	x = make([]float64, len(p.cost))
	m := len(rows)
	if m == 0 {
		return x, nil, true
	}
	a, goals, costs, variables := p.standardForm(rows)
	basis := optimalBasis(a, goals, costs)
	if len(basis) != m {
		return nil, nil, false
	}
	square, basisCosts := mat.NewDense(m, m, nil), mat.NewVecDense(m, nil)
	for k, column := range basis {
		square.SetCol(k, mat.Col(nil, column, a))
		basisCosts.SetVec(k, costs[column])
	}
	var lu mat.LU
	var primal, dual mat.VecDense
	lu.Factorize(square)
	if lu.SolveVecTo(&primal, false, mat.NewVecDense(m, goals)) != nil || lu.SolveVecTo(&dual, true, basisCosts) != nil {
		return nil, nil, false
	}
	for k, column := range basis {
		if column >= 2*m {
			x[variables[column-2*m]] = max(0, primal.AtVec(k))
		}
	}
	return x, dual.RawVector().Data, true
}

// standardForm writes the rows as a·z = goals, where z holds each row's
// shortfall, then each row's excess, then the variables that the rows use.
func (p program) standardForm(rows []int) (a *mat.Dense, goals, costs []float64, variables []int) {
	for _, i := range rows {
		for _, f := range p.rows[i].factors {
			variables = append(variables, f.variable)
		}
	}
	slices.Sort(variables)
	variables = slices.Compact(variables)
	m := len(rows)
	a = mat.NewDense(m, 2*m+len(variables), nil)
	goals, costs = make([]float64, m), make([]float64, 2*m)
	for k, i := range rows {
		r := p.rows[i]
		goals[k], costs[k], costs[m+k] = float64(r.want), float64(r.under), float64(r.over)
		a.Set(k, k, 1)
		a.Set(k, m+k, -1)
		for _, f := range r.factors {
			column, _ := slices.BinarySearch(variables, f.variable)
			a.Set(k, 2*m+column, float64(f.times))
		}
	}
	for _, j := range variables {
		costs = append(costs, float64(p.cost[j]))
	}
	return a, goals, costs, variables
}

// optimalBasis runs gonum's simplex on a standard form, and returns nil if it
// fails. The solver reports no basis, but once the goals are nudged the basis is
// just the columns that are not zero.
func optimalBasis(a *mat.Dense, goals, costs []float64) (basis []int) {
	defer func() {
		if recover() != nil { // the solver panics on a bad basis, as does meteredMatrix
			basis = nil
		}
	}()
	m, n := a.Dims()
	goals, costs = slices.Clone(goals), slices.Clone(costs)
	random := rand.New(rand.NewPCG(1, 1))
	shortfalls := make([]int, m)
	for k := range m {
		goals[k] += nudge * (1 + random.Float64())
		shortfalls[k] = k
	}
	for column := 2 * m; column < n; column++ {
		costs[column] += sparsityCost
	}
	const pivotsPerColumn, tolerance = 10, 1e-8
	metered := &meteredMatrix{Matrix: a, reads: (3 + pivotsPerColumn) * m * n}
	_, z, err := lp.Simplex(costs, metered, goals, tolerance, shortfalls)
	if err != nil {
		return nil
	}
	for column, v := range z {
		if v != 0 {
			basis = append(basis, column)
		}
	}
	return basis
}

// A meteredMatrix panics after so many reads. The solver has no limit of its
// own and can cycle, but it reads a column at every pivot.
type meteredMatrix struct {
	mat.Matrix
	reads int
}

func (m *meteredMatrix) At(i, j int) float64 {
	if m.reads--; m.reads < 0 {
		panic("unanimous: too many pivots")
	}
	return m.Matrix.At(i, j)
}
