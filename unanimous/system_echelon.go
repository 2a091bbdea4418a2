package unanimous

import (
	"iter"
	"slices"
)

// echelon is a sparse LU factorisation modulo a prime that grows a row at a time.
// Rows that are independent modulo a prime are independent over the rationals.
type echelon struct {
	prime prime
	rows  []echelonRow
	// A row that brings a new column pivots on it and needs no elimination, if it
	// goes ahead of all the others. Those rows are leading; the rest are trailing.
	leading, trailing []int
	uses              []int // for each column, the rows that hold it
}

// echelonRow is scale * (the row as given + lower * the earlier echelon rows),
// which is 1 at pivot and upper elsewhere.
type echelonRow struct {
	pivot        int
	scale        uint64
	upper, lower residues
}

// order yields the rows so that none holds the pivot of one before it.
func (e *echelon) order() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, k := range slices.Backward(e.leading) {
			if !yield(k) {
				return
			}
		}
		for _, k := range e.trailing {
			if !yield(k) {
				return
			}
		}
	}
}

// eliminate clears the pivot columns of x, which is dense. It returns the
// multiples of the rows that it added, and what is left.
func (e *echelon) eliminate(x []int64) (added, left residues) {
	sums := make([]wide, len(x))
	for column, n := range x {
		if n != 0 {
			sums[column].lo = e.prime.residue(n)
		}
	}
	for k := range e.order() {
		row := &e.rows[k]
		if factor := e.prime.negative(e.prime.reduce(sums[row.pivot])); factor != 0 {
			added.push(k, factor)
			row.upper.addTo(sums, factor)
		}
		sums[row.pivot] = wide{}
	}
	for column, sum := range sums {
		if value := e.prime.reduce(sum); value != 0 {
			left.push(column, value)
		}
	}
	return added, left
}

// extend adds the dense row x, unless it depends on the others.
func (e *echelon) extend(x []int64) bool {
	known := len(e.uses)
	var row residues
	for column, n := range x {
		if n != 0 && e.prime.residue(n) != 0 {
			row.push(column, e.prime.residue(n))
		}
	}
	e.uses = append(e.uses, make([]int, len(x)-known)...)
	if slices.ContainsFunc(row.at, func(column int32) bool { return e.uses[column] == 0 }) {
		e.leading = append(e.leading, len(e.rows))
		e.appendRow(residues{}, row)
		return true
	}
	added, left := e.eliminate(x)
	if len(left.at) == 0 {
		return false
	}
	e.trailing = append(e.trailing, len(e.rows))
	e.appendRow(added, left)
	return true
}

// appendRow pivots on the least used column, which keeps later rows sparse.
func (e *echelon) appendRow(added, left residues) {
	best := 0
	for i, column := range left.at {
		if e.uses[column] <= e.uses[left.at[best]] {
			best = i
		}
	}
	row := echelonRow{pivot: int(left.at[best]), scale: e.prime.inverse(left.values[best]), lower: added}
	for i, column := range left.at {
		e.uses[column]++
		if i != best {
			row.upper.push(int(column), e.prime.times(left.values[i], row.scale))
		}
	}
	e.rows = append(e.rows, row)
}

// combine returns the weights with which the rows as given add up to x.
func (e *echelon) combine(x []int64) (weights []uint64, ok bool) {
	added, left := e.eliminate(x)
	if len(left.at) > 0 {
		return nil, false
	}
	sums := make([]wide, len(e.rows))
	added.addTo(sums, e.prime.negative(1))
	weights = make([]uint64, len(e.rows))
	for k := len(e.rows) - 1; k >= 0; k-- {
		if sum := e.prime.reduce(sums[k]); sum != 0 {
			weights[k] = e.prime.times(sum, e.rows[k].scale)
			e.rows[k].lower.addTo(sums, weights[k])
		}
	}
	return weights, true
}

// solve fills the pivot columns of values, keeping the others, so that the kth
// row as given times values is products[k]. Nil products are all zero.
func (e *echelon) solve(values, products []uint64) {
	reduced := make([]uint64, len(e.rows))
	for k, product := range products {
		row := &e.rows[k]
		reduced[k] = e.prime.times(e.prime.reduce(row.lower.dot(reduced).plus(product, 1)), row.scale)
	}
	for _, k := range slices.Backward(slices.Collect(e.order())) {
		row := &e.rows[k]
		rest := e.prime.negative(e.prime.reduce(row.upper.dot(values)))
		values[row.pivot] = (reduced[k] + rest) % uint64(e.prime)
	}
}
