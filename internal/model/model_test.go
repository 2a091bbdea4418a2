package model_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/internal/score"
)

const (
	header      = "tabask model 1\n"
	lastFeature = 1<<score.Bits - 1
)

func sample() *model.Model {
	return &model.Model{Weights: &score.Weights{0: 1.5, 1: -.25, 300: 1. / 1024, 70000: -900, lastFeature: 3}}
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
	for name, want := range map[string]*model.Model{"sample": sample(), "untrained": {Weights: new(score.Weights)}} {
		data := want.Encode()
		got := decode(t, data)
		if *got.Weights != *want.Weights {
			t.Errorf("%s: the weights changed", name)
		}
		if !bytes.Equal(got.Encode(), data) {
			t.Errorf("%s: a second encoding differs", name)
		}
	}
}

func TestWeightsRoundToTheNearestUnit(t *testing.T) {
	want := &score.Weights{math.Pi, -math.E, .0009, -.0009, .0001}
	got := decode(t, (&model.Model{Weights: want}).Encode()).Weights
	for i := range 5 {
		if math.Abs(float64(got[i]-want[i])) > .5/1024 {
			t.Errorf("%v came back as %v", want[i], got[i])
		}
	}
}

func TestEveryTruncationIsAnError(t *testing.T) {
	data := sample().Encode()
	for length := range data {
		if _, err := model.Decode(data[:length]); err == nil || length >= len(header) && !errors.Is(err, model.ErrDamaged) {
			t.Errorf("%d of %d bytes: error %v", length, len(data), err)
		}
	}
}

func TestEveryChangedByteIsAnError(t *testing.T) {
	data := sample().Encode()
	for i := range data {
		for flip := 1; flip <= math.MaxUint8; flip++ {
			changed := bytes.Clone(data)
			changed[i] ^= byte(flip)
			if _, err := model.Decode(changed); err == nil || i >= len(header) && !errors.Is(err, model.ErrDamaged) {
				t.Fatalf("byte %d flipped by %#x: error %v", i, flip, err)
			}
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
	if *got.Weights != *sample().Weights {
		t.Error("the weights changed")
	}
}

func TestStoredWeightsAreStepsAndUnits(t *testing.T) {
	got := decode(t, file(header, section("wgts", 5, 0x80, 0x10, 2, 1)))
	if *got.Weights != (score.Weights{5: 1, 7: -1. / 1024}) {
		t.Errorf("the weights start %v", got.Weights[:8])
	}
}

func TestMalformedContentWithARightChecksum(t *testing.T) {
	weightAfter := func(step uint64) []byte { return append(binary.AppendUvarint(nil, step), 2) }
	for name, content := range map[string][]byte{
		"no weights":           section("zzzz"),
		"short section header": []byte("wgts\x01"),
		"overlong section":     []byte("wgts\xff\xff\xff\xff"),
		"step without weight":  section("wgts", 5),
		"unfinished step":      section("wgts", 0x80),
		"feature out of range": section("wgts", weightAfter(lastFeature+1)...),
		"step that wraps":      section("wgts", slices.Concat(weightAfter(5), weightAfter(math.MaxUint64))...),
	} {
		if _, err := model.Decode(file(header, content)); !errors.Is(err, model.ErrDamaged) {
			t.Errorf("%s: error %v, want ErrDamaged", name, err)
		}
	}
}
