package chart

import (
	"math"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Outside these sizes, plain digits are too long for a label.
const (
	smallestPlain = 1e-6
	largestPlain  = 1e15
)

// labels spells the values of some rows, with the same decimal places unless one is too small for them.
func (m Measure) labels(rows []int) []string {
	decimals := 0
	for _, row := range rows {
		if v := m.Values[row]; !math.IsNaN(v) {
			decimals = max(decimals, placesOf(v, 2))
		}
	}
	labels := make([]string, len(rows))
	for i, row := range rows {
		switch v := m.Values[row]; {
		case math.IsNaN(v):
			labels[i] = "no value"
		case m.Labels != nil:
			labels[i] = m.Labels[row]
		case v != 0 && math.Abs(v) < 0.1:
			labels[i] = formatNumber(v, max(decimals, placesOf(v, 2-int(math.Floor(math.Log10(math.Abs(v)))))))
		default:
			labels[i] = formatNumber(v, decimals)
		}
	}
	return labels
}

// placesOf counts the decimal places of v, up to a limit.
func placesOf(v float64, limit int) int {
	for places := range limit {
		if rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', places, 64), 64); rounded == v {
			return places
		}
	}
	return limit
}

func formatNumber(v float64, decimals int) string {
	if size := math.Abs(v); size >= largestPlain || size != 0 && size < smallestPlain {
		return strconv.FormatFloat(v, 'g', 3, 64)
	}
	return message.NewPrinter(language.English).Sprintf("%.*f", decimals, v)
}

func formatCount(n int) string { return formatNumber(float64(n), 0) }

// span is the range of some rows' values, with zero in it. It is never empty.
func (m Measure) span(rows []int) (low, high float64) {
	for _, row := range rows {
		if v := m.Values[row]; !math.IsNaN(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	if low == high {
		high = 1
	}
	return low, high
}

// ticks gives about five round values that enclose the span, and their labels. Whole values get whole ticks.
func (m Measure) ticks(rows []int) (values []float64, labels []string) {
	low, high := m.span(rows)
	rough := (high - low) / 5
	whole := true
	for _, row := range rows {
		whole = whole && (math.IsNaN(m.Values[row]) || m.Values[row] == math.Trunc(m.Values[row]))
	}
	if whole {
		rough = max(rough, 1)
	}
	power := int(math.Floor(math.Log10(rough)))
	step := math.Pow10(power)
	for _, factor := range []float64{2, 2.5, 2} { // to 2, 5 and 10 times the power
		if step < rough {
			step *= factor
		}
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	for i := int(math.Floor(low / step)); i <= int(math.Ceil(high/step)); i++ {
		values, labels = append(values, float64(i)*step), append(labels, formatNumber(float64(i)*step, decimals))
	}
	return values, labels
}
