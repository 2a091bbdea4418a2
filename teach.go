package tabask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tabask/tabask/internal/lessons"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/parser"
	"github.com/tabask/tabask/internal/text"
)

// Teaching is one thing to learn: a Question with its Answer, Reading or Program; a Synonym with its
// Column; or a Term with its Meaning.
type Teaching struct {
	Question string `json:"question,omitempty"`
	// Answer is the right values. An answer with several columns is given row after row.
	Answer []string `json:"answer,omitempty"`
	// Reading, counted from 1, is one of those that [Model.Ask] gives with the same lessons. Beside an Answer
	// or a Meaning, it is one of [Taught.Choices].
	Reading int    `json:"reading,omitempty"`
	Program string `json:"program,omitempty"`

	Synonym string `json:"synonym,omitempty"`
	Column  string `json:"column,omitempty"`

	Term string `json:"term,omitempty"`
	// Meaning is a condition on rows, in plain words such as "Quantity over 50", or as a program.
	Meaning string `json:"meaning,omitempty"`

	// Now is the time that "last month" is read against. It defaults to the present.
	Now time.Time `json:"-"`
}

// Taught is what came of a teaching.
type Taught struct {
	// Lesson is what was learned, or was known already. If it is nil, Reason says why.
	Lesson *Lesson `json:"lesson"`
	Reason string  `json:"reason,omitempty"`
	// Result is what the lesson gives on this table: a question's answer, or the count of a term's rows.
	Result *Reading `json:"result,omitempty"`
	// Choices are the readings that fit, when the words don't settle which is meant. Teach again with
	// [Teaching.Reading] set to one.
	Choices []Reading `json:"choices,omitempty"`
	// Replaced are the earlier definitions of the same words.
	Replaced []Lesson `json:"replaced,omitempty"`
	// Contradictions are as from [Model.Contradictions], now that the lesson is among them.
	Contradictions [][]Lesson `json:"contradictions,omitempty"`
}

// ErrBadTeaching is wrapped by the errors of [Model.Teach] that the teaching itself is to blame for.
var ErrBadTeaching = errors.New("can't teach that")

// Teach adds a lesson about a table. That no reading fits, or that several do, is an outcome and not an error.
func (m *Model) Teach(ctx context.Context, t *Table, taught *Lessons, teaching Teaching) (*Taught, error) {
	if taught == nil {
		return nil, errors.New("there are no lessons to add to")
	}
	in, err := m.inquire(ctx, t, Options{Lessons: taught, Now: teaching.Now})
	if err != nil {
		return nil, err
	}
	teaching.Now = in.options.Now
	lesson, outcome, err := tutor{in, teaching}.draft()
	if failure := in.visit.Err(); failure != nil {
		return nil, failure
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadTeaching, err)
	}
	if outcome.Reason != "" {
		return outcome, nil
	}
	lesson.Columns, lesson.Taught = t.Columns(), teaching.Now.Format(time.DateOnly)
	err = taught.store.Update(ctx, func(book *lessons.Book) error {
		kept, replaced := book.Add(lesson)
		outcome.Lesson, outcome.Replaced = new(describeLesson(kept)), describeLessons(replaced)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if outcome.Contradictions, err = m.Contradictions(t, taught); err != nil {
		return nil, err
	}
	return outcome, nil
}

// tutor turns one teaching into a lesson.
type tutor struct {
	*inquiry
	Teaching
}

// draft gives the lesson to keep, unless the outcome has a reason not to.
func (t tutor) draft() (lessons.Lesson, *Taught, error) {
	lesson := lessons.Lesson{Question: oneLine(t.Question), Synonym: oneLine(t.Synonym), Term: oneLine(t.Term)}
	var found finding
	var err error
	switch {
	case lesson.Synonym != "" && t.Question+t.Term+t.Meaning+t.Program == "" && len(t.Answer) == 0 && t.Reading == 0:
		lesson.Column, err = t.column()
		return lesson, &Taught{}, cmp.Or(t.checkPhrase(lesson.Synonym), err)
	case lesson.Term != "" && t.Question+t.Synonym+t.Column+t.Program == "" && len(t.Answer) == 0:
		if err = t.checkPhrase(lesson.Term); err == nil {
			found, err = t.findCondition()
		}
	case lesson.Question != "" && t.Synonym+t.Column+t.Term+t.Meaning == "":
		found, err = t.findProgram()
	default:
		err = errors.New("give one of a question, a synonym with its column, or a term with its meaning")
	}
	if err != nil {
		return lesson, nil, err
	}
	if t.Reading != 0 && len(found.choices) > 0 {
		chosen, err := nth(found.choices, t.Reading)
		if err != nil {
			return lesson, nil, err
		}
		found.choices, found.doubt = []parser.Candidate{chosen}, ""
	}
	outcome := &Taught{Reason: found.doubt}
	if found.doubt != "" {
		for _, choice := range found.choices {
			outcome.Choices = append(outcome.Choices, t.reading(found.question, choice))
		}
		return lesson, outcome, nil
	}
	program := found.choices[0].Program
	if lesson.Term != "" {
		program = program.Args[1]
	}
	lesson.Program, outcome.Result = program.String(), new(t.reading(found.question, found.choices[0]))
	return lesson, outcome, nil
}

// finding is the programs that a teaching may mean. Unless there is a doubt, it means the first.
type finding struct {
	question *link.Question
	choices  []parser.Candidate
	doubt    string
}

func (t tutor) findProgram() (finding, error) {
	if t.Program == "" && len(t.Answer) == 0 && t.Reading != 0 {
		v, err := t.judge(t.Question)
		if err == nil {
			_, err = nth(v.readings, t.Reading)
		}
		return finding{question: v.question, choices: v.readings}, err
	}
	q, err := t.link(t.Question, true)
	switch {
	case err != nil:
		return finding{}, err
	case t.Program != "" && len(t.Answer) == 0 && t.Reading == 0:
		program, err := logic.Parse(t.Program)
		if err != nil {
			return finding{}, err
		}
		if err := logic.Check(program, t.table.data); err != nil {
			return finding{}, err
		}
		return t.given(q, program), nil
	case t.Program == "" && len(t.Answer) > 0:
		return t.searchForAnswer(q), nil
	}
	return finding{}, errors.New("a question is taught with just one of an answer, a reading or a program")
}

func (t tutor) given(q *link.Question, program *logic.Expr) finding {
	reading := t.vouchedFor(q, program)
	if obstacle := t.visit.obstacle(reading, true); obstacle != "" {
		return finding{doubt: obstacle}
	}
	return finding{question: q, choices: []parser.Candidate{reading}}
}

// call is how a program begins, and plain words don't.
var call = regexp.MustCompile(`^\s*[a-z_]+\(`)

// findCondition finds programs that count the rows which a term means.
func (t tutor) findCondition() (finding, error) {
	if len(text.Tokens(t.Meaning)) == 0 {
		return finding{}, errors.New("give the term a meaning")
	}
	if !call.MatchString(t.Meaning) {
		return t.searchForCondition()
	}
	condition, err := logic.Parse(t.Meaning)
	if err != nil {
		return finding{}, err
	}
	if err := lessons.CheckCondition(condition, t.table.data); err != nil {
		return finding{}, err
	}
	q, err := t.course.linker.Link(t.Term, t.Now)
	if err != nil {
		return finding{}, err
	}
	return t.given(q, lessons.CountOf(condition)), nil
}

func (t tutor) checkPhrase(phrase string) error {
	q, err := t.course.linker.Link(phrase, t.Now)
	switch {
	case errors.Is(err, link.ErrLong):
		return errors.New("the phrase is longer than a question may be")
	case err != nil || q.Stops.Len() == len(q.Tokens):
		return fmt.Errorf("%q has no word that could be given a meaning", phrase)
	}
	return nil
}

// column finds the column of a synonym, whatever its case unless that tells two apart.
func (t tutor) column() (string, error) {
	names, want := t.table.Columns(), oneLine(t.Column)
	if slices.Contains(names, want) {
		return want, nil
	}
	alike := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return text.Fold(name) != text.Fold(want) })
	if len(alike) != 1 {
		return "", fmt.Errorf("the table has no column %q; its columns are %s", want, strings.Join(names, ", "))
	}
	return alike[0], nil
}

func oneLine(s string) string { return strings.Join(strings.Fields(strings.ToValidUTF8(s, " ")), " ") }
