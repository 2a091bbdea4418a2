package training

import (
	"errors"
	"fmt"
	"os"

	"github.com/google/renameio/v2/maybe"

	"github.com/tabask/tabask/internal/similarity"
)

// Similarity is a model of how alike two sentences are, such as a question and a program's English.
// Make one with [BagOfWords], [TrainLSTM] or [LoadLSTM]. It is safe for concurrent use.
type Similarity struct{ model similarity.Model }

// BagOfWords compares the means of the sentences' word vectors. vectors names a file that
// [ImportVectors] wrote. If it is empty, the built-in model's vectors are used.
func BagOfWords(vectors string) (*Similarity, error) {
	known, err := loadVectors(vectors)
	if err != nil {
		return nil, err
	}
	return &Similarity{similarity.NewBagOfWords(known)}, nil
}

// LoadLSTM reads a file that [Similarity.Save] wrote.
func LoadLSTM(path string) (*Similarity, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	lstm, err := similarity.DecodeLSTM(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Similarity{lstm}, nil
}

// Save writes an LSTM to a file. An older file stays whole until the new one is.
func (s *Similarity) Save(path string) error {
	lstm, ok := s.model.(*similarity.LSTM)
	if !ok {
		return errors.New("a bag of words has nothing to save")
	}
	return maybe.WriteFile(path, lstm.Encode(), 0o644)
}

// Score is the cosine of two sentences, from -1 to 1. It is 0 if either has no words.
func (s *Similarity) Score(a, b string) float64 {
	return min(max(float64(similarity.Score(s.model, a, b)), -1), 1)
}

// Noise is how much of a question's reward goes to spurious programs.
type Noise = similarity.Noise

// NoiseRow is the noise under one way of turning similarities into rewards.
type NoiseRow struct {
	Reward string `json:"reward"`
	Noise
}

// Noise measures the model as section 6.1 of "Tackling Spuriousness with Similarity" does: with every
// program rewarded, with softmax, and with elimination of 0.5, 0.9 and 0.99. Each line of the labelled
// file has five tab-separated fields: a question's number, the question, a consistent program's
// English, its formula, and True if it is right or False if it is spurious.
func (s *Similarity) Noise(labelled string) ([]NoiseRow, error) {
	questions, err := readLabelled(labelled)
	if err != nil {
		return nil, err
	}
	scores := make([][]float32, len(questions))
	for i, q := range questions {
		scores[i] = similarity.Scores(s.model, q.Question, q.English)
	}
	rows := []NoiseRow{
		{"all alike", similarity.EliminationNoise(questions, scores, 0)},
		{"softmax", similarity.SoftmaxNoise(questions, scores, DefaultSharpness)},
	}
	for _, ratio := range []float64{0.5, 0.9, 0.99} {
		rows = append(rows, NoiseRow{fmt.Sprint("elimination ", ratio), similarity.EliminationNoise(questions, scores, ratio)})
	}
	return rows, nil
}

func readLabelled(path string) ([]similarity.Labelled, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	questions, err := similarity.ParseLabelled(string(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return questions, nil
}
