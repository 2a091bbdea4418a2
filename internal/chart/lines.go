package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	minPeriods = 3
	// maxDots is how many periods can each have a dot.
	maxDots = 60
)

// lines place periods by their distance in time, and break where a period has no value.
type lines struct {
	*Chart
	calendar calendar
	// places has each row's period. Every period is a whole number of steps from the first.
	places            []int
	first, last, step int
	// series has the rows of each line, in order of time. names has the other key's values, if there is one.
	series [][]int
	names  []string
	// undated counts the rows whose period is blank.
	undated int
	// scattered means that most of many periods are missing, so that lines would be mere stubs.
	scattered bool
}

// newLines reports false unless one key is periods in order, and any other has few enough values to colour.
func newLines(c *Chart) (*lines, bool) {
	keys := len(c.Keys[0])
	if c.Ranked || keys > 2 || slices.ContainsFunc(c.Measures, func(m Measure) bool { return m.Relative }) {
		return nil, false
	}
	for key := range keys {
		var names []string
		if keys == 2 {
			if names = c.distinctKeys(1 - key); names == nil {
				continue
			}
		}
		for _, calendar := range calendars() {
			if l := (&lines{Chart: c, calendar: calendar, names: names}); l.place(key) {
				return l, true
			}
		}
	}
	return nil, false
}

func (l *lines) place(key int) bool {
	l.series = make([][]int, max(1, len(l.names)))
	periods := map[int]bool{}
	for row, keys := range l.Keys {
		place, ok := l.calendar.place(keys[key])
		l.places = append(l.places, place)
		if keys[key] == "" {
			l.undated++
			continue
		}
		series := &l.series[0]
		if l.names != nil {
			series = &l.series[slices.Index(l.names, keys[1-key])]
		}
		if !ok || len(*series) > 0 && l.places[(*series)[len(*series)-1]] >= place {
			return false
		}
		*series, periods[place] = append(*series, row), true
	}
	if len(periods) < minPeriods {
		return false
	}
	l.first, l.last = math.MaxInt, math.MinInt
	for place := range periods {
		l.first, l.last = min(l.first, place), max(l.last, place)
	}
	for place := range periods {
		l.step = gcd(l.step, place-l.first)
	}
	if l.step > 1 && l.periods() > len(periods) {
		l.step = 1 // the common distance is only chance, unless it is kept throughout
	}
	l.scattered = l.periods() > max(maxDots, 2*len(periods))
	return true
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// periods counts those from the first to the last, with or without a value.
func (l *lines) periods() int { return (l.last-l.first)/l.step + 1 }

// runs splits a series into stretches of neighbouring periods that all have a value.
func (l *lines) runs(series []int, m Measure) (runs [][]int) {
	next := math.MinInt
	for _, row := range series {
		if math.IsNaN(m.Values[row]) {
			continue
		}
		if l.scattered || l.places[row] != next {
			runs = append(runs, nil)
		}
		runs[len(runs)-1], next = append(runs[len(runs)-1], row), l.places[row]+l.step
	}
	return runs
}

func (l *lines) notes() (notes []string) {
	if l.scattered {
		notes = append(notes, "Most periods have no value, so the dots are not joined.")
	} else if slices.ContainsFunc(l.Measures, func(m Measure) bool {
		return slices.ContainsFunc(l.series, func(series []int) bool { return len(l.runs(series, m)) > 1 })
	}) {
		notes = append(notes, "A line breaks where a period has no value.")
	}
	switch {
	case l.undated == 1:
		notes = append(notes, "The group with a blank period is not drawn.")
	case l.undated > 1:
		notes = append(notes, fmt.Sprintf("The %d groups with a blank period are not drawn.", l.undated))
	}
	return notes
}

func (l *lines) draw(s *sheet, top vg.Length) vg.Length {
	top = l.drawLegend(s, top)
	rows := slices.Concat(l.series...)
	var left vg.Length
	for _, m := range l.Measures {
		_, labels := m.ticks(rows)
		for _, label := range labels {
			left = max(left, margin+s.small.width(label)+8)
		}
	}
	height := max(110, 240/vg.Length(len(l.Measures)))
	for i, m := range l.Measures {
		if len(l.Measures) > 1 {
			top = s.paragraph(s.heading, m.Name, top, 1) + 4
		}
		top += 6
		l.drawPanel(s, i, rows, vg.Rectangle{Min: vg.Point{X: left, Y: top}, Max: vg.Point{X: sheetWidth - margin, Y: top + height}})
		top += height + 24
	}
	return top
}

func (l *lines) drawLegend(s *sheet, top vg.Length) vg.Length {
	if l.names == nil {
		return top
	}
	const swatch, leading = 15, 17
	x := margin
	for i, name := range l.names {
		name = s.label.fit(keyLabel(name), maxLabelWidth)
		if x+swatch+s.label.width(name) > sheetWidth-margin {
			x, top = margin, top+leading
		}
		s.box(palette[i], x, top, x+10, top+10)
		s.text(s.label, x+swatch, top+5, name)
		x += swatch + s.label.width(name) + 16
	}
	return top + leading + 4
}

func (l *lines) drawPanel(s *sheet, measure int, rows []int, area vg.Rectangle) {
	m := l.Measures[measure]
	ticks, labels := m.ticks(rows)
	y := func(v float64) vg.Length {
		return area.Max.Y - area.Size().Y*vg.Length((v-ticks[0])/(ticks[len(ticks)-1]-ticks[0]))
	}
	for i, tick := range ticks {
		colour := grid
		if tick == 0 {
			colour = axis
		}
		s.box(colour, area.Min.X, y(tick)-0.4, area.Max.X, y(tick)+0.4)
		s.text(s.small, area.Min.X-8-s.small.width(labels[i]), y(tick), labels[i])
	}
	x := l.drawPeriods(s, area)
	for i, series := range l.series {
		colour := palette[i]
		if l.names == nil {
			colour = palette[measure]
		}
		for _, run := range l.runs(series, m) {
			points := make([]vg.Point, len(run))
			for j, row := range run {
				points[j] = vg.Point{X: x(l.places[row]), Y: y(m.Values[row])}
			}
			l.drawRun(s, colour, points)
		}
	}
}

// drawPeriods labels as many periods as fit, and returns their scale.
func (l *lines) drawPeriods(s *sheet, area vg.Rectangle) func(place int) vg.Length {
	labelWidth := max(s.small.width(l.calendar.spell(l.first)), s.small.width(l.calendar.spell(l.last)))
	left, width := area.Min.X+labelWidth/2, area.Size().X-labelWidth
	x := func(place int) vg.Length { return left + width*vg.Length(place-l.first)/vg.Length(l.last-l.first) }
	stride := l.calendar.stride(int(math.Ceil(float64(l.periods()-1) * float64((1.2*labelWidth+12)/width))))
	for place := l.first; place <= l.last; place += stride * l.step {
		label := l.calendar.spell(place)
		s.box(axis, x(place)-0.4, area.Max.Y, x(place)+0.4, area.Max.Y+4)
		s.text(s.small, x(place)-s.small.width(label)/2, area.Max.Y+13, label)
	}
	return x
}

func (l *lines) drawRun(s *sheet, colour color.Color, points []vg.Point) {
	sparse := l.periods() <= maxDots
	width, radius := vg.Length(1), vg.Length(2)
	if sparse {
		width, radius = 1.8, 2.6
	}
	if len(points) > 1 {
		s.line(colour, width, points...)
	}
	if sparse || len(points) < minPeriods { // or a short run would hardly show
		for _, point := range points {
			s.dot(colour, radius, point)
		}
	}
}
