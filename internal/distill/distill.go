// Package distill makes a small table of word vectors from published vectors
// or from a sentence encoder.
package distill

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/tabask/tabask/internal/vectors"
)

// Options steer [Import].
type Options struct {
	// Dimensions is the most dimensions to keep.
	Dimensions int
	// MaxBytes bounds the encoded table. The rarest words are left out to meet it.
	MaxBytes int
	// WordFiles are texts whose repeated words join an encoder's vocabulary.
	WordFiles []string
	// Progress, if set, hears how many words are encoded, one call at a time.
	Progress func(done, total int)
}

// Import reads source, a text file of vectors or the folder of a BERT-type
// sentence encoder, and returns its words' vectors, centred and reduced.
func Import(ctx context.Context, source string, opts Options) (*vectors.Table, error) {
	if opts.Dimensions < 1 {
		return nil, errors.New("vectors need at least one dimension")
	}
	info, err := os.Stat(source)
	if err != nil {
		return nil, err
	}
	read := readText
	if info.IsDir() {
		read = encodeVocabulary
	}
	words, rows, err := read(ctx, source, opts)
	if err == nil {
		rows, err = reduce(rows, opts.Dimensions)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	return vectors.New(words, rows), nil
}

func encodeVocabulary(ctx context.Context, folder string, opts Options) (words []string, rows [][]float32, err error) {
	repeated, err := repeatedWords(opts.WordFiles)
	if err != nil {
		return nil, nil, err
	}
	bert, err := loadEncoder(folder)
	if err != nil {
		return nil, nil, err
	}
	pieces, err := loadTokenizer(folder, bert.tokens.Rows)
	if err != nil {
		return nil, nil, err
	}
	var sequences [][]int
	kept := newVocabulary(opts.MaxBytes)
	for _, word := range slices.Concat(smallNumbers(), repeated, pieces.wholeWords()) {
		ids := pieces.split(word)
		if ids == nil || len(ids) > bert.positions.Rows || kept.has(word) {
			continue
		}
		if !kept.add(word, min(opts.Dimensions, bert.tokens.Cols)) {
			break
		}
		sequences = append(sequences, ids)
	}
	rows, err = bert.encodeAll(ctx, sequences, opts.Progress)
	return kept.words, rows, err
}
