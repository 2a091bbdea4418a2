package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

const (
	maxBars                 = 40
	maxLabelWidth vg.Length = 210
	panelGap      vg.Length = 16
	valueGap      vg.Length = 5
)

// bars lie on their side, which leaves room for long labels, and each has its value beside it.
type bars struct {
	*Chart
	// rows are those that are drawn, in order.
	rows []int
	// nested means that the first of two keys is a heading over the second.
	nested bool
	note   string
}

func newBars(c *Chart) *bars {
	b := &bars{Chart: c, rows: make([]int, len(c.Keys))}
	for row := range b.rows {
		b.rows[row] = row
	}
	if len(b.rows) <= maxBars {
		b.nested = len(c.Keys[0]) == 2 && !c.Ranked && b.sharesFirstKey()
		return b
	}
	b.note = fmt.Sprintf("Only the first %d of %s rows are drawn.", maxBars, formatCount(len(b.rows)))
	if !c.Ranked {
		values, which := c.Measures[0].Values, "highest"
		if low, _ := c.Measures[0].span(b.rows); low < 0 {
			which = "furthest from zero"
		}
		b.note = fmt.Sprintf("Only %d of %s rows are drawn: those whose %s is %s.", maxBars, formatCount(len(b.rows)), c.Measures[0].Name, which)
		slices.SortStableFunc(b.rows, func(i, j int) int { return cmp.Compare(math.Abs(values[j]), math.Abs(values[i])) })
		slices.SortStableFunc(b.rows[:maxBars], func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	}
	b.rows = b.rows[:maxBars]
	return b
}

func (b *bars) sharesFirstKey() bool {
	return slices.ContainsFunc(b.rows[1:], func(row int) bool { return b.Keys[row][0] == b.Keys[row-1][0] })
}

func (b *bars) notes() (notes []string) {
	if b.note != "" {
		notes = append(notes, b.note)
	}
	if len(b.Measures) > 1 {
		notes = append(notes, "Each measure has its own scale.")
	}
	return notes
}

func (b *bars) label(row int) string {
	if b.nested {
		return keyLabel(b.Keys[row][1])
	}
	var keys []string
	for _, key := range b.Keys[row] {
		keys = append(keys, keyLabel(key))
	}
	return strings.Join(keys, " · ")
}

// pitch is the height of a bar with its spacing.
func (b *bars) pitch() vg.Length { return min(28, max(17, 280/vg.Length(len(b.rows)))) }

func (b *bars) draw(s *sheet, top vg.Length) vg.Length {
	headings := top + 6
	if len(b.Measures) > 1 {
		top += 18
	}
	middles, left := b.drawLabels(s, top)
	width := (sheetWidth - margin - left + panelGap) / vg.Length(len(b.Measures))
	for i, measure := range b.Measures {
		if len(b.Measures) > 1 {
			s.text(s.heading, left, headings, s.heading.fit(measure.Name, width-panelGap))
		}
		b.drawPanel(s, measure, b.colours(i), middles, left, width-panelGap)
		left += width
	}
	return middles[len(middles)-1] + b.pitch()/2
}

// drawLabels returns the middle of each bar's line, and where the bars may start.
func (b *bars) drawLabels(s *sheet, top vg.Length) (middles []vg.Length, right vg.Length) {
	var indent vg.Length
	if b.nested {
		indent = 10
	}
	room := maxLabelWidth - 30*vg.Length(len(b.Measures)-1)
	for i, row := range b.rows {
		if b.nested && (i == 0 || b.Keys[row][0] != b.Keys[row-1][0]) {
			s.text(s.heading, margin, top+13, s.heading.fit(keyLabel(b.Keys[row][0]), sheetWidth-2*margin))
			top += 22
		}
		label := s.label.fit(b.label(row), room)
		middles, top = append(middles, top+b.pitch()/2), top+b.pitch()
		s.text(s.label, margin+indent, middles[i], label)
		right = max(right, margin+indent+s.label.width(label)+12)
	}
	return middles, right
}

// colours tell nested bars apart by their second key, and other bars by their measure.
func (b *bars) colours(measure int) []color.Color {
	var series []string
	if b.nested {
		series = b.distinctKeys(1)
	}
	colours := make([]color.Color, len(b.rows))
	for i, row := range b.rows {
		if colours[i] = palette[measure]; series != nil {
			colours[i] = palette[slices.Index(series, b.Keys[row][1])]
		}
	}
	return colours
}

func (b *bars) drawPanel(s *sheet, m Measure, colours []color.Color, middles []vg.Length, left, width vg.Length) {
	labels := m.labels(b.rows)
	var widest vg.Length
	for i := range labels {
		labels[i] = oneLine(labels[i])
		widest = max(widest, s.small.width(labels[i])+valueGap)
	}
	// A negative bar's label goes right of zero, so only the right needs room.
	low, high := m.span(b.rows)
	room := max(width-widest, width/5)
	x := func(v float64) vg.Length { return left + room*vg.Length((v-low)/(high-low)) }
	half := b.pitch() / 2
	for i, row := range b.rows {
		end := x(0)
		if v := m.Values[row]; v != 0 && !math.IsNaN(v) {
			s.box(colours[i], min(x(0), x(v)), middles[i]-0.7*half, max(x(0), x(v)), middles[i]+0.7*half)
			end = max(end, x(v))
		}
		s.box(axis, x(0)-0.4, middles[i]-half, x(0)+0.4, middles[i]+half)
		s.text(s.small, end+valueGap, middles[i], s.small.fit(labels[i], left+width+panelGap/2-end-valueGap))
	}
}
