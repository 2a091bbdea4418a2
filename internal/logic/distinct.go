package logic

import "slices"

// visit marks the values that one pass over some rows has seen, without clearing those of the last.
type visit struct {
	stamps []uint32 // by id: the number of the last visit that saw it
	number uint32
}

// distinctValues is the number of values that the field has, other than the blank.
func (f *field) distinctValues() int {
	return f.valueCount.get(func() (count int) {
		if f.column != nil && f.column.Profile().Rows == len(f.codes) {
			return f.column.Profile().Distinct
		}
		seen := make([]bool, f.size+1)
		seen[f.blankID()] = true
		for _, id := range f.ids() {
			count, seen[id] = count+one(!seen[id]), true
		}
		return count
	})
}

// firstRows counts the values in rows, in time proportional to the rows. It appends the first row
// with each to firsts, unless that is nil. The blank is a value if withBlank is set.
func (f *field) firstRows(rows []int32, withBlank bool, firsts *[]int32) (count int) {
	v, ok := f.visits.Get().(*visit)
	if !ok {
		v = &visit{stamps: make([]uint32, f.size+1)}
	}
	v.number++
	stamps, number, ids, codes, all := v.stamps, v.number, f.ids(), f.codes, f.distinctValues()
	if !withBlank {
		stamps[f.blankID()] = number
	} else if f.hasBlank() {
		all++
	}
	if firsts != nil {
		*firsts = slices.Grow(*firsts, min(all, len(rows)))
	}
	for _, row := range rows {
		if id := ids[codes[row]]; stamps[id] != number {
			stamps[id] = number
			if firsts != nil {
				*firsts = append(*firsts, row)
			}
			if count++; count == all {
				break
			}
		}
	}
	f.visits.Put(v)
	return count
}

// isKey reports whether every row has a value of its own.
func (f *field) isKey() bool { return f.size == len(f.codes) && f.distinctValues() == f.size }

func (f *field) countDistinct(rows []int32) int {
	switch {
	case f.isKey():
		return len(rows)
	case len(rows) == len(f.codes):
		return f.distinctValues()
	}
	return f.firstRows(rows, false, nil)
}

// countDistinctInGroups marks the pairs of group and value that occur, if there cannot be many.
func countDistinctInGroups(r *Runner, e *Expr, g *grouping, values []datum) bool {
	f := r.field(e.Args[0])
	width := f.size + 1
	switch {
	case f.isKey():
		return countGroups(r, e, g, values)
	case g.size()*width > 2*len(g.rows):
		return false
	}
	l, ids, codes, seen := g.labelling(), f.ids(), f.codes, make([]bool, g.size()*width)
	for _, row := range g.rows {
		seen[int(l.of(row))*width+int(ids[codes[row]])] = true
	}
	for group := range values {
		count := 0
		for _, occurs := range seen[group*width:][:f.size] { // the last id is the blank
			count += one(occurs)
		}
		values[group] = counted(count)
	}
	return true
}
