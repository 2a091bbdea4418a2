package model_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/boost"
	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/internal/score"
)

const (
	header      = "tabask model 1\n"
	lastFeature = 1<<score.Bits - 1
)

func sample() *model.Model {
	gate := decide.Uncalibrated()
	gate.Threshold, gate.Words[7], gate.Forest = .9, -1, boost.Forest{{Inputs: [boost.Depth]uint16{3}, Leaves: [1 << boost.Depth]float32{1: .5}}}
	weights := score.Pack(&score.Weights{0: 1.5, 1: -.25, lastFeature: 3})
	return &model.Model{Weights: weights, Committee: []*score.Packed{weights, score.Pack(new(score.Weights))}, Gate: gate}
}

func section(name string, body ...byte) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body))), body...)
}

// file writes the documented format without the package's help.
func file(firstLine string, sections ...[]byte) []byte {
	data := append([]byte(firstLine), slices.Concat(sections...)...)
	return binary.LittleEndian.AppendUint32(data, crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
}

func decode(t *testing.T, data []byte) *model.Model {
	t.Helper()
	m, err := model.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRoundTrip(t *testing.T) {
	want := sample()
	if got := decode(t, want.Encode()); !reflect.DeepEqual(got, want) {
		t.Error("the model changed")
	}
}

// places are the first and last bytes of a file, and some from all over it.
func places(data []byte) (at []int) {
	for i := range 60 {
		at = append(at, i, len(data)-1-i, i*len(data)/60)
	}
	return at
}

func TestAChangedByteIsAnError(t *testing.T) {
	data := sample().Encode()
	for _, i := range places(data) {
		data[i] ^= 0x10
		if _, err := model.Decode(data); err == nil || i >= len(header) && !errors.Is(err, model.ErrDamaged) {
			t.Fatalf("byte %d changed: error %v", i, err)
		}
		data[i] ^= 0x10
	}
}

func TestATruncationIsAnError(t *testing.T) {
	data := sample().Encode()
	for _, length := range places(data) {
		if _, err := model.Decode(data[:length]); err == nil || length >= len(header) && !errors.Is(err, model.ErrDamaged) {
			t.Errorf("%d of %d bytes: error %v", length, len(data), err)
		}
	}
}

func TestOtherFormatsAreNotCalledDamaged(t *testing.T) {
	for want, data := range map[string][]byte{
		"format 99":          file("tabask model 99\n", section("wgts")),
		"not a tabask model": []byte("name,age\nAda,36\n"),
	} {
		if _, err := model.Decode(data); err == nil || errors.Is(err, model.ErrDamaged) || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one that says %q", err, want)
		}
	}
}

func TestUnknownSectionsAreSkipped(t *testing.T) {
	data := sample().Encode()
	known := data[len(header) : len(data)-crc32.Size]
	got := decode(t, file(header, section("zzz1", 1, 2, 3), known, section("zzz2")))
	if !bytes.Equal(got.Weights.Bytes(), sample().Weights.Bytes()) {
		t.Error("the weights changed")
	}
}

func TestMalformedContentWithARightChecksum(t *testing.T) {
	weights := sample().Weights.Bytes()
	for name, content := range map[string][]byte{
		"no weights":           section("zzzz"),
		"short section header": []byte("wgts\x01"),
		"overlong section":     []byte("wgts\xff\xff\xff\xff"),
		"short index":          section("wgts", 5),
		"missing weight":       section("wgts", weights[:len(weights)-1]...),
		"short gate":           slices.Concat(section("wgts", weights...), section("gate", 1, 2)),
	} {
		if _, err := model.Decode(file(header, content)); !errors.Is(err, model.ErrDamaged) {
			t.Errorf("%s: error %v, want ErrDamaged", name, err)
		}
	}
}
