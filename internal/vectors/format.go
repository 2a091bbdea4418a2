package vectors

// The encoded form of a table. Integers are unsigned and little-endian.
//
//	4 bytes            "TAV1"
//	4 bytes            N, the number of words
//	4 bytes            D, the number of dimensions
//	N × 4 bytes        where each word ends in the spellings
//	N × D bytes        a row of int8 for each word; only its direction counts
//	the rest           the spellings: UTF-8, in byte order, with no separators
//
// A table is used in this form, so loading one allocates next to nothing.

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
)

const (
	magic      = "TAV1"
	headerSize = 12
	offsetSize = 4
)

var errDamaged = errors.New("the word vectors are damaged")

// Decode reads the result of Encode. The table keeps data, which must not change.
func Decode(data []byte) (*Table, error) {
	if len(data) < headerSize || string(data[:len(magic)]) != magic {
		return nil, errors.New("not a file of tabask word vectors")
	}
	count := uint64(binary.LittleEndian.Uint32(data[4:]))
	dimensions := uint64(binary.LittleEndian.Uint32(data[8:]))
	body := data[headerSize:]
	if count > uint64(len(body))/(offsetSize+dimensions) || count == 0 && dimensions != 0 {
		return nil, errDamaged
	}
	rowsAt, spellingsAt := count*offsetSize, count*(offsetSize+dimensions)
	t := &Table{
		dimensions: int(dimensions),
		ends:       body[:rowsAt],
		rows:       body[rowsAt:spellingsAt],
		spellings:  body[spellingsAt:],
	}
	var last uint32
	for i := range t.Len() {
		if t.end(i) < last {
			return nil, errDamaged
		}
		last = t.end(i)
	}
	if uint64(last) != uint64(len(t.spellings)) {
		return nil, errDamaged
	}
	return t, nil
}

// Encode returns the bytes that Decode reads. A nil table encodes as an empty one.
func (t *Table) Encode() []byte {
	if t == nil {
		t = &Table{}
	}
	header := binary.LittleEndian.AppendUint32([]byte(magic), uint32(t.Len()))
	header = binary.LittleEndian.AppendUint32(header, uint32(t.dimensions))
	return slices.Concat(header, t.ends, t.rows, t.spellings)
}

// New makes a table in which words[i] has the direction of rows[i]. The rows
// must be finite and of one length. A repeated word keeps its first row.
func New(words []string, rows [][]float32) *Table {
	byWord := make(map[string][]float32, len(words))
	for i, word := range slices.Backward(words) {
		byWord[word] = rows[i]
	}
	t := &Table{}
	for _, word := range slices.Sorted(maps.Keys(byWord)) {
		row := byWord[word]
		if t.Len() > 0 && len(row) != t.dimensions {
			panic("vectors: rows of different lengths")
		}
		t.dimensions = len(row)
		t.rows = appendQuantized(t.rows, row)
		t.spellings = append(t.spellings, word...)
		t.ends = binary.LittleEndian.AppendUint32(t.ends, uint32(len(t.spellings)))
	}
	return t
}

// appendQuantized scales a row so that its largest value fills an int8.
func appendQuantized(out []byte, row []float32) []byte {
	largest := float64(math.SmallestNonzeroFloat32)
	for _, x := range row {
		largest = max(largest, math.Abs(float64(x)))
	}
	for _, x := range row {
		out = append(out, byte(int8(math.Round(float64(x)/largest*math.MaxInt8))))
	}
	return out
}

// EmptySize is the length of an encoded table with no words.
const EmptySize = headerSize

// WordSize is how many bytes a word adds to an encoded table.
func WordSize(word string, dimensions int) int {
	return offsetSize + dimensions + len(word)
}
