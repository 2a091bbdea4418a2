package logic

import "slices"

// Cells returns at most limit [row, column] pairs that the result came from:
// the cells that it shows or measures or, when it only counts rows, the cells
// that chose them.
func (r *Result) Cells(limit int) [][2]int {
	c := cellCollector{runner: r.runner, limit: limit, seen: map[[2]int]bool{}}
	switch {
	case r.fetched != nil: // a database's rows have no numbers
	case r.lines != nil:
		c.addSet(r.lines, r.expr.Args[0], r.shown())
	case r.line != nil:
		c.addSet(r.runner.set(r.expr.Args[0]), r.expr.Args[0], r.shown())
	default:
		c.addSources(r.expr)
	}
	return c.cells
}

type cellCollector struct {
	runner *Runner
	limit  int
	seen   map[[2]int]bool
	cells  [][2]int
}

func (c *cellCollector) addSources(e *Expr) {
	switch {
	case e.Op == Of:
		rows := c.runner.set(e.Args[1])
		if value := c.runner.scalar(e); value.field != nil { // one of the cells, not a figure made from all
			ids, codes := value.field.ids(), value.field.codes
			rows = rows.with(filter(rows.items, func(row int32) bool { return ids[codes[row]] == ids[value.code] }))
		}
		c.addSet(rows, e.Args[1], e.Args[:1])
	case e.Op.set != nil:
		c.addSet(c.runner.set(e), e, nil)
	default:
		for _, arg := range e.Args {
			c.addSources(arg)
		}
	}
}

func (c *cellCollector) addSet(s *set, chosenBy *Expr, shown []*Expr) {
	columns := c.columns(nil, shown...)
	if len(columns) == 0 {
		columns = c.columns(nil, chosenBy)
	}
	if len(columns) == 0 {
		columns = []int{0}
	}
	if s.groups == nil {
		c.addRows(s.items, columns)
		return
	}
	c.addRows(s.groups.leadingRows(s.inOrder(), c.limit), columns)
}

func (c *cellCollector) addRows(rows []int32, columns []int) {
	for _, row := range rows {
		for _, column := range columns {
			if len(c.cells) >= c.limit {
				return
			}
			if cell := [2]int{int(row), column}; !c.seen[cell] {
				c.seen[cell] = true
				c.cells = append(c.cells, cell)
			}
		}
	}
}

// columns adds to found the columns that the expressions name.
func (c *cellCollector) columns(found []int, exprs ...*Expr) []int {
	for _, e := range exprs {
		if e.Op != ColumnRef {
			found = c.columns(found, e.Args...)
		} else if index, ok := c.runner.table.Index(e.Text()); ok && !slices.Contains(found, index) {
			found = append(found, index)
		}
	}
	return found
}
