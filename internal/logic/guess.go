package logic

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

var errSkipped = errors.New("that reading was too unlikely to be run")

// Skip gives a stand-in for a program that is not worth running. Until it is run, that is its Obstacle.
func (r *Remote) Skip(e *Expr) *Result {
	if known := r.results[e.hash]; known != nil {
		return known
	}
	r.skipped[e.hash] = true
	result := emptyResult(e)
	result.standIn(r.GuessSize, e.hash)
	return result
}

// GuessSize is Size without a query.
func (r *Remote) GuessSize(e *Expr) int {
	if size, ok := r.sizes[e.hash]; ok {
		return size
	}
	return guessSize(e, r.GuessSize)
}

// guessSize is an ordinary size for a set: not empty, and smaller than those it is made from.
func guessSize(e *Expr, sizeOf func(*Expr) int) int {
	const someRows, someGroups = 1000, 7
	if cut, ok := sizeFromParent(e); ok {
		return cut(sizeOf(e.Args[0]))
	}
	switch {
	case e.Op == All:
		return someRows
	case e.Op == Next || e.Op == Previous || slices.Contains([]*Operator{NthTop, NthBottom, NthTopGroup, NthBottomGroup}, e.Op):
		return 1
	case e.Op.Param(len(e.Args)) == CountParam:
		return e.Args[len(e.Args)-1].count()
	case e.Op == Group:
		return max(1, min(someGroups, sizeOf(e.Args[0])/2))
	}
	size := sizeOf(Call(All)) / 2
	for _, arg := range e.Args {
		if arg.Type() == e.Type() && e.Op != Or && e.Op != Not {
			size = min(size, sizeOf(arg))
		}
	}
	return max(1, size/2)
}

// sizeFromParent gives the size of a set that follows from the size of its first argument.
func sizeFromParent(e *Expr) (func(parent int) int, bool) {
	switch e.Op {
	case SortUp, SortDown, SortGroupsUp, SortGroupsDown:
		return func(parent int) int { return parent }, true
	case First, Last:
		return func(parent int) int { return min(parent, e.Args[1].count()) }, true
	case Nth:
		return func(parent int) int { return one(parent >= e.Args[1].count()) }, true
	}
	return nil, false
}

// standIn makes a result look like an ordinary answer, so that a program that is not run keeps its
// rank instead of yielding to a worse one. It equals no real result, and only stand-ins with its mark.
func (r *Result) standIn(sizeOf func(*Expr) int, mark uint64) {
	const unlikely, marks = 7_654_321, 1 << 20
	e, value := r.expr, Value{Text: fmt.Sprint("not computed", slotMark, mark), Number: math.NaN()}
	if e.Type() == Scalar && e.Op != Choose && (e.Op != Of || !slices.Contains([]*Operator{Min, Max, Only}, e.Args[0].Op)) {
		value = counted(unlikely + int(mark%marks)).value()
	}
	r.length, r.fetched.lines = 1, [][]Value{filled(r.width, value)}
	if e.Type() == List && e.Op != Totals {
		r.length = sizeOf(e.Args[0])
	}
}
