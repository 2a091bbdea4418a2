package logic

// grouping is a partition of rows by the values of some fields.
type grouping struct {
	keys    []*field
	rows    []int32 // all that were grouped, one group after another
	starts  []int32 // where each group begins in rows, and at last where they end
	values  map[uint64][]datum
	overall map[uint64]datum
}

func newGrouping(rows []int32, keys []*field) *grouping {
	labels, count := label(rows, keys)
	g := &grouping{keys: keys, rows: make([]int32, len(rows)), starts: make([]int32, count+2)}
	// A counting sort. Group i's cursor is starts[i+1], which ends as the next group's start.
	for _, group := range labels {
		g.starts[group+2]++
	}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	for i, group := range labels {
		g.rows[g.starts[group+1]] = rows[i]
		g.starts[group+1]++
	}
	g.starts = g.starts[:count+1]
	return g
}

// label numbers the combinations of values in rows, in the order first seen.
func label(rows []int32, keys []*field) (labels []int32, count int) {
	labels, count = make([]int32, len(rows)), 1
	for _, f := range keys {
		count = refine(labels, count, rows, f)
	}
	return labels, count
}

// refine splits count labels by one more field, and returns the new count.
func refine(labels []int32, count int, rows []int32, f *field) int {
	ids, width := f.ids(), f.size+1
	var dense []int32
	var sparse map[int]int32
	if pairs := count * width; count == 1 || pairs <= 4*len(rows)+256 {
		dense = make([]int32, pairs)
	} else {
		sparse = make(map[int]int32, count)
	}
	var seen int32
	for i, row := range rows {
		pair := int(labels[i])*width + int(ids[f.codes[row]])
		if dense != nil {
			if dense[pair] == 0 {
				seen++
				dense[pair] = seen
			}
			labels[i] = dense[pair] - 1
			continue
		}
		group, ok := sparse[pair]
		if !ok {
			group, sparse[pair] = seen, seen
			seen++
		}
		labels[i] = group
	}
	return int(seen)
}

func (g *grouping) size() int { return len(g.starts) - 1 }

func (g *grouping) rowsOf(group int32) []int32 { return g.rows[g.starts[group]:g.starts[group+1]] }

func (g *grouping) firstRow(group int32) int32 { return g.rows[g.starts[group]] }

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

// measureGroups returns a measure's value for every group.
func (r *Runner) measureGroups(measure *Expr, g *grouping) []datum {
	values, known := g.values[measure.hash]
	if !known {
		values = make([]datum, g.size())
		for group := range values {
			values[group] = r.measure(measure, g.rowsOf(int32(group)), g)
		}
		if g.values == nil {
			g.values = map[uint64][]datum{}
		}
		g.values[measure.hash] = values
	}
	return values
}

// measureOverall returns a measure's value for all the groups together.
func (r *Runner) measureOverall(measure *Expr, g *grouping) datum {
	value, known := g.overall[measure.hash]
	if !known {
		value = r.measure(measure, g.rows, g)
		if g.overall == nil {
			g.overall = map[uint64]datum{}
		}
		g.overall[measure.hash] = value
	}
	return value
}
