// Package lessons keeps what a user has taught, in a file that people can read and edit.
package lessons

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tabask/tabask/internal/logic"
	"github.com/tabask/tabask/internal/table"
	"github.com/tabask/tabask/internal/text"
)

// Lesson is a Question with its Program, a Synonym with its Column, or a Term with its condition as Program.
type Lesson struct {
	ID       int    `yaml:"id"`
	Question string `yaml:"question,omitempty"`
	Synonym  string `yaml:"synonym,omitempty"`
	Term     string `yaml:"term,omitempty"`
	Column   string `yaml:"column,omitempty"`
	Program  string `yaml:"program,omitempty"`
	// Taught is the day that a question's relative dates were read against.
	Taught string `yaml:"taught,omitempty"`
	// Columns are those of the table that it was taught on.
	Columns []string `yaml:"-"`
}

// Day is Taught as a time, and zero if there is none.
func (l Lesson) Day() time.Time {
	day, _ := time.Parse(time.DateOnly, l.Taught)
	return day
}

// Expr is the Program of a lesson from a book, which has been checked. It is nil for a synonym.
func (l Lesson) Expr() *logic.Expr {
	program, _ := logic.Parse(l.Program)
	return program
}

// AppliesTo reports whether a table has every column of the one that the lesson was taught on.
func (l Lesson) AppliesTo(columns []string) bool {
	return !slices.ContainsFunc(l.Columns, func(name string) bool { return !slices.Contains(columns, name) })
}

// Phrase is the words that a synonym or a term defines, and empty for a question.
func (l Lesson) Phrase() string { return l.Synonym + l.Term }

// Repeats reports whether two lessons say the same thing.
func (l Lesson) Repeats(other Lesson) bool {
	return l.Program == other.Program && l.Column == other.Column && text.Fold(l.Question) == text.Fold(other.Question) && l.samePhrase(other)
}

// Equal reports whether two lessons are alike in every field.
func (l Lesson) Equal(other Lesson) bool {
	return l.ID == other.ID && l.Question == other.Question && l.Synonym == other.Synonym && l.Term == other.Term &&
		l.Column == other.Column && l.Program == other.Program && l.Taught == other.Taught && slices.Equal(l.Columns, other.Columns)
}

func (l Lesson) samePhrase(other Lesson) bool {
	return slices.Equal(text.Lemmas(l.Phrase()), text.Lemmas(other.Phrase()))
}

func (l Lesson) check() error {
	switch {
	case l.ID < 1:
		return errors.New("its id must be 1 or more")
	case len(l.Columns) == 0:
		return errors.New("its table has no columns")
	case l.Taught != "" && l.Day().IsZero():
		return fmt.Errorf("%q is not a date such as 2025-06-15", l.Taught)
	case l.Synonym != "" && l.Column != "" && l.Question+l.Term+l.Program == "":
		return nil
	case (l.Question == "") == (l.Term == "") || l.Program == "" || l.Synonym+l.Column != "":
		return errors.New("it must have a question and a program, a term and a program, or a synonym and a column")
	}
	program, err := logic.Parse(l.Program)
	if err != nil {
		return err
	}
	header, err := table.New("", l.Columns, nil)
	if err != nil {
		return err
	}
	if l.Term != "" {
		return CheckCondition(program, header)
	}
	return logic.Check(program, header)
}

// CheckCondition reports why an expression does not choose rows of a table.
func CheckCondition(condition *logic.Expr, t *table.Table) error {
	if condition.Type() != logic.Rows {
		return fmt.Errorf("%s is a %s, but a term must be a set of rows", condition, condition.Type())
	}
	return logic.Check(CountOf(condition), t)
}

// CountOf is the program that counts the rows of a condition.
func CountOf(condition *logic.Expr) *logic.Expr {
	return logic.Call(logic.Of, logic.Call(logic.Count), condition)
}

// Book is the lessons of a store at one time. A book that a [Store] has handed out never changes.
type Book struct {
	// Lessons are in the order of their ids.
	Lessons []Lesson
	// lastID outlives its lesson, so that an id never comes to mean another.
	lastID int
}

// For lists the lessons that apply to a table.
func (b *Book) For(columns []string) []Lesson {
	return slices.DeleteFunc(slices.Clone(b.Lessons), func(l Lesson) bool { return !l.AppliesTo(columns) })
}

// Add gives a lesson an id and keeps it, unless the book has it already. A definition replaces those of the
// same words for the same columns.
func (b *Book) Add(lesson Lesson) (kept Lesson, replaced []Lesson) {
	for _, old := range slices.Backward(b.For(lesson.Columns)) {
		if old.Repeats(lesson) {
			return old, nil
		}
		if lesson.Phrase() != "" && old.samePhrase(lesson) {
			break // it overrules any older definition
		}
	}
	b.Lessons = slices.DeleteFunc(b.Lessons, func(old Lesson) bool {
		redefined := lesson.Phrase() != "" && old.AppliesTo(lesson.Columns) && lesson.AppliesTo(old.Columns) && old.samePhrase(lesson)
		if redefined {
			replaced = append(replaced, old)
		}
		return redefined
	})
	b.lastID++
	lesson.ID = b.lastID
	b.Lessons = append(b.Lessons, lesson)
	return lesson, replaced
}

// Forget removes some lessons, or none if one of them is not there.
func (b *Book) Forget(ids []int) error {
	for _, id := range ids {
		if !slices.ContainsFunc(b.Lessons, func(l Lesson) bool { return l.ID == id }) {
			return fmt.Errorf("there is no lesson %d", id)
		}
	}
	b.Lessons = slices.DeleteFunc(b.Lessons, func(l Lesson) bool { return slices.Contains(ids, l.ID) })
	return nil
}
