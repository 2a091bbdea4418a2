package chart

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"
)

// chartOf takes keys as "a|b;c|d".
func chartOf(keys string, values ...float64) *Chart {
	c := &Chart{Measures: []Measure{{Name: "total", Values: values}}}
	for row := range strings.SplitSeq(keys, ";") {
		c.Keys = append(c.Keys, strings.Split(row, "|"))
	}
	return c
}

func TestLinesBreakWherePeriodsHaveNoValue(t *testing.T) {
	for _, test := range []struct {
		chart *Chart
		runs  [][]int // of the first line, or nil for bars
		notes int
	}{
		{chartOf("2023-11;2023-12;2024-01", 1, 2, 3), [][]int{{0, 1, 2}}, 0},
		{chartOf("2023-Q3;2023-Q4;2024-Q2", 1, 2, 3), [][]int{{0, 1}, {2}}, 1},
		{chartOf("2024-02-28;2024-02-29;2024-03-01", 1, math.NaN(), 3), [][]int{{0}, {2}}, 1},
		{chartOf("2000;2004;2008;", 1, 2, 3, 4), [][]int{{0, 1, 2}}, 1},
		{chartOf("N|2020;S|2020;N|2021;S|2022", 1, 2, 3, 4), [][]int{{0, 2}}, 1},
		{chartOf("2024-01-01;2024-01-02;2024-09-01", 1, 2, 3), [][]int{{0}, {1}, {2}}, 1},
		{chartOf("2022;2020;2021", 1, 2, 3), nil, 0},
		{chartOf("2020;2021", 1, 2), nil, 0},
		{chartOf("1;2;3", 1, 2, 3), nil, 0},
		{chartOf("1/2/2024;1/3/2024;1/4/2024", 1, 2, 3), nil, 0},
	} {
		var runs [][]int
		figure := test.chart.figure()
		if l, ok := figure.(*lines); ok {
			runs = l.runs(l.series[0], l.Measures[0])
		}
		if !reflect.DeepEqual(runs, test.runs) || len(figure.notes()) != test.notes {
			t.Errorf("%v: got %v and %q", test.chart.Keys, runs, figure.notes())
		}
	}
}

func TestBarsAreInProportionFromZero(t *testing.T) {
	s, err := chartOf("a;b;c;d", 100, 101, -50, math.NaN()).layOut()
	if err != nil {
		t.Fatal(err)
	}
	var canvas recorder.Canvas
	s.paint(&canvas)
	var boxes []vg.Path
	for i, action := range canvas.Actions {
		if colour, ok := action.(*recorder.SetColor); ok && colour.Color == palette[0] {
			boxes = append(boxes, canvas.Actions[i+1].(*recorder.Fill).Path)
		}
	}
	if len(boxes) != 3 {
		t.Fatalf("got %d bars", len(boxes))
	}
	zero := boxes[0][0].Pos.X
	unit := (boxes[0][2].Pos.X - zero) / 100
	for i, want := range [][2]vg.Length{{0, 100}, {0, 101}, {-50, 0}} {
		from, to := (boxes[i][0].Pos.X-zero)/unit, (boxes[i][2].Pos.X-zero)/unit
		if math.Abs(float64(from-want[0]))+math.Abs(float64(to-want[1])) > 1e-6 {
			t.Errorf("bar %d runs from %v to %v", i, from, to)
		}
	}
}

func TestManyBarsAreCutWithANote(t *testing.T) {
	c := &Chart{Measures: []Measure{{Name: "total"}}}
	for i := range 1500 {
		c.Keys, c.Measures[0].Values = append(c.Keys, []string{fmt.Sprint("k", i)}), append(c.Measures[0].Values, float64(i))
	}
	c.Measures[0].Values[1], c.Measures[0].Values[2] = -5000, math.NaN()
	b := newBars(c)
	if b.rows[0] != 1499 || b.rows[maxBars-1] != 1 || b.note != "Only 40 of 1,500 rows are drawn: those whose total is furthest from zero." {
		t.Errorf("got %v and %q", b.rows, b.note)
	}
	c.Ranked = true
	if b = newBars(c); b.rows[0] != 0 || b.note != "Only the first 40 of 1,500 rows are drawn." {
		t.Errorf("got %v and %q", b.rows, b.note)
	}
}

func TestLabelsAndTicks(t *testing.T) {
	for _, test := range []struct {
		values        []float64
		labels, ticks string
	}{
		{[]float64{1, 2}, "1;2", "0;1;2"},
		{[]float64{0, 0}, "0;0", "0;1"},
		{[]float64{98000, 99000.5}, "98,000.0;99,000.5", "0;20,000;40,000;60,000;80,000;100,000"},
		{[]float64{-3.14159, 0.00123456}, "-3.14;0.00123", "-4;-3;-2;-1;0;1"},
		{[]float64{0.25, math.NaN()}, "0.25;no value", "0.00;0.05;0.10;0.15;0.20;0.25"},
	} {
		m, rows := Measure{Values: test.values}, []int{0, 1}
		_, ticks := m.ticks(rows)
		if labels := m.labels(rows); strings.Join(labels, ";") != test.labels || strings.Join(ticks, ";") != test.ticks {
			t.Errorf("%v: got %q and %q", test.values, labels, ticks)
		}
	}
}

func TestReadMeasureSettlesTheDecimalMark(t *testing.T) {
	for _, test := range []struct {
		cells    string
		order    Order
		want     []float64
		relative bool
	}{
		{"1.200;3,5", Unordered, []float64{1200, 3.5}, false},
		{"$1,200;$3.50", Unordered, []float64{1200, 3.5}, false},
		{"1,200;950", Falling, []float64{1200, 950}, false},
		{"1,200;950", Rising, []float64{1.2, 950}, false},
		{"1,200;9,500", Unordered, []float64{1200, 9500}, true},
	} {
		m, err := ReadMeasure("x", strings.Split(test.cells, ";"), Origin{Order: test.order})
		if err != nil || !slices.Equal(m.Values, test.want) || m.Relative != test.relative {
			t.Errorf("%s: got %+v, %v", test.cells, m, err)
		}
	}
}

func TestLongLabelKeepsBothEnds(t *testing.T) {
	s, err := newSheet()
	if err != nil {
		t.Fatal(err)
	}
	got := s.label.fit("Start "+strings.Repeat("middle ", 1000)+"end", 150)
	if !strings.HasPrefix(got, "Start") || !strings.HasSuffix(got, "end") || s.label.width(got) > 150 {
		t.Errorf("got %q", got)
	}
}

func TestSVGHoldsAnotherFontToTheSameWidths(t *testing.T) {
	var svg strings.Builder
	if err := chartOf("東京;iiii", 1, 2).WriteSVG(&svg); err != nil {
		t.Fatal(err)
	}
	texts := strings.Split(svg.String(), "<text ")
	if strings.Contains(texts[1], "textLength") || !strings.HasPrefix(texts[2], `textLength="9.3"`) || !strings.Contains(texts[2], "sans-serif") {
		t.Errorf("got %q", texts[1:3])
	}
}
