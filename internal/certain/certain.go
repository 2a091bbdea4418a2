// Package certain proves a question's program from taught lessons.
//
// A question's values, numbers and dates are slots, and the rest is its wording. A lesson proves
// every question with its wording. Lessons together prove a new wording whose word pairs are a
// weighted sum of theirs, if the same sum of their programs' parts fits together in exactly one way.
package certain

import (
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/unanimous"
)

// Lesson is a question, linked to the table now being asked, and its right program.
type Lesson struct {
	Question *link.Question
	Program  *logic.Expr
}

// Proof is a program, and the ascending indexes of the lessons that prove it.
type Proof struct {
	Program *logic.Expr
	Lessons []int
}

// Prover is immutable and safe for concurrent use.
type Prover struct {
	table     *table.Table
	byWording map[string][]*pattern
	conflicts [][]int
	disputed  map[int]bool

	system  *unanimous.System
	summed  []*pattern             // the system's examples
	partFor map[string]*logic.Expr // by target atom
}

// Learn prepares to prove questions about t. It ignores a lesson whose program does not fit t, or is out of date.
func Learn(t *table.Table, lessons []Lesson) *Prover {
	p := &Prover{
		table: t, byWording: map[string][]*pattern{}, disputed: map[int]bool{},
		system: unanimous.NewSystem(), partFor: map[string]*logic.Expr{},
	}
	var patterns []*pattern
	for i, lesson := range lessons {
		if lesson.Question == nil || logic.Check(lesson.Program, t) != nil {
			continue
		}
		if x, ok := generalise(i, lesson); ok {
			patterns = append(patterns, x)
			p.byWording[x.key] = append(p.byWording[x.key], x)
		}
	}
	p.conflicts = findConflicts(patterns, p.byWording)
	for _, lesson := range slices.Concat(p.conflicts...) {
		p.disputed[lesson] = true
	}
	p.learnParts(slices.DeleteFunc(patterns, func(x *pattern) bool { return p.disputed[x.lesson] || !x.summable() }))
	return p
}

// learnParts leaves out the lessons whose parts do not add up. That is no contradiction: "Age is
// over 5" is one part, although its words mean something each.
func (p *Prover) learnParts(patterns []*pattern) {
	ties := newTies()
	ties.sum(patterns, (*pattern).partAtoms)
	entangled := slices.Concat(ties.broken()...)
	for _, x := range patterns {
		if slices.Contains(entangled, x.lesson) || x.sharesColumn() {
			continue
		}
		for _, part := range partsOf(x.program) {
			p.partFor[part.String()] = part
		}
		// What is left is consistent, so Add cannot fail.
		_ = p.system.Add(unanimous.Example{Source: pairs(x.words), Target: x.partAtoms()})
		p.summed = append(p.summed, x)
	}
}

// Conflicts lists each set of lessons that contradict each other. None of them proves anything.
func (p *Prover) Conflicts() [][]int {
	var conflicts [][]int
	for _, set := range p.conflicts {
		conflicts = append(conflicts, slices.Clone(set))
	}
	return conflicts
}

// Prove builds the program that the lessons determine for q, if they determine one.
func (p *Prover) Prove(q *link.Question) (Proof, bool) {
	if len(p.byWording) == 0 {
		return Proof{}, false
	}
	w := wordingOf(q, claimsOf(q))
	var proof Proof
	if taught := p.byWording[w.key]; len(taught) > 0 {
		proof = p.recall(taught, w)
	} else {
		proof = p.combine(w)
	}
	if logic.Check(proof.Program, p.table) != nil {
		return Proof{}, false
	}
	return proof, true
}

// recall proves a wording by the first lesson that has it, if all the others agree.
func (p *Prover) recall(taught []*pattern, w wording) (proof Proof) {
	for _, x := range taught {
		program := x.apply(w)
		switch {
		case program == nil:
		case p.disputed[x.lesson], proof.Program != nil && !same(program, proof.Program):
			return Proof{}
		case proof.Program == nil:
			proof = Proof{program, []int{x.lesson}}
		}
	}
	return proof
}

// combine proves a wording that no lesson has.
func (p *Prover) combine(w wording) Proof {
	if !pairsFixOrder(w.words) {
		return Proof{}
	}
	prediction, ok := p.system.Predict(pairs(w.words))
	if !ok {
		return Proof{}
	}
	var parts []*logic.Expr
	for _, atom := range prediction.Target {
		parts = append(parts, p.partFor[atom])
	}
	program := assemble(parts)
	if program == nil || slices.ContainsFunc(w.slots, func(s slot) bool { return !s.usedIn(program) }) {
		return Proof{}
	}
	proof := Proof{Program: w.fill(program)}
	for _, term := range prediction.Certificate {
		proof.Lessons = append(proof.Lessons, p.summed[term.Example].lesson)
	}
	slices.Sort(proof.Lessons)
	return proof
}
