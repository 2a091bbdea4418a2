package tabask

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tabask/tabask/internal/decide"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
)

// inquiry is the work on one question, whether it is asked or taught.
type inquiry struct {
	model   *Model
	table   *Table
	visit   visit
	options Options
	// course is made again whenever the table turns out to have changed.
	course *course
}

func (m *Model) inquire(ctx context.Context, t *Table, opts Options) (*inquiry, error) {
	v, err := t.store.visit(ctx)
	if err != nil {
		return nil, err
	}
	opts.Now = cmp.Or(opts.Now, time.Now())
	in := &inquiry{model: m, table: t, visit: v, options: opts}
	in.course, err = m.courseFor(t, opts.Lessons)
	return in, err
}

// link links a question, once the store has found what its words may name.
func (in *inquiry) link(question string, thorough bool) (q *link.Question, err error) {
	for q == nil || in.visit.review(q, thorough) {
		if in.course, err = in.model.courseFor(in.table, in.options.Lessons); err != nil {
			return nil, err
		}
		if q, err = in.visit.Link(in.course.linker, question, in.options.Now); err != nil {
			return nil, err
		}
	}
	followDateOrder(q, in.table.data)
	return q, in.visit.Err()
}

// verdict is a question with the readings that can be shown, best first. The reply has none of them yet.
type verdict struct {
	question *link.Question
	readings []parser.Candidate
	reply    *Reply
}

// judge reads a question. It neither declines nor ignores a word for want of a value that the store could have found.
func (in *inquiry) judge(question string) (verdict, error) {
	for thorough := false; ; thorough = true {
		q, err := in.link(question, thorough)
		if err != nil {
			return verdict{}, err
		}
		v := in.weigh(q)
		settled := v.reply == nil || v.reply.Reason == "" && len(decide.Unused(q, v.readings[0])) == 0
		if settled || !in.visit.review(q, true) {
			return v, in.visit.Err()
		}
	}
}

// weigh gives no reply if the store fails.
func (in *inquiry) weigh(q *link.Question) verdict {
	readings, proof := in.readings(q)
	if in.visit.Err() != nil {
		return verdict{}
	}
	gate := in.model.learned.Gate
	minConfidence := *cmp.Or(in.options.MinConfidence, &gate.Threshold)
	reply := &Reply{Status: Declined}
	switch {
	case proof == nil:
		decision := gate.Decide(q, readings, minConfidence)
		reply.Confidence, reply.Reason = decision.Confidence, decision.Reason
	case readings[0].Result.Len() == 0:
		reply.Reason = "no row matches: " + logic.English(readings[0].Program)
	default:
		reply.Confidence, reply.Certain, reply.Proof = 1, true, proof
	}
	v := verdict{question: q, reply: reply}
	for i, reading := range readings {
		objection := in.visit.obstacle(reading, i == 0)
		if objection == "" {
			v.readings = append(v.readings, reading)
			if i == 0 && minConfidence > 0 {
				objection = in.visit.objection(q, reading)
			}
		}
		if i == 0 && objection != "" {
			v.reply = &Reply{Status: Declined, Reason: joinReasons(reply.Reason, objection)}
		}
	}
	return v
}

func joinReasons(first, second string) string {
	if first == "" {
		return second
	}
	return first + "; also, " + second
}

// readings lists a question's readings, best first. If there is a proof, it is of the first.
func (in *inquiry) readings(q *link.Question) (readings []parser.Candidate, proof []Lesson) {
	candidates := in.parse(q, in.model.setup.Beam)
	program, proof := in.course.prove(q)
	if program != nil {
		for i := range candidates {
			candidates[i].Probability = 0
		}
		candidates = slices.Insert(candidates, 0, in.vouchedFor(q, program))
	}
	return parser.Readings(candidates), proof
}

// vouchedFor is a program that the user or a proof has given for the whole of a question.
func (in *inquiry) vouchedFor(q *link.Question, program *logic.Expr) parser.Candidate {
	return parser.Candidate{Program: program, Result: in.visit.Run(program), Probability: 1, Explained: link.Range(0, len(q.Tokens))}
}

func (in *inquiry) parse(q *link.Question, beam parser.Beam) []parser.Candidate {
	p := in.model.parsers.Get().(*parser.Parser)
	defer in.model.parsers.Put(p)
	setup := in.model.setup
	if beam != setup.Beam {
		setup.Beam, setup.Macros = beam, nil
		return p.Parse(q, in.visit, setup) // the unlikely programs are wanted too
	}
	return in.visit.candidates(func(runner parser.Runner) []parser.Candidate { return p.Parse(q, runner, setup) })
}
