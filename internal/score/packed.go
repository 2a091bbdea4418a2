package score

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// Scorer gives features their weights.
type Scorer interface {
	Sum(features []Feature) float32
}

// Weights holds a weight for every feature, in the form that training changes.
type Weights [features]float32

// Sum implements Scorer.
func (w *Weights) Sum(list []Feature) (sum float32) {
	for _, f := range list {
		sum += w[f%features]
	}
	return sum
}

// Packed is weights in their stored form, which is used as it is, so that a model loads at once.
//
// For each 32 features there is a little-endian uint32 with a bit for those that have a weight, and
// a uint32 count of the weights of all earlier features. Then comes one byte for each weight: an
// int8 n that stands for sign(n) * unit * (growth^|n| - 1).
type Packed struct {
	index, codes []byte
	values       [256]float32
}

const (
	indexBytes = features / 32 * 8
	// These keep a weight to within 2.5%, or 0.003 near zero, up to a size of 49.
	unit, growth = 0.1, 1.05
)

// Pack rounds weights to their stored form.
func Pack(w *Weights) *Packed {
	data := make([]byte, indexBytes, 2*indexBytes)
	for block := range features / 32 {
		var present uint32
		earlier := uint32(len(data) - indexBytes)
		for i, weight := range w[block*32:][:32] {
			if weight == 0 {
				continue
			}
			size := min(math.Round(math.Log1p(math.Abs(float64(weight))/unit)/math.Log(growth)), math.MaxInt8)
			if size > 0 {
				present |= 1 << i
				data = append(data, byte(int8(math.Copysign(size, float64(weight)))))
			}
		}
		binary.LittleEndian.PutUint64(data[block*8:], uint64(earlier)<<32|uint64(present))
	}
	return newPacked(data)
}

func newPacked(data []byte) *Packed {
	p := &Packed{index: data[:indexBytes], codes: data[indexBytes:]}
	for code := range p.values {
		n := float64(int8(code))
		p.values[code] = float32(math.Copysign(unit*(math.Pow(growth, math.Abs(n))-1), n))
	}
	return p
}

// Unpack checks stored weights, and uses them in place.
func Unpack(data []byte) (*Packed, error) {
	if len(data) < indexBytes {
		return nil, errors.New("the weights are cut short")
	}
	count := 0
	for at := 0; at < indexBytes; at += 8 {
		block := binary.LittleEndian.Uint64(data[at:])
		if block>>32 != uint64(count) {
			return nil, errors.New("the weights are miscounted")
		}
		count += bits.OnesCount32(uint32(block))
	}
	if count != len(data)-indexBytes {
		return nil, errors.New("the weights are miscounted")
	}
	return newPacked(data), nil
}

// Bytes is the stored form.
func (p *Packed) Bytes() []byte { return p.index[:indexBytes+len(p.codes)] }

// Sum implements Scorer. It has no branch on a weight, so that the processor fetches many at once.
func (p *Packed) Sum(list []Feature) (sum float32) {
	if len(p.codes) == 0 {
		return 0
	}
	index, codes, last := (*[indexBytes]byte)(p.index), p.codes, uint32(len(p.codes)-1)
	for _, f := range list {
		block, place := binary.LittleEndian.Uint64(index[f%features/32*8:]), f%32
		present := uint32(block)
		rank := uint32(block>>32) + uint32(bits.OnesCount32(present&(1<<place-1)))
		mask := -(present >> place & 1)
		sum += p.values[codes[min(rank&mask, last)]&byte(mask)]
	}
	return sum
}
