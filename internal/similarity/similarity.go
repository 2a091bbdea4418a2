// Package similarity measures how alike a question and a program's English are, and turns that into
// rewards that tell a right program from a lucky one. It follows "Tackling Spuriousness with
// Similarity" (Carmon, Muhlgay, Resler and Wolfson).
package similarity

import "github.com/tabask/tabask/internal/vectors"

// Model embeds sentences. It is safe for concurrent use.
type Model interface {
	// Embed gives a unit vector, or nil for a sentence with no words.
	Embed(sentence string) vectors.Vector
}

// Score is the cosine of two sentences under a model.
func Score(m Model, a, b string) float32 { return vectors.Cosine(m.Embed(a), m.Embed(b)) }
