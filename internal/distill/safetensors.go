package distill

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"
)

// tensors reads a safetensors file: the length of a JSON index in 8 bytes, the
// index, then the values. It keeps its first error, so that a model's many
// tensors need one check.
type tensors struct {
	index  map[string]tensorEntry
	values []byte
	err    error
}

type tensorEntry struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

const indexAt, float32Size = 8, 4

func readTensors(path string) (*tensors, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if len(data) < indexAt || binary.LittleEndian.Uint64(data) > uint64(len(data)-indexAt) {
		return nil, errors.New("the weights are not a whole safetensors file")
	}
	valuesAt := indexAt + binary.LittleEndian.Uint64(data)
	t := &tensors{values: data[valuesAt:]}
	if err := json.Unmarshal(data[indexAt:valuesAt], &t.index); err != nil {
		return nil, fmt.Errorf("the index of the weights: %w", err)
	}
	return t, nil
}

func (t *tensors) matrix(name string, rows, cols int) blas32.General {
	return blas32.General{Rows: rows, Cols: cols, Stride: cols, Data: t.floats(name, rows, cols)}
}

// floats returns a tensor that must have the given shape, or nil after an error.
func (t *tensors) floats(name string, shape ...int) []float32 {
	if t.err != nil {
		return nil
	}
	size := float64(float32Size) // a float can't wrap around, whatever the shape
	for _, n := range shape {
		size *= float64(n)
	}
	entry, ok := t.index[name]
	from, to := entry.Offsets[0], entry.Offsets[1]
	switch {
	case !ok:
		t.err = fmt.Errorf("the weights lack %s", name)
	case entry.Type != "F32":
		t.err = fmt.Errorf("%s is %s, and only F32 weights can be read", name, entry.Type)
	case !slices.Equal(entry.Shape, shape):
		t.err = fmt.Errorf("%s has shape %v, but config.json implies %v", name, entry.Shape, shape)
	case from < 0 || to < from || to > len(t.values) || float64(to-from) != size:
		t.err = fmt.Errorf("%s is cut short or damaged", name)
	}
	if t.err != nil {
		return nil
	}
	values := make([]float32, (to-from)/float32Size)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(t.values[from+i*float32Size:]))
	}
	return values
}
