package certain

import (
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/logic"
)

// maxSteps bounds the search for programs, which is exponential in the number of parts.
const maxSteps = 20_000

const holePrefix = mark + "hole for "

func holeFor(kind logic.Type) string { return holePrefix + kind.String() }

// partsOf cuts a program into operators with holes for their arguments. An operator keeps its
// literals and fields, so that no sum of lessons can swap them. Only a measure gives up its field.
func partsOf(e *logic.Expr) (parts []*logic.Expr) {
	if e.Type() == logic.Field {
		return []*logic.Expr{e}
	}
	args := slices.Clone(e.Args)
	for i, arg := range args {
		if kind := arg.Type(); kind != logic.Literal && (kind != logic.Field || e.Type() == logic.Measure) {
			args[i] = logic.Text(holeFor(kind))
			parts = append(parts, partsOf(arg)...)
		}
	}
	return append(parts, logic.Call(e.Op, args...))
}

// assemble gives the program that has exactly these parts, or nil unless there is exactly one.
// Every well-typed program counts, whether or not a lesson nests its parts that way.
func assemble(parts []*logic.Expr) *logic.Expr {
	a := assembly{parts: parts, used: make([]bool, len(parts))}
	for _, root := range []logic.Type{logic.Scalar, logic.Truth, logic.List} {
		a.build(holeFor(root), func(program *logic.Expr) {
			switch {
			case slices.Contains(a.used, false):
			case a.found == nil:
				a.found = canonical(program)
			case !same(a.found, program):
				a.failed = true
			}
		})
	}
	if a.failed {
		return nil
	}
	return a.found
}

type assembly struct {
	parts  []*logic.Expr // equal ones are neighbours
	used   []bool
	steps  int
	found  *logic.Expr
	failed bool
}

// build visits each expression of unused parts that fits a hole.
func (a *assembly) build(hole string, visit func(*logic.Expr)) {
	if a.steps++; a.steps > maxSteps {
		a.failed = true
	}
	for i, part := range a.parts {
		repeat := i > 0 && !a.used[i-1] && a.parts[i-1].Hash() == part.Hash()
		if a.failed || a.used[i] || repeat || holeFor(part.Type()) != hole {
			continue
		}
		a.used[i] = true
		a.fillFrom(part, 0, visit)
		a.used[i] = false
	}
}

// fillFrom visits each way to fill the holes among a part's arguments, from one on.
func (a *assembly) fillFrom(part *logic.Expr, from int, visit func(*logic.Expr)) {
	for i := from; i < len(part.Args); i++ {
		if hole := part.Args[i].Text(); strings.HasPrefix(hole, holePrefix) {
			a.build(hole, func(arg *logic.Expr) {
				args := slices.Clone(part.Args)
				args[i] = arg
				a.fillFrom(logic.Call(part.Op, args...), i+1, visit)
			})
			return
		}
	}
	visit(part)
}
