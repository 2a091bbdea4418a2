package unanimous

import (
	"maps"
	"slices"
)

// maxRebuildSteps bounds the search for forms, which is exponential in the size of the bag.
const maxRebuildSteps = 50_000

// Grammar holds the ways in which heads were seen to nest. The zero value has
// seen none. Rebuild is safe for concurrent use between calls of Add.
type Grammar struct {
	// Class, if set, names the class of a head. Heads of one class may take each
	// other's places. That allows more forms, so the true one is less often missing.
	Class func(head string) string

	arities map[string][]int
	fillers map[slot]map[string]bool
}

// slot is an argument of a class of heads. The zero slot is the root.
type slot struct {
	parent   string
	position int
}

// Add allows the nestings of a form.
func (g *Grammar) Add(f Form) {
	if g.arities == nil {
		g.arities, g.fillers = map[string][]int{}, map[slot]map[string]bool{}
	}
	g.add(slot{}, f)
}

func (g *Grammar) class(head string) string {
	if g.Class == nil {
		return head
	}
	return g.Class(head)
}

func (g *Grammar) add(at slot, f Form) {
	if g.fillers[at] == nil {
		g.fillers[at] = map[string]bool{}
	}
	g.fillers[at][g.class(f.Head)] = true
	if !slices.Contains(g.arities[f.Head], len(f.Args)) {
		g.arities[f.Head] = append(g.arities[f.Head], len(f.Args))
	}
	for i, arg := range f.Args {
		g.add(slot{g.class(f.Head), i}, arg)
	}
}

// Rebuild returns the form that has exactly these atoms, nests them only in
// ways seen before, and satisfies accept, which may be nil. It reports false
// unless there is exactly one, and when there are too many to try.
func (g *Grammar) Rebuild(atoms []string, accept func(Form) bool) (Form, bool) {
	s := formSearch{grammar: g, accept: accept, left: map[string]int{}, size: len(atoms)}
	for _, atom := range atoms {
		s.left[atom]++
	}
	s.heads = slices.Sorted(maps.Keys(s.left))
	if !s.fill([]slot{{}}) || len(s.found) != 1 {
		return Form{}, false
	}
	return s.found[0], true
}

// formSearch writes forms in prefix order, backtracking.
type formSearch struct {
	grammar *Grammar
	accept  func(Form) bool
	heads   []string
	left    map[string]int
	size    int
	prefix  []formNode
	steps   int
	found   []Form
}

type formNode struct {
	head  string
	arity int
}

// fill tries every way to fill the open slots, and reports false on giving up.
func (s *formSearch) fill(open []slot) bool {
	if s.steps++; s.steps > maxRebuildSteps {
		return false
	}
	if len(open) == 0 {
		if len(s.prefix) == s.size {
			if form, _ := fromPrefix(s.prefix); s.accept == nil || s.accept(form) {
				s.found = append(s.found, form)
			}
		}
		return len(s.found) < 2
	}
	for _, head := range s.heads {
		if s.left[head] == 0 || !s.grammar.fillers[open[0]][s.grammar.class(head)] {
			continue
		}
		for _, arity := range s.grammar.arities[head] {
			next := make([]slot, arity, arity+len(open)-1)
			for i := range next {
				next[i] = slot{s.grammar.class(head), i}
			}
			s.left[head]--
			s.prefix = append(s.prefix, formNode{head, arity})
			if !s.fill(append(next, open[1:]...)) {
				return false
			}
			s.prefix = s.prefix[:len(s.prefix)-1]
			s.left[head]++
		}
	}
	return true
}

func fromPrefix(nodes []formNode) (form Form, rest []formNode) {
	form, rest = Form{Head: nodes[0].head}, nodes[1:]
	for range nodes[0].arity {
		var arg Form
		arg, rest = fromPrefix(rest)
		form.Args = append(form.Args, arg)
	}
	return form, rest
}
