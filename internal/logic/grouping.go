package logic

import "slices"

// grouping is a partition of rows by the values of some fields. Groups are numbered in the order first seen.
type grouping struct {
	keys   []*field
	rows   []int32 // all that were grouped
	firsts []int32 // each group's first row

	labels   lazy[labelling] // with one key it borrows the field's codes, and stores nothing for each row
	counts   lazy[[]int32]
	arranged lazy[arrangement] // counts and sums do without it
	values   memo[[]datum]
	overall  memo[datum]
}

func newGrouping(rows []int32, keys []*field) *grouping {
	g := &grouping{keys: keys, rows: rows}
	if i := slices.IndexFunc(keys, (*field).isKey); i >= 0 {
		g.firsts = rows
		return g
	}
	keys[0].firstRows(rows, true, &g.firsts)
	if len(keys) > 1 {
		l := g.labelBy(keys[0])
		for _, f := range keys[1:] {
			if g.size() < len(rows) {
				l = g.split(l, f)
			}
		}
		g.labels.preset(l)
	}
	return g
}

func (g *grouping) labelling() labelling {
	return g.labels.get(func() labelling { return g.labelBy(g.keys[max(slices.IndexFunc(g.keys, (*field).isKey), 0)]) })
}

// labelBy needs a field whose values tell the groups apart.
func (g *grouping) labelBy(f *field) labelling {
	ids, groups := f.ids(), make([]int32, f.size+1)
	for group, row := range g.firsts {
		groups[ids[f.codes[row]]] = int32(group)
	}
	for code, id := range ids {
		groups[code] = groups[id]
	}
	return labelling{f.codes, groups}
}

// split divides the groups by one more field.
func (g *grouping) split(l labelling, f *field) labelling {
	ids, width, labels := f.ids(), f.size+1, make([]uint32, len(f.codes))
	pairs := g.size() * width
	pairOf := func(row int32) int { return int(l.of(row))*width + int(ids[f.codes[row]]) }
	if pairs > 4*len(g.rows)+256 {
		pairs = g.numberPairs(l, f, labels)
		pairOf = func(row int32) int { return int(labels[row]) }
	}
	numbers := make([]uint32, pairs)
	g.firsts = make([]int32, 0, min(pairs, len(g.rows)))
	for _, row := range g.rows {
		number := &numbers[pairOf(row)]
		if *number == 0 {
			g.firsts = append(g.firsts, row)
			*number = uint32(len(g.firsts))
		}
		labels[row] = *number - 1
	}
	return labelling{labels, sequence[int32](g.size())}
}

// numberPairs numbers only those pairs of group and value that occur, taking one group at a time.
func (g *grouping) numberPairs(l labelling, f *field, byRow []uint32) int {
	arranged, ids := l.arrange(g.rows, g.size()), f.ids()
	latest, count := make([]uint32, f.size+1), uint32(0) // by id, counted from 1
	for group := range int32(g.size()) {
		earlier := count
		for _, row := range arranged.under(group) {
			number := &latest[ids[f.codes[row]]]
			if *number <= earlier {
				count++
				*number = count
			}
			byRow[row] = *number - 1
		}
	}
	return int(count)
}

func (g *grouping) size() int { return len(g.firsts) }

func (g *grouping) firstRow(group int32) int32 { return g.firsts[group] }

// sizes counts the rows of each group.
func (g *grouping) sizes() []int32 {
	return g.counts.get(func() []int32 {
		l, counts := g.labelling(), make([]int32, g.size())
		for _, row := range g.rows {
			counts[l.of(row)]++
		}
		return counts
	})
}

// rowsOfAll is the rows of some groups, in the order in which they were grouped.
func (g *grouping) rowsOfAll(groups []int32) []int32 {
	l, chosen, most := g.labelling(), make([]bool, g.size()), 0
	for _, group := range groups {
		chosen[group], most = true, most+int(g.sizes()[group])
	}
	wanted := make([]bool, len(l.labels))
	for code, group := range l.labels {
		wanted[code] = most > 0 && chosen[group]
	}
	return rowsWith(g.rows, l.codes, wanted, most)
}

// leadingRows is the rows of some groups, one group after another, but need not go on past limit rows.
func (g *grouping) leadingRows(groups []int32, limit int) []int32 {
	groups = groups[:min(len(groups), max(limit, 0))]
	l, places, found := g.labelling(), make([]int32, g.size()), make([][]int32, len(groups))
	for i, group := range groups {
		places[group] = int32(i + 1)
	}
	for _, row := range g.rows {
		if i := places[l.of(row)] - 1; i >= 0 && len(found[i]) < limit {
			if found[i] = append(found[i], row); len(found[0]) == limit {
				break
			}
		}
	}
	return slices.Concat(found...)
}

// inKeyOrder sorts groups by their keys. Many are first sorted by the ranks of the first key.
func (g *grouping) inKeyOrder(groups []int32) []int32 {
	f := g.keys[0]
	if !f.worthRanking(len(groups)) {
		return slices.SortedFunc(slices.Values(groups), g.compare)
	}
	ranks, ids, keyIDs := f.ranks(), f.ids(), make([]uint32, g.size())
	for _, group := range groups {
		keyIDs[group] = ids[f.codes[g.firsts[group]]]
	}
	sorted := labelling{keyIDs, ranks.byCode}.arrange(groups, int(ranks.count)+2)
	for rank := range ranks.count + 2 {
		if tied := sorted.under(rank); len(tied) > 1 {
			slices.SortFunc(tied, g.compare)
		}
	}
	return sorted.items
}

// compare orders two groups by their keys.
func (g *grouping) compare(a, b int32) int {
	for _, f := range g.keys {
		ids := f.ids()
		if order := f.compareIDs(ids[f.codes[g.firstRow(a)]], ids[f.codes[g.firstRow(b)]]); order != 0 {
			return order
		}
	}
	return 0
}

func allBlank(fields []*field, row int32) bool {
	for _, f := range fields {
		if !f.blank(f.codes[row]) {
			return false
		}
	}
	return true
}

func mayAllBeBlank(fields []*field) bool {
	return !slices.ContainsFunc(fields, func(f *field) bool { return !f.hasBlank() })
}

// notAllBlank tests a row, by a table if there is one field.
func notAllBlank(fields []*field) func(row int32) bool {
	if f := fields[0]; len(fields) == 1 && f.column != nil {
		ids, codes, blank := f.ids(), f.codes, f.blankID()
		return func(row int32) bool { return ids[codes[row]] != blank }
	}
	return func(row int32) bool { return !allBlank(fields, row) }
}

// measureGroups returns a measure's value for every group.
func (r *Runner) measureGroups(measure *Expr, g *grouping) []datum {
	return g.values.get(measure, func() []datum {
		values := make([]datum, g.size())
		if each := measure.Op.measureEach; each == nil || !each(r, measure, g, values) {
			arranged := g.arranged.get(func() arrangement { return g.labelling().arrange(g.rows, g.size()) })
			for group := range values {
				values[group] = r.measure(measure, arranged.under(int32(group)), g)
			}
		}
		return values
	})
}

// measureOverall returns a measure's value for all the groups together.
func (r *Runner) measureOverall(measure *Expr, g *grouping) datum {
	return g.overall.get(measure, func() datum { return r.measure(measure, g.rows, g) })
}
