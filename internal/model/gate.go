package model

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/tabask/tabask/internal/boost"
	"github.com/tabask/tabask/internal/decide"
)

func encodeGate(g *decide.Gate) (data []byte) {
	for _, part := range []any{g.Threshold, g.Words[:], []boost.Tree(g.Forest)} {
		data, _ = binary.Append(data, binary.LittleEndian, part) // fails only for a type of no fixed size
	}
	return data
}

func decodeGate(data []byte) (*decide.Gate, error) {
	g := decide.Uncalibrated()
	treeBytes := len(data) - binary.Size(g.Threshold) - binary.Size(g.Words[:])
	if treeBytes < 0 || treeBytes%binary.Size(boost.Tree{}) != 0 {
		return nil, fmt.Errorf("%w: the gate is cut short", ErrDamaged)
	}
	g.Forest = make(boost.Forest, treeBytes/binary.Size(boost.Tree{}))
	for _, part := range []any{&g.Threshold, g.Words[:], []boost.Tree(g.Forest)} {
		n, err := binary.Decode(data, binary.LittleEndian, part)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		data = data[n:]
	}
	if math.IsNaN(g.Threshold) {
		return nil, fmt.Errorf("%w: the gate has no threshold", ErrDamaged)
	}
	return g, nil
}
