package training

import (
	"cmp"
	"context"

	"github.com/tabask/tabask/internal/distill"
)

// DefaultDimensions is the length of imported word vectors unless another is asked for.
const DefaultDimensions = 128

// maxVectorBytes keeps a model that carries the vectors small enough to embed.
const maxVectorBytes = 4_400_000

// VectorOptions steer [ImportVectors]. The zero value has the defaults.
type VectorOptions struct {
	// Dimensions is the length of each vector, if the source's are that long.
	Dimensions int
	// WordFiles name any texts. Each word that they use at least twice gets a
	// vector, even if the model's vocabulary lacks it. They need a model as the source.
	WordFiles []string
	// Progress, if set, hears how many words a model has encoded.
	Progress func(done, total int)
}

// ImportVectors returns the contents of a file of word vectors. The source is a
// GloVe, Paragram or word2vec text file, or the folder of a BERT-type
// sentence-transformers model, which is run on each word, on all cores.
// The rarest words are left out if the result would exceed 4.4 MB.
func ImportVectors(ctx context.Context, source string, opts VectorOptions) ([]byte, error) {
	table, err := distill.Import(ctx, source, distill.Options{
		Dimensions: cmp.Or(opts.Dimensions, DefaultDimensions),
		MaxBytes:   maxVectorBytes,
		WordFiles:  opts.WordFiles,
		Progress:   opts.Progress,
	})
	if err != nil {
		return nil, err
	}
	return table.Encode(), nil
}
