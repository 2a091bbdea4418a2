package tabask

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/google/renameio/v2/maybe"

	"github.com/tabask/tabask/internal/model"
	"github.com/tabask/tabask/internal/parser"
)

// Model is a trained parser.
type Model struct {
	learned *model.Model
	setup   parser.Setup
	parsers sync.Pool
}

// DefaultModel loads the model that is built in.
func DefaultModel() (*Model, error) { return wrapModel(model.Default()) }

// LoadModel reads a model file.
func LoadModel(path string) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	m, err := ReadModel(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// ReadModel reads a model in the form that [Model.Save] writes.
func ReadModel(r io.Reader) (*Model, error) {
	data, err := io.ReadAll(io.LimitReader(r, model.MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > model.MaxBytes {
		return nil, fmt.Errorf("larger than the limit of %d MB for a model", model.MaxBytes>>20)
	}
	return wrapModel(model.Decode(data))
}

func wrapModel(learned *model.Model, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	return &Model{learned: learned, setup: learned.Setup(), parsers: sync.Pool{New: func() any { return parser.New() }}}, nil
}

// Save writes the model to a file. An older file stays whole until the new one is.
func (m *Model) Save(path string) error { return maybe.WriteFile(path, m.learned.Encode(), 0o644) }
