package tabask

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/tabask/tabask/internal/certain"
	"github.com/tabask/tabask/internal/lessons"
	"github.com/tabask/tabask/internal/link"
	"github.com/tabask/tabask/internal/logic"
)

// course is the lessons that apply to one table, ready for asking. It never changes.
type course struct {
	linker *link.Linker
	// examples are the taught questions, in the prover's order. Without any, there is no prover.
	examples []lessons.Lesson
	prover   *certain.Prover
}

// cachedCourse builds a course once, however many questions are waiting for it.
type cachedCourse struct {
	linker  *link.Linker
	book    *lessons.Book
	applied []lessons.Lesson
	get     func() *course
}

func (m *Model) courseFor(t *Table, taught *Lessons) (*course, error) {
	linker := t.linkerFor(m.learned.Vectors)
	if taught == nil {
		return &course{linker: linker}, nil
	}
	book, err := taught.store.Book()
	if err != nil {
		return nil, err
	}
	old := t.course.Load()
	if old != nil && old.linker == linker && old.book == book {
		return old.get(), nil
	}
	fresh := &cachedCourse{linker: linker, book: book, applied: book.For(t.Columns())}
	if old != nil && old.linker == linker && slices.EqualFunc(old.applied, fresh.applied, lessons.Lesson.Equal) {
		fresh.get = old.get // only other tables' lessons have changed
	} else {
		fresh.get = sync.OnceValue(func() *course { return newCourse(t, linker, fresh.applied) })
	}
	if !t.course.CompareAndSwap(old, fresh) {
		if other := t.course.Load(); other.linker == linker && other.book == book {
			return other.get(), nil
		}
	}
	return fresh.get(), nil
}

func newCourse(t *Table, linker *link.Linker, applied []lessons.Lesson) *course {
	var glossary link.Glossary
	for _, l := range slices.Backward(applied) { // the newest definition counts
		if l.Phrase() != "" {
			glossary = append(glossary, link.Definition{Phrase: l.Phrase(), Column: l.Column, Condition: l.Expr()})
		}
	}
	c := &course{linker: linker.With(glossary)}
	var linked []certain.Lesson
	for _, l := range applied {
		// Only a definition, or a question that was edited by hand, fails to link.
		if q, err := c.linker.Link(l.Question, cmp.Or(l.Day(), time.Now())); err == nil {
			c.examples, linked = append(c.examples, l), append(linked, certain.Lesson{Question: q, Program: l.Expr()})
		}
	}
	if len(linked) > 0 {
		c.prover = certain.Learn(t.data, linked)
	}
	return c
}

// prove gives the program that the lessons determine and those that prove it, or else nil.
func (c *course) prove(q *link.Question) (*logic.Expr, []Lesson) {
	if c.prover == nil {
		return nil, nil
	}
	proof, ok := c.prover.Prove(q)
	if !ok {
		return nil, nil
	}
	return proof.Program, c.describe(proof.Lessons)
}

func (c *course) describe(examples []int) []Lesson {
	described := make([]Lesson, len(examples))
	for i, example := range examples {
		described[i] = describeLesson(c.examples[example])
	}
	return described
}

// Contradictions lists each set of a table's lessons that can't all be right. None of them certifies anything.
func (m *Model) Contradictions(t *Table, taught *Lessons) ([][]Lesson, error) {
	c, err := m.courseFor(t, taught)
	if err != nil || c.prover == nil {
		return nil, err
	}
	var sets [][]Lesson
	for _, conflict := range c.prover.Conflicts() {
		sets = append(sets, c.describe(conflict))
	}
	return sets, nil
}
