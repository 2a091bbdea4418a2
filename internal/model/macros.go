package model

import (
	"encoding/binary"
	"fmt"

	"github.com/tabask/tabask/internal/macro"
	"github.com/tabask/tabask/internal/score"
)

const keyBytes = 8

func encodeMacros(grammar *macro.Grammar) (data []byte) {
	for _, e := range grammar.Examples {
		data = append(data, byte(len(e.Words)))
		data = binary.LittleEndian.AppendUint64(data, uint64(e.Macro.Rows))
		data = binary.LittleEndian.AppendUint64(data, uint64(e.Macro.Head))
		for _, w := range e.Words {
			data = binary.LittleEndian.AppendUint64(data, uint64(w.Lemma))
		}
	}
	return data
}

func decodeMacros(data []byte) (*macro.Grammar, error) {
	next := func() score.Key {
		key := binary.LittleEndian.Uint64(data)
		data = data[keyBytes:]
		return score.Key(key)
	}
	var examples []macro.Example
	for len(data) > 0 {
		words := make([]macro.Word, data[0])
		if data = data[1:]; len(data) < (2+len(words))*keyBytes {
			return nil, fmt.Errorf("%w: a macro is cut short", ErrDamaged)
		}
		e := macro.Example{Macro: macro.Macro{Rows: next(), Head: next()}, Words: words}
		for i := range words {
			words[i].Lemma = next()
		}
		examples = append(examples, e)
	}
	return macro.Index(examples), nil
}
