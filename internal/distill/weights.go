package distill

import (
	"errors"
	"fmt"
	"path/filepath"

	"gonum.org/v1/gonum/blas/blas32"
)

// encoder is a BERT model (Devlin et al., 2019).
type encoder struct {
	tokens, positions, segments blas32.General
	embeddingNorm               layerNorm
	layers                      []layer
	heads                       int
}

type layer struct {
	query, key, value, merge, expand, contract linear
	attentionNorm, outputNorm                  layerNorm
}

type linear struct {
	weight blas32.General // a row for each output
	bias   []float32
}

type layerNorm struct {
	scale, bias []float32
	epsilon     float64
}

type config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	Hidden       int     `json:"hidden_size"`
	Intermediate int     `json:"intermediate_size"`
	Heads        int     `json:"num_attention_heads"`
	Layers       int     `json:"num_hidden_layers"`
	Tokens       int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Epsilon      float64 `json:"layer_norm_eps"`
}

func readConfig(folder string) (config, error) {
	c := config{Activation: "gelu", PositionType: "absolute", Segments: 2, Epsilon: 1e-12}
	if err := readJSON(folder, "config.json", &c); err != nil {
		return c, err
	}
	if c.Type != "bert" || c.Activation != "gelu" || c.PositionType != "absolute" {
		return c, errors.New("only a BERT model with GELU and absolute positions can be read")
	}
	if min(c.Hidden, c.Intermediate, c.Heads, c.Layers, c.Tokens, c.Positions, c.Segments) < 1 || c.Hidden%c.Heads != 0 {
		return c, errors.New("config.json has missing or impossible sizes")
	}
	return c, nil
}

// loadEncoder reads a folder as sentence-transformers saves it.
func loadEncoder(folder string) (*encoder, error) {
	c, err := readConfig(folder)
	if err != nil {
		return nil, err
	}
	file, err := readTensors(filepath.Join(folder, "model.safetensors"))
	if err != nil {
		return nil, err
	}
	dense := func(name string, outputs, inputs int) linear {
		return linear{file.matrix(name+".weight", outputs, inputs), file.floats(name+".bias", outputs)}
	}
	norm := func(name string) layerNorm {
		return layerNorm{file.floats(name+".LayerNorm.weight", c.Hidden), file.floats(name+".LayerNorm.bias", c.Hidden), c.Epsilon}
	}
	e := &encoder{
		tokens:        file.matrix("embeddings.word_embeddings.weight", c.Tokens, c.Hidden),
		positions:     file.matrix("embeddings.position_embeddings.weight", c.Positions, c.Hidden),
		segments:      file.matrix("embeddings.token_type_embeddings.weight", c.Segments, c.Hidden),
		embeddingNorm: norm("embeddings"),
		heads:         c.Heads,
	}
	for i := 0; i < c.Layers && file.err == nil; i++ {
		prefix := fmt.Sprintf("encoder.layer.%d.", i)
		e.layers = append(e.layers, layer{
			query:         dense(prefix+"attention.self.query", c.Hidden, c.Hidden),
			key:           dense(prefix+"attention.self.key", c.Hidden, c.Hidden),
			value:         dense(prefix+"attention.self.value", c.Hidden, c.Hidden),
			merge:         dense(prefix+"attention.output.dense", c.Hidden, c.Hidden),
			attentionNorm: norm(prefix + "attention.output"),
			expand:        dense(prefix+"intermediate.dense", c.Intermediate, c.Hidden),
			contract:      dense(prefix+"output.dense", c.Hidden, c.Intermediate),
			outputNorm:    norm(prefix + "output"),
		})
	}
	return e, file.err
}
