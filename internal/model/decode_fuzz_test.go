package model_test

import (
	"bytes"
	"testing"

	"github.com/tabask/tabask/internal/model"
)

// FuzzDecode gives its sections a right checksum, or no change would get past it.
func FuzzDecode(f *testing.F) {
	whole := sample().Encode()
	sections := whole[len(header) : len(whole)-4]
	f.Add(sections, []byte{})
	for _, name := range []string{"wgts", "cmt0", "gate", "vecs", "mcro", "simf"} {
		f.Add([]byte{}, section(name, make([]byte, 17)...))
	}
	f.Fuzz(func(t *testing.T, first, last []byte) {
		if len(first) == 0 {
			first = sections // the last section then replaces one of a good model's
		}
		m, err := model.Decode(file(header, first, last))
		if err != nil {
			return
		}
		if saved := m.Encode(); !bytes.Equal(decode(t, saved).Encode(), saved) {
			t.Error("the model changes when it is saved and loaded")
		}
	})
}
