package similarity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tabask/tabask/internal/vectors"
)

// Readings is a question with the English of the parser's programs for it, likeliest first.
type Readings struct {
	Question                 string
	Consistent, Inconsistent []string
}

// Filter keeps the readings that are most like the question under a model, up to the given number of
// each kind. Ties go to the parser's favourite.
func (r Readings) Filter(m Model, consistent, inconsistent int) Readings {
	best := func(sentences []string, keep int) (kept []string) {
		scores, order := Scores(m, r.Question, sentences), make([]int, len(sentences))
		for i := range order {
			order[i] = i
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
		for _, i := range order[:min(keep, len(order))] {
			kept = append(kept, sentences[i])
		}
		return kept
	}
	return Readings{r.Question, best(r.Consistent, consistent), best(r.Inconsistent, inconsistent)}
}

// Settings steer [TrainLSTM].
type Settings struct {
	Seed uint64
	// Size is the length of the embeddings and of the state. Pretrained vectors are cut to it.
	Size int
	// Epochs is how many triplets are drawn for each question, on average.
	Epochs int
	// Rate is Adam's first step size, which falls evenly to zero.
	Rate float32
	// Margin, WeightDecay and Anchor are delta, lambda 1 and lambda 2 of equation 10.
	Margin, WeightDecay, Anchor float32
	// Exploration is the paper's alpha: the chance that a triplet is drawn uniformly, rather than
	// made of the readings that the model now likes best.
	Exploration float64
	// Progress, if set, hears how many triplets of an epoch are done. Epochs count from 1.
	Progress func(epoch, done, total int)
}

// DefaultSettings were chosen on questions other than the paper's labelled ones; see docs/research.md.
func DefaultSettings() Settings {
	return Settings{Size: 64, Epochs: 1, Rate: 0.001, Margin: 0.4, WeightDecay: 1e-6, Anchor: 1e-3, Exploration: 0.9}
}

const (
	batchSize = 16
	maxSize   = 1024
)

// TrainLSTM fits an LSTM to readings. Its embeddings start from the known vectors, or at random if
// there are none. The same readings and settings give the same model.
func TrainLSTM(ctx context.Context, readings []Readings, known *vectors.Table, s Settings) (*LSTM, error) {
	if s.Size < 1 || s.Size > maxSize {
		return nil, fmt.Errorf("the LSTM's size must be from 1 to %d", maxSize)
	}
	random := rand.New(rand.NewPCG(s.Seed, 0))
	source := newSampler(readings, random, s.Exploration)
	total := len(source.readings)
	if total == 0 {
		return nil, errors.New("no question has both a consistent and an inconsistent program")
	}
	if known.Len() > 0 {
		s.Size = min(s.Size, known.Dimensions())
	}
	l := newLSTM(s.Size, known, random)
	g, moments, wordMoments := newGradient(s.Size), newAdam(len(l.all)), map[string]*adam{}
	for epoch := range s.Epochs {
		for done := 0; done < total; {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			batch := make([]triplet, min(batchSize, total-done))
			for i := range batch {
				batch[i] = source.draw(l)
			}
			clear(g.all)
			clear(g.words)
			l.loss(batch, &s, g)
			rate := s.Rate * (1 - float32(epoch*total+done)/float32(s.Epochs*total))
			moments.descend(l.all, g.all, rate)
			for word, slopes := range g.words {
				if l.learned[word] == nil {
					l.learned[word], wordMoments[word] = l.initial(word), newAdam(s.Size)
				}
				wordMoments[word].descend(l.learned[word], slopes, rate)
			}
			if done += len(batch); s.Progress != nil {
				s.Progress(epoch+1, done, total)
			}
		}
	}
	return l, nil
}

// newLSTM starts close to a bag of words: each word passes into the cell unchanged, and little is
// forgotten. Training then has only to learn where order and context matter.
func newLSTM(size int, known *vectors.Table, random *rand.Rand) *LSTM {
	const jitter, openGate = 0.01, 4
	l := &LSTM{network: newNetwork(size), learned: map[string][]float32{}, known: known}
	for i := range l.all {
		l.all[i] = jitter * float32(random.NormFloat64())
	}
	for d := range size {
		row(l.input, candidate*size+d)[d]++
		l.bias[forgetGate*size+d], l.bias[candidate*size+d] = openGate, 0
	}
	return l
}

// sampler draws triplets by exploration and exploitation.
type sampler struct {
	readings []Readings
	// ends[i] counts the triplets of the questions up to and including i.
	ends        []int
	random      *rand.Rand
	exploration float64
}

func newSampler(readings []Readings, random *rand.Rand, exploration float64) *sampler {
	s, total := &sampler{random: random, exploration: exploration}, 0
	for _, r := range readings {
		if count := len(r.Consistent) * len(r.Inconsistent); count > 0 {
			total += count
			s.readings, s.ends = append(s.readings, r), append(s.ends, total)
		}
	}
	return s
}

func (s *sampler) draw(m Model) triplet {
	if s.random.Float64() < s.exploration {
		i, _ := slices.BinarySearch(s.ends, 1+s.random.IntN(s.ends[len(s.ends)-1]))
		r := s.readings[i]
		return triplet{r.Question, r.Consistent[s.random.IntN(len(r.Consistent))], r.Inconsistent[s.random.IntN(len(r.Inconsistent))]}
	}
	r := s.readings[s.random.IntN(len(s.readings))].Filter(m, 1, 1)
	return triplet{r.Question, r.Consistent[0], r.Inconsistent[0]}
}

// adam is the state of the optimiser of Kingma and Ba (2015) for one block of parameters.
type adam struct {
	mean, square []float32
	steps        float64
}

func newAdam(n int) *adam { return &adam{mean: make([]float32, n), square: make([]float32, n)} }

func (a *adam) descend(parameters, slopes []float32, rate float32) {
	const meanDecay, squareDecay, epsilon = 0.9, 0.999, 1e-6
	a.steps++
	rate *= float32(math.Sqrt(1-math.Pow(squareDecay, a.steps)) / (1 - math.Pow(meanDecay, a.steps)))
	for i, slope := range slopes {
		a.mean[i] += (1 - meanDecay) * (slope - a.mean[i])
		a.square[i] += (1 - squareDecay) * (slope*slope - a.square[i])
		parameters[i] -= rate * a.mean[i] / (float32(math.Sqrt(float64(a.square[i]))) + epsilon)
	}
}
