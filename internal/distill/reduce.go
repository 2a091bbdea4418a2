package distill

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
	"gonum.org/v1/gonum/mat"
)

// reduce scales rows to unit length, centres them and projects them on at most
// the given number of principal components. Centring removes what all words
// share, so that unrelated ones have a cosine near zero.
func reduce(rows [][]float32, dimensions int) ([][]float32, error) {
	if len(rows) < 2 {
		return nil, errors.New("fewer than two words have vectors")
	}
	x, mean := newMatrix(len(rows), len(rows[0])), make([]float32, len(rows[0]))
	for i, values := range rows {
		length := float64(blas32.Nrm2(vector(values)))
		if math.IsNaN(length) || math.IsInf(length, 0) {
			return nil, errors.New("a word's vector is not finite")
		}
		for d, v := range values {
			row(x, i)[d] = float32(float64(v) / max(length, math.SmallestNonzeroFloat32))
		}
		addScaled(mean, 1/float32(len(rows)), row(x, i))
	}
	for i := range rows {
		addScaled(row(x, i), -1, mean)
	}
	axes, err := principalAxes(x, min(dimensions, x.Cols))
	if err != nil {
		return nil, err
	}
	projected := newMatrix(x.Rows, axes.Rows)
	blas32.Gemm(blas.NoTrans, blas.Trans, 1, x, axes, 0, projected)
	reduced := make([][]float32, len(rows))
	for i := range reduced {
		reduced[i] = row(projected, i)
	}
	return reduced, nil
}

// principalAxes returns, as rows, the directions in which centred x varies most.
func principalAxes(x blas32.General, count int) (blas32.General, error) {
	scatter := newMatrix(x.Cols, x.Cols)
	blas32.Gemm(blas.Trans, blas.NoTrans, 1, x, x, 0, scatter)
	precise := make([]float64, len(scatter.Data))
	for i, v := range scatter.Data {
		precise[i] = float64(v)
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(x.Cols, precise), true) {
		return blas32.General{}, errors.New("can't find the principal components of the vectors")
	}
	var ascending mat.Dense
	eigen.VectorsTo(&ascending)
	axes := newMatrix(count, x.Cols)
	for i := range count {
		for d := range x.Cols {
			row(axes, i)[d] = float32(ascending.At(d, x.Cols-1-i))
		}
	}
	return axes, nil
}
