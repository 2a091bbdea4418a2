package training

import (
	"context"
	"errors"
	"runtime"
	"testing"

	"github.com/tabask/tabask/internal/dataset"
)

func numberedExamples(n int) []dataset.Example {
	examples := make([]dataset.Example, n)
	for i := range examples {
		examples[i] = dataset.Example{Line: i, Table: "../examples/olympics.csv"}
	}
	return examples
}

func lineOf(_ context.Context, t task) int { return t.example.Line }

func TestResultsKeepTheirOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	overtaken := make(chan struct{})
	work := func(_ context.Context, next task) int {
		switch next.example.Line {
		case 0:
			<-overtaken
		case 5:
			close(overtaken)
		}
		return next.example.Line
	}
	want := 0
	err := runInOrder(t.Context(), numberedExamples(500), work, func(got int) error {
		if got != want {
			t.Errorf("got result %d, want %d", got, want)
		}
		want++
		return nil
	})
	if err != nil || want != 500 {
		t.Errorf("%d results, %v", want, err)
	}
}

func TestRunStopsEarly(t *testing.T) {
	errFull, emitted := errors.New("full"), 0
	err := runInOrder(t.Context(), numberedExamples(5000), lineOf, func(int) error { emitted++; return errFull })
	if !errors.Is(err, errFull) || emitted != 1 {
		t.Errorf("after an error: %d results, %v", emitted, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	emitted = 0
	err = runInOrder(ctx, numberedExamples(5000), lineOf, func(int) error { emitted++; cancel(); return nil })
	if !errors.Is(err, context.Canceled) || emitted != 1 {
		t.Errorf("after cancelling: %d results, %v", emitted, err)
	}
}

func TestTasksShareATable(t *testing.T) {
	tasks := newTasks(numberedExamples(2))
	first, err := tasks[0].open()
	if second, _ := tasks[1].open(); err != nil || first != second {
		t.Errorf("got %p and %p, %v", first, second, err)
	}
}
