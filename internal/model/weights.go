package model

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/tabask/tabask/internal/score"
)

// weightUnit is the precision of a stored weight.
const weightUnit = 1.0 / 1024

func encodeWeights(weights *score.Weights) (data []byte) {
	previous := 0
	for feature, weight := range weights {
		if units := int64(math.Round(float64(weight) / weightUnit)); units != 0 {
			data = binary.AppendVarint(binary.AppendUvarint(data, uint64(feature-previous)), units)
			previous = feature
		}
	}
	return data
}

func decodeWeights(data []byte) (*score.Weights, error) {
	weights := new(score.Weights)
	for feature := uint64(0); len(data) > 0; {
		step, n := binary.Uvarint(data)
		if n <= 0 || step >= uint64(len(weights))-feature {
			return nil, fmt.Errorf("%w: a weight has no feature", ErrDamaged)
		}
		units, m := binary.Varint(data[n:])
		if m <= 0 {
			return nil, fmt.Errorf("%w: a weight is cut short", ErrDamaged)
		}
		feature += step
		weights[feature], data = float32(units)*weightUnit, data[n+m:]
	}
	return weights, nil
}
