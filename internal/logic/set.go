package logic

// set is the value of a Rows or a Groups expression.
type set struct {
	items    []int32   // rows, or the numbers of groups
	groups   *grouping // nil for rows
	rankedBy *Expr     // the field or measure that ordered it; nil in table or key order
	unsorted bool      // groups that belong in key order, which items is not in
	sorted   lazy[[]int32]
	mask     lazy[[]bool]
}

// with is the set of some of s's items, in s's order.
func (s *set) with(items []int32) *set {
	return &set{items: items, groups: s.groups, rankedBy: s.rankedBy, unsorted: s.unsorted}
}

// inOrder returns the items in order. Groups are sorted by key only here, so
// that picking a few out of a million sorts only those few.
func (s *set) inOrder() []int32 {
	if !s.unsorted {
		return s.items
	}
	return s.sorted.get(func() []int32 { return s.groups.inKeyOrder(s.items) })
}

// withoutBlankGroup leaves out the group whose keys are all blank.
func (s *set) withoutBlankGroup() *set {
	g := s.groups
	if !mayAllBeBlank(g.keys) {
		return s
	}
	return s.with(filter(s.items, func(group int32) bool { return !allBlank(g.keys, g.firstRow(group)) }))
}

// members tells for each row of the table whether it is in e.
func (r *Runner) members(e *Expr) []bool {
	s := r.set(e)
	return s.mask.get(func() []bool {
		mask := make([]bool, r.table.Len())
		for _, row := range s.items {
			mask[row] = true
		}
		return mask
	})
}

func filter(items []int32, keep func(item int32) bool) []int32 {
	room, kept := make([]int32, len(items)), 0
	for _, item := range items {
		room[kept] = item
		kept += one(keep(item))
	}
	return room[:kept]
}

// one counts without a branch, which a filter would mispredict about as often as not.
func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// matching tests each value of f once, and returns the body rows that pass. Blanks never do.
func (r *Runner) matching(f *field, test func(code uint32) bool) *set {
	return r.withCodes(f, byCode(f, false, test))
}

func (r *Runner) withCodes(f *field, wanted []bool) *set {
	most := len(r.body)
	if f.column != nil {
		most = 0
		for code, isWanted := range wanted {
			if isWanted {
				most += f.column.Count(uint32(code))
			}
		}
	}
	return &set{items: rowsWith(r.body, f.codes, wanted, most)}
}

// rowsWith filters rows by their codes. No more than most may pass.
func rowsWith(rows []int32, codes []uint32, wanted []bool, most int) []int32 {
	if most == 0 {
		return nil
	}
	room, kept := make([]int32, most+1), 0
	for _, row := range rows {
		room[kept] = row
		kept += one(wanted[codes[row]])
	}
	return room[:kept]
}
