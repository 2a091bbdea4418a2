// Package vectors holds static word vectors, which let "penalty" find a column
// named late_fee and "writer" find one named Author.
package vectors

import "math"

// Vector is a direction in the space of meanings. Nil stands for an unknown word.
type Vector []float32

// Cosine is the similarity of two unit vectors, from -1 to 1. It is 0 if
// either is nil or their dimensions differ.
func Cosine(a, b Vector) float32 {
	if len(a) != len(b) {
		return 0
	}
	// Four sums let the processor overlap the additions.
	var s0, s1, s2, s3 float32
	for len(a) >= 4 && len(b) >= 4 {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
		a, b = a[4:], b[4:]
	}
	for i, x := range a {
		s0 += x * b[i]
	}
	return s0 + s1 + s2 + s3
}

// normalized scales v to unit length in place. It is nil if v has no direction.
func (v Vector) normalized() Vector {
	squares := Cosine(v, v)
	if squares == 0 {
		return nil
	}
	scale := float32(1 / math.Sqrt(float64(squares)))
	for i := range v {
		v[i] *= scale
	}
	return v
}
