package similarity

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tabask/tabask/internal/vectors"
)

// Labelled is a question whose consistent programs someone has marked as right or spurious.
type Labelled struct {
	// Number is N in the WikiTableQuestions id nt-N.
	Number, Question string
	// English and Right have an entry for each program.
	English []string
	Right   []bool
}

// ParseLabelled reads lines of five tab-separated fields: the question's number, the question, a
// program's English, its formula, and True if it is right or False if it is spurious.
func ParseLabelled(content string) ([]Labelled, error) {
	var questions []Labelled
	places, number := map[string]int{}, 0
	for line := range strings.Lines(content) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(fields) != 5 || fields[4] != "True" && fields[4] != "False" {
			return nil, fmt.Errorf("line %d: want five tab-separated fields, the last True or False", number)
		}
		place, seen := places[fields[0]]
		if !seen {
			place, places[fields[0]] = len(questions), len(questions)
			questions = append(questions, Labelled{Number: fields[0], Question: fields[1]})
		}
		q := &questions[place]
		q.English, q.Right = append(q.English, fields[2]), append(q.Right, fields[4] == "True")
	}
	if len(questions) == 0 {
		return nil, errors.New("no labelled programs")
	}
	return questions, nil
}

// Scores compares each sentence with a question.
func Scores(m Model, question string, sentences []string) []float32 {
	asked, scores := m.Embed(question), make([]float32, len(sentences))
	for i, sentence := range sentences {
		scores[i] = vectors.Cosine(asked, m.Embed(sentence))
	}
	return scores
}

// Noise is the measure of the paper's section 6.1.
type Noise struct {
	// Share is the part of a question's reward that goes to spurious programs, averaged over questions.
	Share float64 `json:"noise"`
	// Lost counts the questions in which no right program is rewarded. A question whose tie could
	// fall either way counts by the chance that it falls badly.
	Lost float64 `json:"lost"`
}

// SoftmaxNoise is the noise under [Softmax]. scores[i] are the similarities of the programs of questions[i].
func SoftmaxNoise(questions []Labelled, scores [][]float32, sharpness float64) Noise {
	var noise Noise
	for i, q := range questions {
		noise.Share += spuriousShare(Softmax(scores[i], sharpness), q.Right) / float64(len(questions))
		if !slices.Contains(q.Right, true) {
			noise.Lost++
		}
	}
	return noise
}

// EliminationNoise is the noise under [Eliminate], averaged over the ways to break ties.
func EliminationNoise(questions []Labelled, scores [][]float32, ratio float64) Noise {
	var noise Noise
	for i, q := range questions {
		rewards := Eliminate(scores[i], ratio)
		noise.Share += spuriousShare(rewards, q.Right) / float64(len(questions))
		noise.Lost += chanceOfLoss(rewards, q.Right)
	}
	return noise
}

func spuriousShare(rewards []float32, right []bool) float64 {
	var spurious, all float64
	for i, reward := range rewards {
		if all += float64(reward); !right[i] {
			spurious += float64(reward)
		}
	}
	return spurious / all
}

// chanceOfLoss is the chance that elimination keeps no right program, if the places left at the cut
// are drawn at random from the programs that tie there.
func chanceOfLoss(rewards []float32, right []bool) float64 {
	var places, tied, spurious float64
	for i, reward := range rewards {
		if reward == 1 && right[i] {
			return 0
		}
		if reward > 0 && reward < 1 {
			places += float64(reward)
			if tied++; !right[i] {
				spurious++
			}
		}
	}
	chance := 1.0
	for drawn := 0.0; drawn+0.5 < places; drawn++ {
		chance *= max(spurious-drawn, 0) / (tied - drawn)
	}
	return chance
}
