package logic

import (
	"math"
	"strconv"
)

// precision is the number of decimal places to which a number is exact. Sums,
// differences and products are rounded to it, so that 0.1 + 0.2 ties with 0.3.
type precision int8

const (
	maxPlaces precision = 9
	verbatim  precision = -1 // as the table or the program has it, with more than maxPlaces
	noisy     precision = -2 // computed, with an error in its last bits
)

// exactIntegers is the size up to which a float holds every whole number.
const exactIntegers = 1 << 53

// covering returns the least precision, from p on, that holds x.
func (p precision) covering(x float64) precision {
	for ; p >= 0 && p <= maxPlaces; p++ {
		if math.IsNaN(x) || p.round(x) == x {
			return p
		}
	}
	return verbatim
}

func (p precision) round(x float64) float64 {
	if p < 0 {
		return x
	}
	return roundTo(x, int(p))
}

func (p precision) scale() float64 { return math.Pow10(int(p)) }

func sumPrecision(a, b precision) precision {
	if a < 0 || b < 0 {
		return noisy
	}
	return max(a, b)
}

func productPrecision(a, b precision) precision {
	if a < 0 || b < 0 || a+b > maxPlaces {
		return noisy
	}
	return a + b
}

func quotientPrecision(_, _ precision) precision { return noisy }

func roundTo(x float64, places int) float64 {
	scale := math.Pow10(places)
	if scaled := x * scale; math.Abs(scaled) < exactIntegers {
		return math.Round(scaled) / scale
	}
	return x
}

// placesFor is the number of decimal places that gives x so many significant digits.
func placesFor(x float64, digits int) int {
	_, exponent := math.Frexp(x)
	return digits - int(math.Ceil(float64(exponent)*(math.Ln2/math.Ln10)))
}

// The significant digits of a noisy number that are compared, and that survive a long sum.
const (
	settledDigits = 12
	vouchedDigits = 14
)

// settle is the form in which a noisy number is compared and ranked: about
// twelve significant digits, and at least three decimal places.
func settle(x float64) float64 { return roundTo(x, max(3, placesFor(x, settledDigits))) }

// dropCancelled removes the noise that is left when terms as large as
// magnitude cancel, so that a third less a third is 0.
func dropCancelled(sum, magnitude float64) float64 {
	if math.Abs(sum) > magnitude/4 {
		return sum
	}
	return roundTo(sum, max(3, placesFor(magnitude, vouchedDigits)))
}

// formatNumber writes plain digits, keeping the fifteen that a float vouches for.
func formatNumber(x float64) string {
	if x == math.Trunc(x) && math.Abs(x) < exactIntegers {
		return strconv.FormatInt(int64(x), 10)
	}
	var buffer [32]byte
	if clean, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', 14, 64)), 64); err == nil {
		x = clean
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
