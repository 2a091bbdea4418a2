package logic

import "slices"

// set is the value of a Rows or a Groups expression.
type set struct {
	items    []int32   // rows, or the numbers of groups
	groups   *grouping // nil for rows
	rankedBy *Expr     // the field or measure that ordered it; nil in table or key order
	unsorted bool      // groups that have yet to be put in key order
	mask     []bool
}

// with is the set of some of s's items, in s's order.
func (s *set) with(items []int32) *set {
	return &set{items: items, groups: s.groups, rankedBy: s.rankedBy, unsorted: s.unsorted}
}

// inOrder returns the items in order. Groups are sorted by key only here, so
// that picking a few out of a million sorts only those few.
func (s *set) inOrder() []int32 {
	if s.unsorted {
		slices.SortFunc(s.items, s.groups.compare)
		s.unsorted = false
	}
	return s.items
}

// members tells for each row of the table whether it is in e.
func (r *Runner) members(e *Expr) []bool {
	s := r.set(e)
	if s.mask == nil {
		s.mask = make([]bool, r.table.Len())
		for _, row := range s.items {
			s.mask[row] = true
		}
	}
	return s.mask
}

func filter(items []int32, keep func(item int32) bool) []int32 {
	kept := make([]int32, 0, len(items))
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// matching tests each value of f once, and returns the body rows that pass. Blanks never do.
func (r *Runner) matching(f *field, test func(code uint32) bool) *set {
	return r.withCodes(f, byCode(f, false, test))
}

func (r *Runner) withCodes(f *field, wanted []bool) *set {
	codes := f.codes
	return &set{items: filter(r.body, func(row int32) bool { return wanted[codes[row]] })}
}
