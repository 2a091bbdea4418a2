package similarity

// The file of an LSTM is, with every number little-endian:
//
//	"tabask lstm 1\n"     the format's version
//	3 × uint32            the size, the number of learned words, and the length of their spellings
//	spellings             the learned words in byte order, each followed by a newline
//	float32s              the network's parameters, then each word's embedding
//	vectors               the pretrained vectors, in the format of package vectors; perhaps of no words
//	uint32                CRC-32 of all that came before

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/vectors"
)

const (
	lstmMagic   = "tabask lstm "
	lstmVersion = "1"
	numberBytes = 4
)

var errDamaged = errors.New("the LSTM is damaged")

// Encode gives the bytes of the LSTM's file.
func (l *LSTM) Encode() []byte {
	var spellings []byte
	numbers := slices.Clone(l.all)
	for _, word := range slices.Sorted(maps.Keys(l.learned)) {
		spellings, numbers = append(append(spellings, word...), '\n'), append(numbers, l.learned[word]...)
	}
	data := []byte(lstmMagic + lstmVersion + "\n")
	for _, n := range []int{l.size, len(l.learned), len(spellings)} {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	data = append(data, spellings...)
	for _, x := range numbers {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
	}
	data = append(data, l.known.Encode()...)
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// DecodeLSTM reads the result of [LSTM.Encode]. The LSTM keeps data, which must not change.
func DecodeLSTM(data []byte) (*LSTM, error) {
	body, err := checkedBody(data)
	if err != nil {
		return nil, err
	}
	var header struct{ Size, Words, Spellings uint32 }
	read, err := binary.Decode(body, binary.LittleEndian, &header)
	if err != nil || header.Size < 1 || header.Size > maxSize {
		return nil, errDamaged
	}
	body = body[read:]
	size := int(header.Size)
	count := uint64(parameterCount(size)) + uint64(header.Words)*uint64(size)
	if uint64(header.Spellings)+count*numberBytes > uint64(len(body)) {
		return nil, errDamaged
	}
	spellings, numbers := strings.Fields(string(body[:header.Spellings])), make([]float32, count)
	body = body[header.Spellings:]
	if read, err = binary.Decode(body, binary.LittleEndian, numbers); err != nil || len(spellings) != int(header.Words) {
		return nil, errDamaged
	}
	l := &LSTM{network: newNetwork(size), learned: make(map[string][]float32, len(spellings))}
	numbers = numbers[copy(l.all, numbers):]
	for i, word := range spellings {
		l.learned[word] = numbers[i*size:][:size]
	}
	if l.known, err = vectors.Decode(body[read:]); err != nil || l.known.Len() > 0 && l.known.Dimensions() < size {
		return nil, errDamaged
	}
	return l, nil
}

// checkedBody is what lies between a file's version and its checksum, if both are right.
func checkedBody(data []byte) ([]byte, error) {
	rest, ok := bytes.CutPrefix(data, []byte(lstmMagic))
	if !ok {
		return nil, errors.New(`not an LSTM from "tabask similarity train"`)
	}
	version, body, _ := bytes.Cut(rest, []byte("\n"))
	switch end := len(data) - numberBytes; {
	case len(body) < numberBytes:
		return nil, errDamaged
	case string(version) != lstmVersion:
		return nil, fmt.Errorf("the LSTM has format %.8s, and this tabask reads format %s", version, lstmVersion)
	case crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, fmt.Errorf("%w: its checksum is wrong", errDamaged)
	}
	return body[:len(body)-numberBytes], nil
}
