package tabask

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tabask/tabask/internal/lessons"
	"github.com/tabask/tabask/internal/logic"
)

// Lessons are what a user has taught, for any number of tables. A lesson applies to every table that has
// all the columns of the one it was taught on. Lessons are safe for concurrent use.
type Lessons struct{ store *lessons.Store }

// Lesson is a Question with its Program, a Synonym with its Column, or a Term with its condition as Program.
type Lesson struct {
	// ID names the lesson for [Lessons.Forget]. It is never used again.
	ID       int    `json:"id"`
	Question string `json:"question,omitempty"`
	Synonym  string `json:"synonym,omitempty"`
	Term     string `json:"term,omitempty"`
	Column   string `json:"column,omitempty"`
	Program  string `json:"program,omitempty"`
	// English is the meaning in words.
	English string `json:"english"`
	// Columns are those of the table that it was taught on.
	Columns []string `json:"columns"`
}

// DefaultLessonsPath is the file in the user's config folder where the command keeps lessons.
func DefaultLessonsPath() (string, error) {
	folder, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("no config folder to keep lessons in: %w", err)
	}
	return filepath.Join(folder, "tabask", "lessons.yaml"), nil
}

// OpenLessons uses the lessons in a file, which is created when the first is taught. What other processes
// write to it is seen at once, and is never overwritten.
func OpenLessons(path string) (*Lessons, error) {
	store, err := lessons.Open(path)
	if err != nil {
		return nil, err
	}
	return &Lessons{store}, nil
}

// NewLessons makes lessons that are kept only in memory.
func NewLessons() *Lessons { return &Lessons{&lessons.Store{}} }

// List gives the lessons that apply to a table, or all of them if it is nil, oldest first.
func (l *Lessons) List(t *Table) ([]Lesson, error) {
	book, err := l.store.Book()
	if err != nil {
		return nil, err
	}
	if t == nil {
		return describeLessons(book.Lessons), nil
	}
	return describeLessons(book.For(t.Columns())), nil
}

// Forget removes the lessons with these ids, or none if one of them is not there.
func (l *Lessons) Forget(ctx context.Context, ids ...int) error {
	return l.store.Update(ctx, func(book *lessons.Book) error { return book.Forget(ids) })
}

func describeLessons(list []lessons.Lesson) []Lesson {
	described := make([]Lesson, len(list))
	for i, l := range list {
		described[i] = describeLesson(l)
	}
	return described
}

func describeLesson(l lessons.Lesson) Lesson {
	return Lesson{
		ID: l.ID, Question: l.Question, Synonym: l.Synonym, Term: l.Term, Column: l.Column, Program: l.Program,
		English: meaningOf(l), Columns: slices.Clone(l.Columns),
	}
}

func meaningOf(l lessons.Lesson) string {
	if l.Synonym != "" {
		return "the column " + l.Column
	}
	return logic.English(l.Expr())
}
