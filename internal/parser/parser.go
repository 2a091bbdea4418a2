// Package parser turns a linked question into ranked programs. A beam search that runs nothing finds
// the likeliest programs; those are then run, and ranked again with what their results show.
package parser

import (
	"cmp"
	"math"
	"slices"

	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/macro"
	"github.com/tabask/tabask/internal/score"
	"github.com/tabask/tabask/internal/similarity"
)

// Beam is how hard the first stage looks.
type Beam struct {
	// Programs is how many programs reach the second stage.
	Programs int
	// Scale multiplies the number of parts that each rule keeps.
	Scale float32
	// Margin drops a part that scores this far below the best of its kind.
	Margin float32
}

// AskingBeam is the beam for answering with a trained model.
func AskingBeam() Beam { return Beam{Programs: 40, Scale: 1, Margin: 12} }

// CommitteeSize is how many more parsers, each trained on other tables, give their opinion.
const CommitteeSize = 2

// Setup is what a question is parsed with.
type Setup struct {
	Weights score.Scorer
	// Committee, if set, also scores the programs that Weights finds.
	Committee []*score.Packed
	Beam      Beam
	// Similarity, if set, compares each program's English with the question, as a feature.
	Similarity similarity.Model
	// Macros, if set, restricts the search to the shapes of program that similar questions had.
	Macros *macro.Grammar
}

// Runner runs programs on the table that a question was linked to.
type Runner interface {
	// Prepare may run programs ahead, on all cores.
	Prepare(programs []*logic.Expr)
	Run(program *logic.Expr) *logic.Result
	// Size is the number of rows or groups of a subprogram.
	Size(rows *logic.Expr) int
}

// costlyRunner is a Runner that is spared the programs that score more than its margin below the best.
// They stay among the candidates with guessed results, or the others would seem surer than they are.
type costlyRunner interface {
	Runner
	Margin() float32
	Skip(program *logic.Expr) *logic.Result
	GuessSize(rows *logic.Expr) int
}

// guesser runs nothing.
type guesser struct{ costlyRunner }

func (g guesser) Run(program *logic.Expr) *logic.Result { return g.Skip(program) }

func (g guesser) Size(rows *logic.Expr) int { return g.GuessSize(rows) }

// Candidate is a program that was run.
type Candidate struct {
	Program *logic.Expr
	Result  *logic.Result
	Score   float32
	// Probability is the model's, among the candidates.
	Probability float64
	// Votes are its probabilities by the first stage alone, and by each member of the committee.
	Votes  [1 + CommitteeSize]float64
	Doubts Doubts
	// Explained are the words that the program accounts for.
	Explained link.Span
	Macro     macro.Macro
	// Search and Final are its scores in the first and the second stage.
	Search, Final score.Node
}

// Parser holds the memory that parsing reuses. It serves one goroutine.
type Parser struct {
	graph   *score.Graph
	leaves  map[score.Key]score.Node
	scratch []pairing
	order   []int32
	arena
}

// New makes a parser.
func New() *Parser { return &Parser{graph: &score.Graph{}, leaves: map[score.Key]score.Node{}} }

// Graph holds the scores of the latest question's candidates.
func (p *Parser) Graph() *score.Graph { return p.graph }

// Parse lists the best programs for a question, best first.
func (p *Parser) Parse(q *link.Question, runner Runner, setup Setup) []Candidate {
	p.graph.Reset(setup.Weights)
	clear(p.leaves)
	p.reset()
	s := &search{Question: q, words: readWords(q), Parser: p, setup: setup, beam: setup.Beam}
	programs := s.programs()
	var trailing []part
	costly, isCostly := runner.(costlyRunner)
	// A wider beam is asked for to find unlikely programs.
	if isCostly && setup.Beam.Programs <= AskingBeam().Programs {
		programs, trailing = splitAt(costly.Margin(), programs)
	}
	exprs := make([]*logic.Expr, len(programs))
	for i := range programs {
		exprs[i] = programs[i].expr
	}
	runner.Prepare(exprs)
	candidates := make([]Candidate, 0, len(programs)+len(trailing))
	seen := make(map[uint64]bool, cap(candidates))
	rerank := func(programs []part, runner Runner) {
		for i := range programs {
			if hash := programs[i].expr.Hash(); !seen[hash] {
				seen[hash] = true
				candidates = append(candidates, s.rerank(&programs[i], runner))
			}
		}
	}
	rerank(programs, runner)
	if trailing != nil {
		rerank(trailing, guesser{costly})
	}
	if setup.Similarity != nil {
		s.addSimilarity(candidates)
	}
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(p.graph.Score(b.Final), p.graph.Score(a.Final)) })
	if trailing != nil && !slices.ContainsFunc(exprs, func(e *logic.Expr) bool { return e.Hash() == candidates[0].Program.Hash() }) {
		return p.Parse(q, struct{ Runner }{runner}, setup) // a guess came first, so all are run after all
	}
	p.poll(candidates, setup.Committee)
	return candidates
}

// splitAt parts the programs within a margin of the best from the others.
func splitAt(margin float32, programs []part) (leading, trailing []part) {
	best := float32(math.Inf(-1))
	for i := range programs {
		best = max(best, programs[i].total)
	}
	for _, p := range programs {
		if p.total >= best-margin {
			leading = append(leading, p)
		} else {
			trailing = append(trailing, p)
		}
	}
	return leading, trailing
}

// polled is how many of the best candidates the committee chooses among.
const polled = 12

// poll gives the candidates their probabilities.
func (p *Parser) poll(candidates []Candidate, committee []*score.Packed) {
	roots, search, final := make([]score.Node, len(candidates)), make([]float32, len(candidates)), make([]float32, len(candidates))
	for i, c := range candidates {
		roots[i], search[i], final[i] = c.Final, p.graph.Score(c.Search), p.graph.Score(c.Final)
	}
	for i, probability := range score.Softmax(final, nil) {
		candidates[i].Score, candidates[i].Probability = final[i], float64(probability)
	}
	opinions := [][]float32{search}
	for _, member := range committee {
		opinions = append(opinions, p.graph.Rescore(member, roots[:min(len(roots), polled)]))
	}
	for voter, scores := range opinions {
		for i, probability := range score.Softmax(scores, nil) {
			candidates[i].Votes[voter] = float64(probability)
		}
	}
}
