package logic

import (
	"math/bits"
	"slices"
)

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
	words := f.size/64 + 1 // for each group, with a bit for the blank
	switch {
	case f.isKey():
		return countGroups(r, e, g, values)
	case g.size()*words > len(g.rows):
		return false
	}
	l, ids, codes, seen := g.labelling(), f.ids(), f.codes, make([]uint64, g.size()*words)
	for _, row := range g.rows {
		id := ids[codes[row]]
		seen[int(l.of(row))*words+int(id/64)] |= 1 << (id % 64)
	}
	for group := range values {
		marks, count := seen[group*words:][:words], 0
		marks[words-1] &^= 1 << (f.blankID() % 64)
		for _, word := range marks {
			count += bits.OnesCount64(word)
		}
		values[group] = counted(count)
	}
	return true
}
