package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tabask/tabask"
)

const loadClients = 32

// exercise is a question about an uploaded table, with the first reading that it had before any lesson.
type exercise struct {
	Question string `json:"question"`
	Table    string `json:"table"`

	path, body, column, program string
}

// load has many clients ask and teach at once.
type load struct {
	client
	exercises []exercise
	// teachEvery requests, one is a lesson: a new synonym and a question's reading, by turns.
	teachEvery int

	mu     sync.Mutex
	asked  int
	taught map[int]tabask.Lesson
}

func newLoad(c client, exercises []exercise, teachEvery int) *load {
	paths := map[string]string{}
	for i := range exercises {
		e := &exercises[i]
		if paths[e.Table] == "" {
			paths[e.Table] = c.upload(filepath.Base(e.Table), string(must(os.ReadFile(e.Table))))
		}
		e.path, e.body = paths[e.Table], toJSON(question{Question: e.Question})
		e.column = call[tableDetails](c, "GET "+e.path, "").Columns[0]
		if reply := call[tabask.Reply](c, "POST "+e.path+"/ask", e.body); reply.Status == tabask.Answered {
			e.program = reply.Readings[0].Program
		}
	}
	return &load{client: c, exercises: exercises, teachEvery: teachEvery, taught: map[int]tabask.Lesson{}}
}

// run makes requests for as long as more says to.
func (l *load) run(more func() bool) {
	turns := make(chan int)
	var clients sync.WaitGroup
	for range loadClients {
		clients.Go(func() {
			for turn := range turns {
				if lesson := turn / l.teachEvery; turn%l.teachEvery == 0 {
					l.teach(lesson)
				} else {
					l.ask(l.exercises[(turn-lesson)%len(l.exercises)])
				}
			}
		})
	}
	for turn := 0; more(); turn++ {
		turns <- turn
	}
	close(turns)
	clients.Wait()
}

func (l *load) post(path, body string) ([]byte, bool) {
	r, err := l.try("POST "+path, strings.NewReader(body))
	if err != nil || r.status != http.StatusOK {
		l.Errorf("%s: %s (%v)", body, r, err)
		return nil, false
	}
	return r.body, true
}

func (l *load) ask(e exercise) {
	if _, ok := l.post(e.path+"/ask", e.body); ok {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.asked++
	}
}

func (l *load) teach(n int) {
	const stride = 37 // spreads the lessons over the tables
	e := l.exercises[n/2*stride%len(l.exercises)]
	teaching := tabask.Teaching{Question: e.Question, Program: e.program}
	if n%2 == 0 || e.program == "" {
		teaching = tabask.Teaching{Synonym: madeUpWord(n), Column: e.column}
	}
	body, ok := l.post(e.path+"/teach", toJSON(teaching))
	var taught tabask.Taught
	if !ok || json.Unmarshal(body, &taught) != nil || taught.Lesson == nil {
		l.Errorf("%+v was not learned: %s", teaching, body)
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if other, used := l.taught[taught.Lesson.ID]; used && toJSON(other) != toJSON(taught.Lesson) {
		l.Errorf("%+v and %+v have the same id", other, taught.Lesson)
	}
	l.taught[taught.Lesson.ID] = *taught.Lesson
}

// madeUpWord is different for each number, and has no ending that could be taken off.
func madeUpWord(n int) string {
	return "zq" + strings.Map(func(digit rune) rune { return rune("bcfghjkmpv"[digit-'0']) }, fmt.Sprint(n)) + "q"
}

// checkLessons reads the file afresh: it must hold exactly the lessons that the clients were told of.
func (l *load) checkLessons(path string) {
	kept := must(must(tabask.OpenLessons(path)).List(nil))
	if len(kept) != len(l.taught) || slices.ContainsFunc(kept, func(k tabask.Lesson) bool { return toJSON(k) != toJSON(l.taught[k.ID]) }) {
		l.Errorf("the file's %d lessons are not the %d that were taught", len(kept), len(l.taught))
	}
}

func everydayExercises() (exercises []exercise) {
	for table, questions := range map[string][]string{
		"orders.csv":   {"total amount by region", "how many rows have product lamp?", "what is the average quantity?"},
		"olympics.csv": {"When did China host the Olympics?", "which city had the most nations?"},
		"loans.csv":    {"total late fee by branch", "how many different authors are there?"},
	} {
		for _, q := range questions {
			exercises = append(exercises, exercise{Question: q, Table: example(table)})
		}
	}
	return exercises
}

func TestManyClientsAskAndTeach(t *testing.T) {
	const requests, teachEvery = 640, 5
	path := filepath.Join(t.TempDir(), "lessons.yaml")
	l := newLoad(start(t, newServer(Config{Lessons: must(tabask.OpenLessons(path))})), everydayExercises(), teachEvery)
	sent := 0
	l.run(func() bool { sent++; return sent <= requests })
	l.checkLessons(path)
	if lessons := requests / teachEvery; l.asked != requests-lessons || len(l.taught) < lessons/2 {
		t.Errorf("%d questions were asked and %d lessons kept", l.asked, len(l.taught))
	}
	for _, e := range l.exercises {
		if reply := call[tabask.Reply](l.client, "POST "+e.path+"/ask", e.body); e.program != "" && !reply.Certain {
			t.Errorf("%q was taught, but is not certain", e.Question)
		}
	}
}

// BenchmarkLoad has one lesson in every 20 requests. TABASK_LOAD_EXAMPLES names a JSON Lines file of other
// questions. TABASK_LOAD_URL is that of a `tabask serve` to use, and TABASK_LOAD_LESSONS its new lessons file.
func BenchmarkLoad(b *testing.B) {
	exercises := everydayExercises()
	if path := os.Getenv("TABASK_LOAD_EXAMPLES"); path != "" {
		exercises = nil
		for line := range strings.Lines(string(must(os.ReadFile(path)))) {
			var e exercise
			if err := json.Unmarshal([]byte(line), &e); err != nil {
				b.Fatal(err)
			}
			e.Table = filepath.Join(filepath.Dir(path), e.Table)
			exercises = append(exercises, e)
		}
	}
	path := cmp.Or(os.Getenv("TABASK_LOAD_LESSONS"), filepath.Join(b.TempDir(), "lessons.yaml"))
	c := connect(b, os.Getenv("TABASK_LOAD_URL"))
	if c.url == "" {
		c = start(b, newServer(Config{Lessons: must(tabask.OpenLessons(path))}))
	}
	l := newLoad(c, exercises, 20)
	l.run(b.Loop)
	l.checkLessons(path)
	b.ReportMetric(float64(l.asked)/b.Elapsed().Seconds(), "questions/s")
	b.ReportMetric(float64(l.asked), "questions")
	b.ReportMetric(float64(len(l.taught)), "lessons")
}
