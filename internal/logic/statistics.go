package logic

import (
	"math"
	"slices"
)

// total adds up a field's numbers; the sum is units / scale. Decimals are added
// as whole units, such as cents, which is exact. The rest get Neumaier's compensation.
func total(f *field, rows []int32) (units, scale float64, count int) {
	numbers, codes := f.numbers(), f.codes
	if places := f.precision(); places >= 0 {
		scale = places.scale()
		for _, row := range rows {
			if x := numbers[codes[row]]; !math.IsNaN(x) {
				units += math.RoundToEven(x * scale)
				count++
			}
		}
		return units, scale, count
	}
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
	return dropCancelled(units+lost, largest), 1, count
}

func sum(f *field, rows []int32) datum {
	units, scale, count := total(f, rows)
	if count == 0 {
		return noValue()
	}
	return computed(units/scale, sumPrecision(f.precision(), 0))
}

func average(f *field, rows []int32) datum {
	units, scale, count := total(f, rows)
	return computed(units/(scale*float64(count)), noisy)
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
	numbers, mean := f.numbers(), average(f, rows).number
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
