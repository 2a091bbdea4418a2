package tabask

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/tabask/tabask/internal/chart"
	"github.com/tabask/tabask/internal/logic"
)

// ChartFormat is a kind of image, named by its file extension.
type ChartFormat string

// The formats of a chart.
const (
	SVG ChartFormat = "svg"
	PNG ChartFormat = "png"
)

// ErrNoChart is wrapped by the errors of [Reading.WriteChart] that say why a result can't be drawn.
var ErrNoChart = errors.New("this result has no chart")

var errNotGrouped = errors.New("a chart needs numbers for several groups, or a ranking")

// CanChart reports whether the result is numbers for several groups or ranked rows, which [Reading.WriteChart] can draw.
func (r *Reading) CanChart() bool {
	_, err := r.chart()
	return err == nil
}

// WriteChart draws lines if the groups are periods in order, and bars otherwise. Of many bars it draws
// the first or the largest, and says so. A PNG shows only Latin, Greek and Cyrillic text: for other
// labels it fails with [ErrNoChart], where SVG works. Nothing is written with that error.
func (r *Reading) WriteChart(w io.Writer, format ChartFormat) error {
	if format != SVG && format != PNG {
		return fmt.Errorf("unknown chart format %q: use svg or png", format)
	}
	c, err := r.chart()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrNoChart, err)
	}
	if format == SVG {
		return c.WriteSVG(w)
	}
	if err = c.WritePNG(w); errors.Is(err, chart.ErrScript) {
		return fmt.Errorf("%w as a PNG: %w", ErrNoChart, err)
	}
	return err
}

// chart takes the columns' roles from the program, since a key may be a number too.
func (r *Reading) chart() (*chart.Chart, error) {
	program, err := logic.Parse(r.Program)
	if err != nil || len(r.Rows) < 2 || slices.ContainsFunc(r.Rows, func(row []string) bool { return len(row) != len(r.Columns) }) {
		return nil, errNotGrouped
	}
	measures, ranking := measuresOf(program)
	if len(measures) != len(r.Columns) || !slices.Contains(measures, nil) {
		return nil, errNotGrouped
	}
	initial, size := utf8.DecodeRuneInString(r.English)
	c := &chart.Chart{Title: string(unicode.ToUpper(initial)) + r.English[size:], Notes: r.Notes, Keys: make([][]string, len(r.Rows))}
	add := func(name string, cells []string, e *logic.Expr) error {
		origin := chart.Origin{Computed: isComputed(e)}
		if ranking.isBy(e) {
			origin.Order = ranking.order
		}
		measure, err := chart.ReadMeasure(name, cells, origin)
		if err == nil {
			c.Measures, c.Ranked = append(c.Measures, measure), c.Ranked || ranking.isBy(e)
		}
		return err
	}
	for col, e := range measures {
		var cells []string
		for i, row := range r.Rows {
			if e == nil {
				c.Keys[i] = append(c.Keys[i], row[col])
			} else {
				cells = append(cells, row[col])
			}
		}
		if e != nil {
			if err := add(r.Columns[col], cells, e); err != nil {
				return nil, err
			}
		}
	}
	if by := r.RankedBy; by != nil && ranking.by != nil && len(by.Values) == len(r.Rows) {
		// A ranking by dates or names has no bars of its own, and doesn't spoil the others.
		if err := add(by.Name, by.Values, ranking.by); err != nil && len(c.Measures) == 0 {
			return nil, err
		}
	}
	switch {
	case len(c.Measures) == 0:
		return nil, errNotGrouped
	case len(c.Measures) > chart.MaxMeasures:
		return nil, fmt.Errorf("a chart has room for %d measures", chart.MaxMeasures)
	}
	return c, nil
}

// measuresOf gives the measure in each column of a program's result, or nil for a key, and what ranks its rows.
func measuresOf(program *logic.Expr) (measures []*logic.Expr, ranking rowOrder) {
	if len(program.Args) == 0 {
		return nil, ranking
	}
	source, shown := program.Args[0], program.Args[1:]
	ranking = orderOf(source)
	switch program.Op {
	case logic.Summary:
		for source.Op != logic.Group && len(source.Args) > 0 {
			source = source.Args[0]
		}
		measures = append(make([]*logic.Expr, max(len(source.Args)-1, 0)), shown...)
	case logic.Select, logic.Distinct:
		// Any other number beside a ranked row may be an id.
		measures = make([]*logic.Expr, len(shown))
		if col := slices.IndexFunc(shown, ranking.isBy); col >= 0 {
			measures[col] = ranking.by
		}
	}
	return measures, ranking
}

// rowOrder is the measure that last ordered some rows or groups, if one did.
type rowOrder struct {
	by    *logic.Expr
	order chart.Order
}

func (o rowOrder) isBy(e *logic.Expr) bool { return o.by != nil && o.by.Hash() == e.Hash() }

func orderOf(e *logic.Expr) rowOrder {
	if len(e.Args) < 2 || e.Args[1].Op == logic.Position {
		return rowOrder{}
	}
	switch e.Op {
	case logic.SortUp, logic.Bottom, logic.NthBottom, logic.SortGroupsUp, logic.BottomGroups, logic.NthBottomGroup:
		return rowOrder{e.Args[1], chart.Rising}
	case logic.SortDown, logic.Top, logic.NthTop, logic.SortGroupsDown, logic.TopGroups, logic.NthTopGroup:
		return rowOrder{e.Args[1], chart.Falling}
	case logic.First, logic.Last, logic.HavingOver, logic.HavingUnder, logic.HavingAtLeast, logic.HavingAtMost, logic.HavingExactly:
		return orderOf(e.Args[0])
	case logic.And:
		return cmp.Or(orderOf(e.Args[0]), orderOf(e.Args[1]))
	}
	return rowOrder{}
}

// isComputed reports whether the values of e are amounts that tabask spelled, and not cells or years.
func isComputed(e *logic.Expr) bool {
	switch e.Op {
	case logic.Min, logic.Max, logic.Only:
		return len(e.Args) == 1 && isComputed(e.Args[0])
	case logic.ColumnRef, logic.FirstPart, logic.LastPart, logic.YearOf:
		return false
	}
	return true
}
