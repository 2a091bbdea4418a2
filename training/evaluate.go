package training

import (
	"cmp"
	"context"
	"slices"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/dataset"
)

// Evaluation is how a model did on a file of examples.
type Evaluation struct {
	Total Tally
	// Kinds has a tally for each "kind" of example; those without one count as "other".
	Kinds map[string]Tally
	// Misses are in the file's order.
	Misses []Miss

	outcomes []outcome
}

// outcome is what a tally counts of one question.
type outcome struct {
	answerable, answered bool
	rank                 int // as in Miss
	confidence           float64
}

// At is the tally if the least confidence that is answered had been another one, above 0.
func (e *Evaluation) At(minConfidence float64) (tally Tally) {
	for _, o := range e.outcomes {
		o.answered = o.confidence >= minConfidence
		tally = tally.plus(o)
	}
	return tally
}

// Tally counts questions by what became of them.
type Tally struct {
	Answerable   int // questions that have an answer
	Unanswerable int // questions that should be declined

	BestRight int // answerable, and the best reading is right, declined or not
	AnyRight  int // answerable, and some program that was run is right
	Covered   int // answerable, and answered
	Refused   int // unanswerable, and declined

	RightAnswers int
	WrongAnswers int // an answer to an unanswerable question is wrong
}

// Rate is a part of a whole.
type Rate struct{ Part, Whole int }

// Percent returns the rate from 0 to 100, and false if the whole is empty.
func (r Rate) Percent() (float64, bool) {
	if r.Whole == 0 {
		return 0, false
	}
	return 100 * float64(r.Part) / float64(r.Whole), true
}

// Questions returns the number of questions asked.
func (t Tally) Questions() int { return t.Answerable + t.Unanswerable }

// Accuracy is the share of answerable questions whose best reading is right, declined or not.
func (t Tally) Accuracy() Rate { return Rate{t.BestRight, t.Answerable} }

// Oracle is the accuracy that perfect ranking would reach. What it lacks, search never found.
func (t Tally) Oracle() Rate { return Rate{t.AnyRight, t.Answerable} }

// Coverage is the share of answerable questions that were answered.
func (t Tally) Coverage() Rate { return Rate{t.Covered, t.Answerable} }

// Precision is the share of answers that are right.
func (t Tally) Precision() Rate { return Rate{t.RightAnswers, t.RightAnswers + t.WrongAnswers} }

// Declined is the share of unanswerable questions that were declined.
func (t Tally) Declined() Rate { return Rate{t.Refused, t.Unanswerable} }

// Miss is a question that got a wrong answer, or whose best reading is wrong.
type Miss struct {
	ID       string        `json:"id"`
	Question string        `json:"question"`
	Table    string        `json:"table"`
	Status   tabask.Status `json:"status"`
	// English and Got are the best reading and its rows, if there is one.
	English string     `json:"english"`
	Got     [][]string `json:"got"`
	// Want is nil for a question that should be declined.
	Want [][]string `json:"want"`
	// Rank is the place of the first right reading, from 1. It is 0 if none is right.
	Rank int `json:"rank"`
}

// Evaluate asks every question in a file of examples, on all cores, and judges
// the replies. It ignores opts.Readings, since the oracle needs them all. An
// example that can't be read or asked is an error that names its line.
func Evaluate(ctx context.Context, model *tabask.Model, file string, opts tabask.Options) (*Evaluation, error) {
	examples, err := dataset.Read(file)
	if err != nil {
		return nil, err
	}
	opts.Readings = tabask.AllReadings
	evaluation := &Evaluation{Kinds: map[string]Tally{}}
	try := func(ctx context.Context, t task) verdict {
		reply, err := t.ask(ctx, model, opts)
		if err != nil {
			return verdict{err: err}
		}
		return judgeReply(t.example, reply)
	}
	if err := runInOrder(ctx, examples, try, evaluation.record); err != nil {
		return nil, err
	}
	return evaluation, nil
}

// verdict is what an evaluation keeps of a reply.
type verdict struct {
	example dataset.Example
	status  tabask.Status
	best    tabask.Reading
	outcome
	err error
}

func judgeReply(e dataset.Example, reply *tabask.Reply) verdict {
	matcher := e.Matcher()
	isRight := func(r tabask.Reading) bool { return matcher.Matches(dataset.Grid(r.Rows)) }
	v := verdict{example: e, status: reply.Status}
	v.outcome = outcome{!e.Unanswerable, reply.Status == tabask.Answered, slices.IndexFunc(reply.Readings, isRight) + 1, reply.Confidence}
	if len(reply.Readings) > 0 {
		v.best = reply.Readings[0]
	}
	return v
}

func (e *Evaluation) record(v verdict) error {
	if v.err != nil {
		return v.err
	}
	kind := cmp.Or(v.example.Kind, "other")
	e.Total, e.Kinds[kind] = e.Total.plus(v.outcome), e.Kinds[kind].plus(v.outcome)
	e.outcomes = append(e.outcomes, v.outcome)
	if v.rank != 1 && (v.status == tabask.Answered || !v.example.Unanswerable) {
		e.Misses = append(e.Misses, Miss{
			ID:       v.example.ID,
			Question: v.example.Question,
			Table:    v.example.Table,
			Status:   v.status,
			English:  v.best.English,
			Got:      v.best.Rows,
			Want:     v.example.Answer,
			Rank:     v.rank,
		})
	}
	return nil
}

func (t Tally) plus(v outcome) Tally {
	count := func(n *int, when bool) {
		if when {
			*n++
		}
	}
	answerable, answered := v.answerable, v.answered
	count(&t.Answerable, answerable)
	count(&t.Unanswerable, !answerable)
	count(&t.BestRight, v.rank == 1)
	count(&t.AnyRight, v.rank > 0)
	count(&t.Covered, answerable && answered)
	count(&t.Refused, !answerable && !answered)
	count(&t.RightAnswers, answered && v.rank == 1)
	count(&t.WrongAnswers, answered && v.rank != 1)
	return t
}
