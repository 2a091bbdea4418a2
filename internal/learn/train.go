// Package learn fits the parser's weights to questions and their answers.
package learn

import (
	"context"
	"math"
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
	// Right is nil for a question that should be declined.
	Right func(*logic.Result) bool
	// Acceptable is looser: it allows an answer's measure beside it, as a user would. If it is nil, Right decides.
	Acceptable func(*logic.Result) bool
	// Group is the same for all questions on tables with the same content.
	Group    uint64
	Audience Audience
}

func (e *Example) accepts(r *logic.Result) bool {
	return e.Right != nil && e.Right(r) || e.Acceptable != nil && e.Acceptable(r)
}

// Fold is the part of the examples that this one is in.
func (e *Example) Fold() int { return int(e.Group % Folds) }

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

// Sample is the examples that one set of weights learns from.
type Sample struct {
	// Folds has a bit for each fold in the sample.
	Folds uint8
	// Leads is its share of the turns at leading the search. Weights that will only score what
	// others find need none.
	Leads int
}

// Train learns weights from all examples. The same examples and settings give the same weights.
func Train(ctx context.Context, examples []Example, settings Settings) (*score.Weights, error) {
	weights, err := TrainSamples(ctx, examples, []Sample{{Folds: math.MaxUint8, Leads: 1}}, settings)
	if err != nil {
		return nil, err
	}
	return weights[0], nil
}

// TrainSamples learns weights for each sample at once. Searching is most of the work, so an example
// is searched with the weights of one sample that has it, and all that have it learn from that search.
func TrainSamples(ctx context.Context, examples []Example, samples []Sample, settings Settings) ([]*score.Weights, error) {
	t := trainer{Settings: settings, samples: samples, parsers: newParsers()}
	for range samples {
		optimiser := newAdaGrad(settings.Rate, settings.L1)
		t.optimisers, t.weights = append(t.optimisers, optimiser), append(t.weights, optimiser.weights)
	}
	examples = slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return e.Right == nil })
	means := make([]mean, len(samples))
	random := rand.New(rand.NewPCG(settings.Seed, 0))
	for t.epoch = range settings.Epochs {
		order := random.Perm(len(examples))
		for done := 0; done < len(order); {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			batch := order[done:min(done+batchSize, len(order))]
			t.learn(examples, batch)
			done += len(batch)
			if t.epoch+1 == settings.Epochs && done*snapshots/len(order) > (done-len(batch))*snapshots/len(order) {
				share(t.parsers, len(samples), func(_ *parser.Parser, i int) { means[i].add(t.weights[i]) })
			}
			if settings.Progress != nil {
				settings.Progress(t.epoch+1, done, len(order))
			}
		}
	}
	for i := range means {
		t.weights[i] = &means[i].weights
	}
	return t.weights, nil
}

type trainer struct {
	Settings
	samples    []Sample
	optimisers []*adaGrad
	weights    []*score.Weights
	parsers    []*parser.Parser
	epoch      int
	gradients  [batchSize][][]score.Slope // by place in the batch, and sample
}

func (t *trainer) learn(examples []Example, batch []int) {
	share(t.parsers, len(batch), func(p *parser.Parser, i int) {
		if t.gradients[i] == nil {
			t.gradients[i] = make([][]score.Slope, len(t.samples))
		}
		t.findGradients(p, &examples[batch[i]], i, t.gradients[i])
	})
	share(t.parsers, len(t.samples), func(_ *parser.Parser, sample int) {
		for i := range batch {
			t.optimisers[sample].ascend(t.gradients[i][sample])
		}
	})
}

// leader is the sample whose weights search for an example, on a given turn.
func (t *trainer) leader(e *Example, turn int) int {
	var turns []int
	for i, sample := range t.samples {
		if sample.has(e) {
			turns = append(turns, slices.Repeat([]int{i}, sample.Leads)...)
		}
	}
	return turns[turn%len(turns)]
}

func (s Sample) has(e *Example) bool { return s.Folds>>e.Fold()&1 == 1 }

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

// findGradients sets each sample's slopes for one example. There are none if no program reaches its answer.
func (t *trainer) findGradients(p *parser.Parser, e *Example, turn int, gradients [][]score.Slope) {
	for i := range gradients {
		gradients[i] = gradients[i][:0]
	}
	runner := logic.NewRunner(e.Table)
	for _, beam := range beams(t.epoch) {
		candidates := p.Parse(e.Question, runner, parser.Setup{Weights: t.weights[t.leader(e, turn)], Beam: beam, Similarity: t.Feature})
		consistent := e.judge(candidates)
		if !slices.Contains(consistent, true) {
			continue
		}
		graph, rewards, n := p.Graph(), t.rewards(e, candidates, consistent), len(candidates)
		roots := make([]score.Node, 2*n)
		for i, c := range candidates {
			roots[i], roots[n+i] = c.Final, c.Search
		}
		slopes := make([]float32, graph.Len())
		for s, sample := range t.samples {
			if !sample.has(e) {
				continue
			}
			clear(slopes)
			scores := graph.Rescore(t.weights[s], roots)
			for i, slope := range t.Objective.slopes(scores[:n], consistent, rewards) {
				slopes[roots[i]] += slope
			}
			for i, slope := range t.Objective.slopes(scores[n:], consistent, rewards) {
				slopes[roots[n+i]] += searchShare * slope
			}
			gradients[s] = graph.Gradient(slopes, gradients[s])
		}
		return
	}
}

// judge tells which candidates are consistent, that is, reach the example's answer.
func (e *Example) judge(candidates []parser.Candidate) []bool {
	consistent := make([]bool, len(candidates))
	for i, c := range candidates {
		consistent[i] = e.Right != nil && e.Right(c.Result)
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
