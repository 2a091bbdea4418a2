// Package model reads and writes the model file, and holds the default model.
//
// A file is, with every number little-endian:
//
//	"tabask model 1\n"    the format's version
//	sections, each:       a name of 4 bytes, a uint32 length, and that many bytes
//	uint32                CRC-32C of all that came before
//
// A reader skips the sections that it does not know. These are known:
//
//	wgts        the parser's weights, as score.Packed stores them
//	cmt0, cmt1  the committee's weights, likewise
//	vecs        the word vectors, in the format of package vectors
//	gate        a float64 threshold, the float32 word weights, and the trees, as package decide declares them
//	simf        empty; turns the similarity feature on
//	mcro        a macro grammar: for each training question a byte that counts its words,
//	            two uint64 keys for its macro, and one for each word
package model

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"

	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/macro"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/similarity"
	"github.com/tabask/tabask/internal/vectors"
)

const (
	magic   = "tabask model "
	version = 1
	// MaxBytes is the largest file that is read, far above any model that training writes.
	MaxBytes = 256 << 20
)

// ErrDamaged is the error of a file that is cut short or altered.
var ErrDamaged = errors.New("the model is damaged")

//go:embed default.model
var embedded []byte

// Model is all that tabask has learned.
type Model struct {
	Weights *score.Packed
	// Committee is parsers trained on different samples of the tables, if the gate was calibrated.
	Committee []*score.Packed
	Gate      *decide.Gate
	// Vectors are the pretrained word vectors that the weights were learned with, or nil.
	Vectors *vectors.Table
	// SimilarityFeature is set if the weights were learned with the bag of words as a feature.
	SimilarityFeature bool
	// Macros restricts the search, unless it is nil.
	Macros *macro.Grammar
}

// Setup is how the model parses a question.
func (m *Model) Setup() parser.Setup {
	setup := parser.Setup{Weights: m.Weights, Committee: m.Committee, Beam: parser.AskingBeam(), Macros: m.Macros}
	if m.SimilarityFeature {
		setup.Similarity = similarity.NewBagOfWords(m.Vectors)
	}
	return setup
}

// Default decodes the model that is built into the program.
func Default() (*Model, error) { return Decode(embedded) }

// Encode gives the bytes of the model's file.
func (m *Model) Encode() []byte {
	data := fmt.Appendf(nil, "%s%d\n", magic, version)
	data = appendSection(data, "wgts", m.Weights.Bytes())
	for i, member := range m.Committee {
		data = appendSection(data, fmt.Sprint("cmt", i), member.Bytes())
	}
	if m.Gate != nil {
		data = appendSection(data, "gate", encodeGate(m.Gate))
	}
	if m.Vectors != nil {
		data = appendSection(data, "vecs", m.Vectors.Encode())
	}
	if m.SimilarityFeature {
		data = appendSection(data, "simf", nil)
	}
	if m.Macros != nil {
		data = appendSection(data, "mcro", encodeMacros(m.Macros))
	}
	return binary.LittleEndian.AppendUint32(data, checksum(data))
}

func appendSection(data []byte, name string, body []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(append(data, name...), uint32(len(body))), body...)
}

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// Decode reads a model from the bytes of its file.
func Decode(data []byte) (*Model, error) {
	sections, err := split(data)
	if err != nil {
		return nil, err
	}
	weights, ok := sections["wgts"]
	if !ok {
		return nil, fmt.Errorf("%w: it has no weights", ErrDamaged)
	}
	m := &Model{Gate: decide.Uncalibrated()}
	if m.Weights, err = score.Unpack(weights); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	for i := range parser.CommitteeSize {
		if weights, ok := sections[fmt.Sprint("cmt", i)]; ok {
			member, err := score.Unpack(weights)
			if err != nil {
				return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
			}
			m.Committee = append(m.Committee, member)
		}
	}
	if gate, ok := sections["gate"]; ok {
		if m.Gate, err = decodeGate(gate); err != nil {
			return nil, err
		}
	}
	if words, ok := sections["vecs"]; ok {
		if m.Vectors, err = vectors.Decode(words); err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
	}
	_, m.SimilarityFeature = sections["simf"]
	if macros, ok := sections["mcro"]; ok {
		if m.Macros, err = decodeMacros(macros); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func split(data []byte) (map[string][]byte, error) {
	rest, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok {
		return nil, errors.New("not a tabask model")
	}
	line, rest, _ := bytes.Cut(rest, []byte("\n"))
	switch found, err := strconv.Atoi(string(line)); {
	case err != nil || len(rest) < 4:
		return nil, ErrDamaged
	case found != version:
		return nil, fmt.Errorf("the model has format %d, and this tabask reads format %d", found, version)
	}
	if end := len(data) - 4; checksum(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("%w: its checksum is wrong", ErrDamaged)
	}
	sections := map[string][]byte{}
	for rest = rest[:len(rest)-4]; len(rest) > 0; {
		if len(rest) < 8 || uint64(binary.LittleEndian.Uint32(rest[4:])) > uint64(len(rest)-8) {
			return nil, fmt.Errorf("%w: a section is cut short", ErrDamaged)
		}
		end := 8 + int(binary.LittleEndian.Uint32(rest[4:]))
		sections[string(rest[:4])], rest = rest[8:end], rest[end:]
	}
	return sections, nil
}
