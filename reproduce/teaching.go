package reproduce

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/dataset"
	"github.com/tabask/tabask/internal/logic"
)

// EveryLesson as a stage's limit lets the user teach until the questions run out.
const EveryLesson = math.MaxInt

// TeachingOptions say what the simulated user asks.
type TeachingOptions struct {
	// Questions are files of examples. The user asks these, and teaches after each refusal.
	Questions []string
	// Repeated are files of examples about the same tables, which are asked but never taught.
	Repeated []string
	// Limits are the ascending numbers of lessons for each table at which all questions are scored.
	Limits []int
	// Seed orders the questions.
	Seed uint64
	// Hasty makes the user take the first reading that is offered. Otherwise the user reads it, and
	// keeps it only if it gives the answer and uses the same columns as the example's SQL, if it has any.
	Hasty bool
}

// TeachingStage is how tabask fares with at most Limit lessons for each table.
type TeachingStage struct {
	Limit int
	// Lessons is the number taught, and Unteachable the refusals that led to none, on all tables.
	Lessons, Unteachable int
	// All is the user's questions, and Untaught those of them that have not become lessons.
	All, Untaught, Repeated TeachingTally
}

// TeachingTally counts replies.
type TeachingTally struct {
	// Answerable leaves out the questions that should be declined, and Covered is those of it that were answered.
	Answerable, Covered int
	// Answered, Right and Certain are out of all questions.
	Answered, Right, Certain int
	// WrongCertain describes each certain answer that is not the example's.
	WrongCertain []string
}

// Teaching simulates a user who asks questions in a random order, and teaches the right answer after every refusal.
func Teaching(ctx context.Context, model *tabask.Model, opts TeachingOptions) ([]TeachingStage, error) {
	tables, questions, err := examplesByTable(opts.Questions)
	if err != nil {
		return nil, err
	}
	_, repeated, err := examplesByTable(opts.Repeated)
	if err != nil {
		return nil, err
	}
	stages := make([]TeachingStage, len(opts.Limits))
	for i, limit := range opts.Limits {
		if limit < 0 || i > 0 && limit <= opts.Limits[i-1] {
			return nil, fmt.Errorf("the numbers of lessons must rise from 0 or more, and %d does not", limit)
		}
		stages[i].Limit = limit
	}
	random := rand.New(rand.NewPCG(opts.Seed, 0))
	for _, path := range tables {
		u := user{model: model, hasty: opts.Hasty, lessons: tabask.NewLessons(), questions: questions[path], taught: map[int]bool{}}
		if u.table, err = tabask.Open(path); err != nil {
			return nil, err
		}
		random.Shuffle(len(u.questions), func(i, j int) { u.questions[i], u.questions[j] = u.questions[j], u.questions[i] })
		for i := range stages {
			if err := u.teachUpTo(ctx, stages[i].Limit); err != nil {
				return nil, err
			}
			if err := u.score(ctx, &stages[i], repeated[path]); err != nil {
				return nil, err
			}
		}
	}
	return stages, nil
}

func examplesByTable(files []string) (tables []string, byTable map[string][]dataset.Example, err error) {
	byTable = map[string][]dataset.Example{}
	for _, file := range files {
		examples, err := dataset.Read(file)
		if err != nil {
			return nil, nil, err
		}
		for _, e := range examples {
			path, err := filepath.Abs(e.Table)
			if err != nil {
				return nil, nil, e.Locate(err)
			}
			if byTable[path] == nil {
				tables = append(tables, path)
			}
			byTable[path] = append(byTable[path], e)
		}
	}
	return tables, byTable, nil
}

// user works through the questions about one table.
type user struct {
	model       *tabask.Model
	table       *tabask.Table
	lessons     *tabask.Lessons
	questions   []dataset.Example
	hasty       bool
	asked       int
	taught      map[int]bool // by question
	unteachable int
}

func (u *user) ask(ctx context.Context, e dataset.Example) (*tabask.Reply, error) {
	reply, err := u.model.Ask(ctx, u.table, e.Question, tabask.Options{Lessons: u.lessons, Now: e.Today, Readings: 1})
	if err != nil {
		return nil, e.Locate(err)
	}
	return reply, nil
}

func (u *user) teachUpTo(ctx context.Context, limit int) error {
	for ; u.asked < len(u.questions) && len(u.taught) < limit; u.asked++ {
		e := u.questions[u.asked]
		reply, err := u.ask(ctx, e)
		if err != nil {
			return err
		}
		if reply.Status == tabask.Answered || e.Unanswerable {
			continue
		}
		learned, err := u.teach(ctx, e)
		switch {
		case err != nil:
			return e.Locate(err)
		case learned:
			u.taught[u.asked] = true
		default:
			u.unteachable++
		}
	}
	return nil
}

// teach gives the answer, picks a reading if asked to, and forgets a lesson that says something else.
func (u *user) teach(ctx context.Context, e dataset.Example) (bool, error) {
	teaching := tabask.Teaching{Question: e.Question, Answer: slices.Concat(e.Answer...), Now: e.Today}
	if len(teaching.Answer) == 0 {
		return false, nil
	}
	sql, err := sqlOf(e)
	if err != nil {
		return false, err
	}
	meant := func(r tabask.Reading) bool {
		return u.hasty || e.Matcher().Matches(dataset.Grid(r.Rows)) && (sql == "" || sameColumns(r.Program, sql, u.table.Columns()))
	}
	outcome, err := u.model.Teach(ctx, u.table, u.lessons, teaching)
	if err == nil && slices.ContainsFunc(outcome.Choices, meant) {
		teaching.Reading = 1 + slices.IndexFunc(outcome.Choices, meant)
		outcome, err = u.model.Teach(ctx, u.table, u.lessons, teaching)
	}
	switch {
	case err != nil || outcome.Lesson == nil:
		return false, err
	case !meant(*outcome.Result):
		return false, u.lessons.Forget(ctx, outcome.Lesson.ID)
	}
	return true, nil
}

// sqlOf reads the label that stands in for what the user had in mind.
func sqlOf(e dataset.Example) (string, error) {
	if e.Wiki {
		return "", nil
	}
	content, err := os.ReadFile(e.File)
	if err != nil {
		return "", err
	}
	var label struct {
		SQL string `json:"sql"`
	}
	lines := bytes.Split(bytes.TrimPrefix(content, []byte("\ufeff")), []byte("\n"))
	err = json.Unmarshal(lines[min(e.Line, len(lines))-1], &label)
	return label.SQL, err
}

// sqlToken is a text, a quoted name, or a word with the bracket that makes it a function.
var sqlToken = regexp.MustCompile(`'[^']*'|"[^"]*"|\[[^\]]*\]|\w+\(?`)

func sameColumns(program, sql string, columns []string) bool {
	parsed, err := logic.Parse(program)
	tokens := sqlToken.FindAllString(sql, -1)
	return err == nil && !slices.ContainsFunc(columns, func(name string) bool {
		return usesColumn(parsed, name) != slices.ContainsFunc(tokens, func(token string) bool {
			return strings.EqualFold(strings.Trim(token, `"[]`), name)
		})
	})
}

func usesColumn(e *logic.Expr, name string) bool {
	return e.Op == logic.ColumnRef && e.Text() == name || slices.ContainsFunc(e.Args, func(arg *logic.Expr) bool { return usesColumn(arg, name) })
}

func (u *user) score(ctx context.Context, stage *TeachingStage, repeated []dataset.Example) error {
	stage.Lessons += len(u.taught)
	stage.Unteachable += u.unteachable
	for i, e := range slices.Concat(u.questions, repeated) {
		reply, err := u.ask(ctx, e)
		switch {
		case err != nil:
			return err
		case u.taught[i]:
			stage.All.record(e, reply)
		case i < len(u.questions):
			stage.All.record(e, reply)
			stage.Untaught.record(e, reply)
		default:
			stage.Repeated.record(e, reply)
		}
	}
	return nil
}

func (t *TeachingTally) record(e dataset.Example, reply *tabask.Reply) {
	if !e.Unanswerable {
		t.Answerable++
	}
	if reply.Status != tabask.Answered {
		return
	}
	t.Answered++
	if !e.Unanswerable {
		t.Covered++
	}
	right := e.Matcher().Matches(dataset.Grid(reply.Answer))
	if right {
		t.Right++
	}
	if reply.Certain {
		t.Certain++
	}
	if reply.Certain && !right {
		t.WrongCertain = append(t.WrongCertain, fmt.Sprintf("%s: %q was read as %s", e.ID, e.Question, reply.Readings[0].Program))
	}
}
