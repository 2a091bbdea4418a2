package logic

import (
	"math"
	"slices"
)

// tally is the sum of count numbers, which is units / scale.
type tally struct {
	units float64
	count int
}

// plus adds a decimal as whole units, such as cents, which is exact.
func (t tally) plus(x, scale float64) tally {
	if math.IsNaN(x) {
		return t
	}
	return tally{t.units + math.RoundToEven(x*scale), t.count + 1}
}

// total adds up a field's numbers. Those that are not decimals get Neumaier's compensation.
func total(f *field, rows []int32) (t tally, scale float64) {
	numbers, codes := f.numbers(), f.codes
	if places := f.precision(); places >= 0 {
		scale = places.scale()
		for _, row := range rows {
			t = t.plus(numbers[codes[row]], scale)
		}
		return t, scale
	}
	units, count := 0.0, 0
	var lost, largest float64
	for _, row := range rows {
		x := numbers[codes[row]]
		if math.IsNaN(x) {
			continue
		}
		next := units + x
		if math.Abs(units) >= math.Abs(x) {
			lost += units - next + x
		} else {
			lost += x - next + units
		}
		units, largest = next, max(largest, math.Abs(x))
		count++
	}
	return tally{dropCancelled(units+lost, largest), count}, 1
}

// figure is a measure that follows from a tally.
type figure func(t tally, scale float64, places precision) datum

func sum(t tally, scale float64, places precision) datum {
	if t.count == 0 {
		return noValue()
	}
	return computed(t.units/scale, sumPrecision(places, 0))
}

func average(t tally, scale float64, _ precision) datum {
	return computed(t.units/(scale*float64(t.count)), noisy)
}

func (of figure) rows(f *field, rows []int32) datum {
	t, scale := total(f, rows)
	return of(t, scale, f.precision())
}

// groups tallies decimals in the table's order, which reads memory far faster than going group by group.
func (of figure) groups(r *Runner, e *Expr, g *grouping, values []datum) bool {
	f := r.field(e.Args[0])
	places := f.precision()
	if places < 0 {
		return false
	}
	numbers, codes, scale, tallies := f.numbers(), f.codes, places.scale(), make([]tally, len(values))
	l := g.labelling()
	for _, row := range g.rows {
		t := &tallies[l.of(row)]
		*t = t.plus(numbers[codes[row]], scale)
	}
	for group, t := range tallies {
		values[group] = of(t, scale, places)
	}
	return true
}

func countGroups(_ *Runner, _ *Expr, g *grouping, values []datum) bool {
	for group, count := range g.sizes() {
		values[group] = counted(int(count))
	}
	return true
}

func spread(f *field, rows []int32) datum {
	numbers, lowest, highest := f.numbers(), math.Inf(1), math.Inf(-1)
	for _, row := range rows {
		if x := numbers[f.codes[row]]; !math.IsNaN(x) {
			lowest, highest = min(lowest, x), max(highest, x)
		}
	}
	return subtraction.of(computed(highest, f.precision()), computed(lowest, f.precision()))
}

func deviation(f *field, rows []int32) datum {
	numbers, mean := f.numbers(), figure(average).rows(f, rows).number
	squares, count := 0.0, 0
	for _, row := range rows {
		if x := numbers[f.codes[row]]; !math.IsNaN(x) {
			offset := subtract(x, mean)
			squares += offset * offset
			count++
		}
	}
	if count < 2 {
		return noValue()
	}
	return computed(math.Sqrt(squares/float64(count-1)), noisy)
}

func median(f *field, rows []int32) datum {
	numbers, values := f.numbers(), make([]float64, 0, len(rows))
	for _, row := range rows {
		if x := numbers[f.codes[row]]; !math.IsNaN(x) {
			values = append(values, x)
		}
	}
	if len(values) == 0 {
		return noValue()
	}
	middle := len(values) / 2
	partitionAt(values, middle)
	if len(values)%2 == 1 {
		return computed(values[middle], noisy)
	}
	return computed(f.precision().round(add(slices.Max(values[:middle]), values[middle]))/2, noisy)
}

// partitionAt puts the kth smallest value at k, with none larger before it. It is
// Hoare's quickselect, which sorts what is left once that is short or the pivots have been poor.
func partitionAt(values []float64, k int) {
	const short, patience = 16, 64
	for round := 0; len(values) > short && round < patience; round++ {
		pivot, i, j := values[len(values)/2], 0, len(values)-1
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case k <= j:
			values = values[:j+1]
		case k >= i:
			values, k = values[i:], k-i
		default:
			return
		}
	}
	slices.Sort(values)
}
