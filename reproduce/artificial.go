package reproduce

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/tabask/tabask/unanimous"
)

// The shape of the artificial data.
const (
	artificialSources  = 50
	artificialTargets  = 20
	artificialClusters = 10
	artificialTrain    = 120
	artificialTest     = 50
	shortestInput      = 5
	longestInput       = 10
	largestImage       = 2
)

// ArtificialOptions sets how much is run. Zero values are the defaults.
type ArtificialOptions struct {
	Seed uint64
	// Trials is the number of random mappings whose results are pooled; 0 is 5.
	Trials int
	// Mistakes are the noise budgets to try; nil is 0 to 150 in steps of 30.
	Mistakes []int
}

// ArtificialResult holds the experiments on random mappings.
type ArtificialResult struct {
	// Size has the three tests and least squares, against training examples.
	Size []Curve
	// Noise has the integer program, against mistakes that are made and allowed for.
	Noise []Curve
	// Active has the linear system with and without choosing, against labels.
	Active []Curve
}

// Artificial repeats the experiments of "Unanimous Prediction for 100% Precision"
// (Khani, Rinard and Liang) on data made by a known random mapping.
func Artificial(ctx context.Context, opts ArtificialOptions) (ArtificialResult, error) {
	if opts.Trials < 0 {
		return ArtificialResult{}, fmt.Errorf("the number of trials cannot be %d", opts.Trials)
	}
	if opts.Mistakes == nil {
		opts.Mistakes = []int{0, 30, 60, 90, 120, 150}
	}
	if slices.ContainsFunc(opts.Mistakes, func(n int) bool { return n < 0 || n > artificialTrain*artificialTargets }) {
		return ArtificialResult{}, fmt.Errorf("mistakes must be from 0 to %d", artificialTrain*artificialTargets)
	}
	worlds := make([]artificialWorld, cmp.Or(opts.Trials, 5))
	for i := range worlds {
		worlds[i] = newArtificialWorld(rand.New(rand.NewPCG(opts.Seed, uint64(i))))
	}
	var sizes, labels []int
	for tenth := 1; tenth <= 10; tenth++ {
		sizes, labels = append(sizes, tenth*artificialTrain/10), append(labels, tenth*artificialTrain/20)
	}

	var result ArtificialResult
	for _, run := range []struct {
		into  *[]Curve
		name  string
		xs    []int
		learn artificialLearner
	}{
		{&result.Size, "integer program", sizes, learnFromFirst(unanimous.IntegerProgram)},
		{&result.Size, "linear program", sizes, learnFromFirst(unanimous.LinearProgram)},
		{&result.Size, "linear system", sizes, learnFromFirst(unanimous.LinearSystem)},
		{&result.Size, "least squares", sizes, learnLeastSquares},
		{&result.Noise, "integer program", opts.Mistakes, learnDespiteMistakes},
		{&result.Active, "active", labels, learnActively},
		{&result.Active, "passive", labels, learnFromFirst(unanimous.LinearSystem)},
	} {
		curve := Curve{Name: run.name}
		for _, x := range run.xs {
			if err := curve.measureOn(ctx, worlds, x, run.learn); err != nil {
				return ArtificialResult{}, fmt.Errorf("%s at %d: %w", run.name, x, err)
			}
		}
		*run.into = append(*run.into, curve)
	}
	return result, nil
}

// An artificialWorld is the data of one mapping. Targets are sorted.
type artificialWorld struct {
	train, test []unanimous.Example
	noiseSeed   uint64
}

func newArtificialWorld(random *rand.Rand) artificialWorld {
	images := make([][]string, artificialSources)
	for atom := range images {
		for range random.IntN(largestImage + 1) {
			images[atom] = append(images[atom], artificialTarget(random))
		}
	}
	const clusterSize = artificialSources / artificialClusters
	examples := make([]unanimous.Example, artificialTrain+artificialTest)
	for i := range examples {
		e, cluster := &examples[i], random.IntN(artificialClusters)
		for range shortestInput + random.IntN(longestInput-shortestInput+1) {
			atom := cluster*clusterSize + random.IntN(clusterSize)
			e.Source, e.Target = append(e.Source, "w"+strconv.Itoa(atom)), append(e.Target, images[atom]...)
		}
		slices.Sort(e.Target)
	}
	return artificialWorld{examples[:artificialTrain], examples[artificialTrain:], random.Uint64()}
}

func artificialTarget(random *rand.Rand) string {
	return "p" + strconv.Itoa(random.IntN(artificialTargets))
}

// withMistakes adds or removes one training target atom at a time. A mistake may
// undo another, so the count is an upper bound, as a budget is.
func (w artificialWorld) withMistakes(count int) []unanimous.Example {
	random := rand.New(rand.NewPCG(w.noiseSeed, 0))
	noisy := slices.Clone(w.train)
	for range count {
		e := &noisy[random.IntN(len(noisy))]
		if len(e.Target) == 0 || random.IntN(2) == 0 {
			e.Target = append(slices.Clip(e.Target), artificialTarget(random))
			continue
		}
		at := random.IntN(len(e.Target))
		e.Target = slices.Concat(e.Target[:at], e.Target[at+1:])
	}
	return noisy
}

type (
	bagPredictor      func(source []string) ([]string, bool)
	artificialLearner func(w artificialWorld, x int) (bagPredictor, error)
)

func learnUnanimously(examples []unanimous.Example, opts unanimous.Options) (bagPredictor, error) {
	model, err := unanimous.Train(examples, opts)
	if err != nil {
		return nil, err
	}
	return model.Answer, nil
}

func learnFromFirst(method unanimous.Method) artificialLearner {
	return func(w artificialWorld, size int) (bagPredictor, error) {
		return learnUnanimously(w.train[:size], unanimous.Options{Method: method})
	}
}

func learnLeastSquares(w artificialWorld, size int) (bagPredictor, error) {
	return LeastSquares(w.train[:size]), nil
}

func learnDespiteMistakes(w artificialWorld, count int) (bagPredictor, error) {
	return learnUnanimously(w.withMistakes(count), unanimous.Options{Method: unanimous.IntegerProgram, Budget: count})
}

func learnActively(w artificialWorld, labels int) (bagPredictor, error) {
	inputs := make([][]string, len(w.train))
	for i, e := range w.train {
		inputs[i] = e.Source
	}
	chosen := unanimous.Select(nil, inputs)
	var examples []unanimous.Example
	for _, i := range chosen[:min(labels, len(chosen))] {
		examples = append(examples, w.train[i])
	}
	return learnUnanimously(examples, unanimous.Options{})
}

// measureOn adds the point at x. Precision is 1 when nothing is answered.
func (c *Curve) measureOn(ctx context.Context, worlds []artificialWorld, x int, learn artificialLearner) error {
	var asked, answered, right float64
	for _, w := range worlds {
		predict, err := learn(w, x)
		if err != nil {
			return err
		}
		for _, e := range w.test {
			if err := ctx.Err(); err != nil {
				return err
			}
			asked++
			if target, ok := predict(e.Source); ok {
				answered++
				if slices.Equal(target, e.Target) {
					right++
				}
			}
		}
	}
	precision := 1.0
	if answered > 0 {
		precision = right / answered
	}
	c.X, c.Precision, c.Recall = append(c.X, float64(x)), append(c.Precision, precision), append(c.Recall, right/asked)
	return nil
}
