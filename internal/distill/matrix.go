package distill

import "gonum.org/v1/gonum/blas/blas32"

func newMatrix(rows, cols int) blas32.General {
	return blas32.General{Rows: rows, Cols: cols, Stride: cols, Data: make([]float32, rows*cols)}
}

func row(m blas32.General, i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

func vector(values []float32) blas32.Vector {
	return blas32.Vector{N: len(values), Inc: 1, Data: values}
}

func addScaled(sum []float32, scale float32, values []float32) {
	blas32.Axpy(scale, vector(values), vector(sum))
}

// add adds other to sum in place.
func add(sum, other blas32.General) blas32.General {
	addScaled(sum.Data, 1, other.Data)
	return sum
}
