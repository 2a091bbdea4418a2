// Package learn fits the parser's weights to questions and their answers.
package learn

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/similarity"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/vectors"
)

// Example is a question on a table, with a test for its answer.
type Example struct {
	Question *link.Question
	Table    *table.Table
	Right    func(*logic.Result) bool
}

// Settings steer training.
type Settings struct {
	Seed   uint64
	Epochs int
	// Rate is AdaGrad's step size, and L1 the penalty on the weights' sizes over the whole run.
	Rate, L1 float32
	// Objective is Likelihood if it is empty.
	Objective Objective
	// Reward compares programs with the question for the objectives that use similarity. Elimination
	// is the share of consistent programs that TopElimination drops, and Sharpness the softmax's constant.
	Reward                 similarity.Model
	Elimination, Sharpness float64
	// Feature, if set, is the similarity model whose score is a feature of the parser.
	Feature similarity.Model
	// Progress, if set, hears how many examples of an epoch are done. Epochs count from 1.
	Progress func(epoch, done, total int)
}

// batchSize examples are parsed with the same weights, on all cores, and then learned from in order.
// It does not depend on the number of cores, so neither does the model.
const batchSize = 32

// searchShare is how much the first stage is trained to rank well alone, as its ranking decides what is run.
const searchShare = 0.3

// Train learns weights from examples. The same examples and settings give the same weights.
func Train(ctx context.Context, examples []Example, settings Settings) (*score.Weights, error) {
	optimiser := newAdaGrad(settings.Rate, settings.L1)
	random := rand.New(rand.NewPCG(settings.Seed, 0))
	parsers := newParsers()
	var gradients [batchSize][]score.Slope
	for epoch := range settings.Epochs {
		order := random.Perm(len(examples))
		for done := 0; done < len(order); {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			batch := order[done:min(done+batchSize, len(order))]
			share(parsers, len(batch), func(p *parser.Parser, i int) {
				gradients[i] = settings.gradient(p, &examples[batch[i]], optimiser.weights, epoch, gradients[i][:0])
			})
			for i := range batch {
				optimiser.ascend(gradients[i])
			}
			if done += len(batch); settings.Progress != nil {
				settings.Progress(epoch+1, done, len(order))
			}
		}
	}
	return optimiser.weights, nil
}

func newParsers() []*parser.Parser {
	parsers := make([]*parser.Parser, runtime.GOMAXPROCS(0))
	for i := range parsers {
		parsers[i] = parser.New()
	}
	return parsers
}

// share deals jobs out to the parsers, each on its own goroutine.
func share(parsers []*parser.Parser, jobs int, do func(p *parser.Parser, job int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for _, p := range parsers {
		group.Go(func() {
			for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
				do(p, job)
			}
		})
	}
	group.Wait()
}

// beams are tried in turn until one holds a consistent program. The wide one finds the kinds of
// program that the weights don't favour yet.
func beams(epoch int) []parser.Beam {
	usual, wide := parser.Beam{Programs: 200, Scale: 1, Margin: 16}, parser.Beam{Programs: 1500, Scale: 2, Margin: 25}
	if epoch >= 2 {
		return []parser.Beam{usual}
	}
	return []parser.Beam{usual, wide}
}

// gradient appends the slopes that one example gives. It has none if no program reaches its answer.
func (s *Settings) gradient(p *parser.Parser, e *Example, weights *score.Weights, epoch int, out []score.Slope) []score.Slope {
	runner := logic.NewRunner(e.Table)
	for _, beam := range beams(epoch) {
		candidates := p.Parse(e.Question, runner, parser.Setup{Weights: weights, Beam: beam, Similarity: s.Feature})
		consistent := e.judge(candidates)
		if !slices.Contains(consistent, true) {
			continue
		}
		graph, rewards := p.Graph(), s.rewards(e, candidates, consistent)
		search, final := make([]float32, len(candidates)), make([]float32, len(candidates))
		for i, c := range candidates {
			search[i], final[i] = graph.Score(c.Search), graph.Score(c.Final)
		}
		slopes := make([]float32, graph.Len())
		for i, slope := range s.Objective.slopes(final, consistent, rewards) {
			slopes[candidates[i].Final] += slope
		}
		for i, slope := range s.Objective.slopes(search, consistent, rewards) {
			slopes[candidates[i].Search] += searchShare * slope
		}
		return graph.Gradient(slopes, out)
	}
	return out
}

// judge tells which candidates are consistent, that is, reach the example's answer.
func (e *Example) judge(candidates []parser.Candidate) []bool {
	consistent := make([]bool, len(candidates))
	for i, c := range candidates {
		consistent[i] = e.Right(c.Result)
	}
	return consistent
}

// rewards is 0 for an inconsistent program, and for the others 1 or what similarity makes of them.
func (s *Settings) rewards(e *Example, candidates []parser.Candidate, consistent []bool) []float32 {
	rewards := make([]float32, len(candidates))
	var places []int
	for i, ok := range consistent {
		if ok {
			rewards[i], places = 1, append(places, i)
		}
	}
	if s.Objective != TopElimination && s.Objective != SimilarityMeritocratic {
		return rewards
	}
	question, similarities := s.Reward.Embed(e.Question.Text), make([]float32, len(places))
	for j, i := range places {
		similarities[j] = vectors.Cosine(question, s.Reward.Embed(logic.English(candidates[i].Program)))
	}
	shaped := similarity.Softmax(similarities, s.Sharpness)
	if s.Objective == TopElimination {
		shaped = similarity.Eliminate(similarities, s.Elimination)
	}
	for j, i := range places {
		rewards[i] = shaped[j]
	}
	return rewards
}
