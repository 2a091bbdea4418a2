package lessons

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
	"pgregory.net/rapid"
)

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func bookOf(t *testing.T, s *Store) *Book {
	t.Helper()
	book, err := s.Book()
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func synonym(word, column string, more ...string) Lesson {
	return Lesson{Synonym: word, Column: column, Columns: append([]string{"A", "B"}, more...)}
}

func add(ctx context.Context, s *Store, word string) error {
	return s.Update(ctx, func(b *Book) error { b.Add(synonym(word, "A")); return nil })
}

func ids(list []Lesson) (ids []int) {
	for _, l := range list {
		ids = append(ids, l.ID)
	}
	return ids
}

// Users have files like this one. Never change it: add another for a new format.
func TestFormat1StillOpens(t *testing.T) {
	orders := []string{"Date", "Region", "Product", "Quantity", "Amount"}
	want := []Lesson{
		{ID: 1, Question: "how much did we make in the north", Program: `of(sum(Amount), is(Region, "North"))`, Taught: "2025-06-15", Columns: orders},
		{ID: 2, Question: "When did China host the Olympics?", Program: "R[Year].Country.China", Taught: "2025-06-16", Columns: []string{"Year", "Country", "City", "Nations"}},
		{ID: 3, Synonym: "haul", Column: "Amount", Taught: "2025-06-15", Columns: orders},
		{ID: 4, Term: "big order", Program: "greater(Quantity, 50)", Taught: "2025-06-15", Columns: orders},
	}
	book := bookOf(t, open(t, "testdata/format1.yaml"))
	if !slices.EqualFunc(book.Lessons, want, Lesson.Equal) || book.lastID != 5 {
		t.Errorf("got %+v", book)
	}
	if got := ids(book.For([]string{"Note", "Amount", "Quantity", "Product", "Region", "Date"})); !slices.Equal(got, []int{1, 3, 4}) {
		t.Errorf("with a column added and the rest reordered, got lessons %v", got)
	}
	if got := book.For(orders[1:]); len(got) != 0 {
		t.Errorf("with a column missing, got %v", got)
	}
}

func TestAnyTextSurvivesTheFile(t *testing.T) {
	words := rapid.OneOf(rapid.StringN(1, 30, -1), rapid.SampledFrom([]string{"null", "~", "no", "2024", "a: b", "[x], y", "# c", "<<"}))
	rapid.Check(t, func(t *rapid.T) {
		line := func(label string) string { return strings.Join(strings.Fields(words.Draw(t, label)), " ") }
		want := Lesson{ID: 1, Synonym: line("word"), Column: line("column")}
		if want.Synonym == "" || want.Column == "" {
			t.Skip()
		}
		want.Columns = []string{want.Column}
		data, err := encoder{}.encode(&Book{Lessons: []Lesson{want}})
		if err != nil {
			t.Fatal(err)
		}
		if book, err := decode(data); err != nil || !book.Lessons[0].Equal(want) {
			t.Fatalf("%s gave %+v, %v", data, book, err)
		}
	})
}

func TestDamagedFilesAreRefusedAndLeftAlone(t *testing.T) {
	const head = "tabask-lessons: 1\ntables:\n- columns: [A]\n  lessons:\n"
	for content, want := range map[string]string{
		"Year,City\n2008,Beijing\n":                                                     "not a lessons file",
		"tabask-lessons: 2\nshelves: []\n":                                              "format 2",
		"tabask-lessons: 1\n---\nmore\n":                                                "one YAML document",
		head + "  - {id: 1, synonim: x}\n":                                              "line 5",
		head + "  - {id: 1, question: x}\n":                                             "lesson 1: it must have",
		head + "  - {synonym: x, column: A}\n":                                          "id must be",
		head + "  - {id: 1, question: x, program: 'of(count()'}\n":                      "lesson 1: expected",
		head + "  - {id: 1, question: x, program: 'of()'}\n":                            "takes 2 arguments",
		head + "  - {id: 1, term: x, program: 'is(B, 1)'}\n":                            `no column "B"`,
		head + "  - {id: 1, synonym: x, column: A, taught: soon}\n":                     "not a date",
		head + "  - {id: 1, synonym: x, column: A}\n  - {id: 1, synonym: y, column: A}": "two lessons have the id 1",
	} {
		path := filepath.Join(t.TempDir(), "lessons.yaml")
		s := open(t, path)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		err := add(t.Context(), s, "word")
		after, _ := os.ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), want) || string(after) != content {
			t.Errorf("%q: got %v and %q, want an error with %q", content, err, after, want)
		}
	}
}

func TestAddAndForget(t *testing.T) {
	var b Book
	for i, step := range []struct {
		lesson   Lesson
		id       int
		replaced []int
	}{
		{synonym("haul", "A"), 1, nil},
		{synonym("Hauls", "A", "C"), 1, nil},
		{synonym("haul", "B"), 2, []int{1}},
		{synonym("haul", "C", "C"), 3, nil},
		{synonym("haul", "B", "C"), 4, []int{3}},
	} {
		if kept, replaced := b.Add(step.lesson); kept.ID != step.id || !slices.Equal(ids(replaced), step.replaced) {
			t.Errorf("step %d: kept %d and replaced %v", i, kept.ID, ids(replaced))
		}
	}
	if err := b.Forget([]int{2, 9}); err == nil || len(b.Lessons) != 2 {
		t.Errorf("forgetting a lesson that is not there: %v, %v", err, b.Lessons)
	}
	if err := b.Forget([]int{4}); err != nil {
		t.Fatal(err)
	}
	if kept, _ := b.Add(synonym("loot", "A")); kept.ID != 5 {
		t.Errorf("id %d was used again", kept.ID)
	}
}

func TestWritersLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "lessons.yaml")
	reader := open(t, path)
	var writers sync.WaitGroup
	for writer := range 4 {
		s := open(t, path)
		writers.Go(func() {
			for i := range 5 {
				_, readErr := reader.Book()
				if err := errors.Join(readErr, add(t.Context(), s, fmt.Sprint("word ", writer, i))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if book := bookOf(t, reader); len(book.Lessons) != 20 || book != bookOf(t, reader) {
		t.Errorf("got %d lessons, or a new book for the same file", len(book.Lessons))
	}
}

func TestWaitingForTheLockCanBeCancelled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lessons.yaml")
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		t.Fatal(err)
	}
	defer lock.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	if err := add(ctx, open(t, path), "word"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAKillLosesNothing(t *testing.T) {
	const variable = "TABASK_TEST_WRITE_TO"
	if path := os.Getenv(variable); path != "" {
		for i, s := 0, open(t, path); add(t.Context(), s, fmt.Sprint("word ", os.Getpid(), i)) == nil; i++ {
			fmt.Println("saved")
		}
		return
	}
	path, saved := filepath.Join(t.TempDir(), "lessons.yaml"), 0
	for round := range 5 {
		writer := exec.Command(os.Args[0], "-test.run=^TestAKillLosesNothing$")
		writer.Env = append(os.Environ(), variable+"="+path)
		out, err := writer.StdoutPipe()
		if err := errors.Join(err, writer.Start()); err != nil {
			t.Fatal(err)
		}
		for n, lines := 0, bufio.NewScanner(out); lines.Scan(); n++ {
			if saved++; n == round {
				_ = writer.Process.Kill()
			}
		}
		_ = writer.Wait()
		if got := len(bookOf(t, open(t, path)).Lessons); got < saved {
			t.Fatalf("%d lessons were saved, and %d are there", saved, got)
		}
	}
	if err := os.WriteFile(path+".new", []byte("tabask-less"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := add(t.Context(), open(t, path), "after"); err != nil {
		t.Errorf("with half a draft left over: %v", err)
	}
}

func TestALinkStaysALink(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "shared.yaml"), filepath.Join(t.TempDir(), "lessons.yaml")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if err := add(t.Context(), open(t, link), "word"); err != nil || len(bookOf(t, open(t, target)).Lessons) != 1 {
		t.Errorf("the lesson did not reach the link's target: %v", err)
	}
}
