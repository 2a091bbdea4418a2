package training

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tabask/tabask"
	"github.com/tabask/tabask/internal/dataset"
)

// lookahead is how many finished results for each core may wait behind a slow one.
const lookahead = 32

// task is an example, and the way to a table that it shares with others.
type task struct {
	example dataset.Example
	open    func() (*tabask.Table, error)
}

func newTasks(examples []dataset.Example) []task {
	tasks := make([]task, len(examples))
	openers := map[string]func() (*tabask.Table, error){}
	for i, e := range examples {
		if openers[e.Table] == nil {
			openers[e.Table] = sync.OnceValues(func() (*tabask.Table, error) { return openExampleTable(e) })
		}
		tasks[i] = task{e, openers[e.Table]}
	}
	return tasks
}

func openExampleTable(e dataset.Example) (*tabask.Table, error) {
	if !e.Wiki {
		return tabask.Open(e.Table)
	}
	header, rows, err := dataset.ReadWikiTable(e.Table)
	if err != nil {
		return nil, err
	}
	return tabask.NewTable(dataset.WikiTableName, header, rows)
}

func (t task) ask(ctx context.Context, model *tabask.Model, opts tabask.Options) (*tabask.Reply, error) {
	if t.example.Err != nil {
		return nil, t.example.Locate(t.example.Err)
	}
	table, err := t.open()
	if err != nil {
		return nil, t.example.Locate(err)
	}
	opts.Now = cmp.Or(t.example.Today, opts.Now)
	reply, err := model.Ask(ctx, table, t.example.Question, opts)
	if err != nil {
		return nil, t.example.Locate(err)
	}
	return reply, nil
}

// runInOrder does the work for each example on all cores, and hands the
// results to emit one at a time, in the examples' order. It stops at emit's
// first error.
func runInOrder[T any](ctx context.Context, examples []dataset.Example, work func(context.Context, task) T, emit func(T) error) error {
	// With small tables the heap is tiny, and would be collected every few questions. This memory is never touched.
	defer runtime.KeepAlive(make([]byte, 64<<20))
	ctx, cancel := context.WithCancel(ctx)
	cores := runtime.GOMAXPROCS(0)
	pending := make(chan chan T, cores*lookahead)
	go func() {
		defer close(pending)
		var workers errgroup.Group
		workers.SetLimit(cores)
		tasks := newTasks(examples)
		for i := 0; i < len(tasks) && ctx.Err() == nil; i++ {
			next, result := tasks[i], make(chan T, 1)
			tasks[i] = task{} // frees a table after its last question
			pending <- result
			workers.Go(func() error {
				result <- work(ctx, next)
				return nil
			})
		}
	}()
	defer func() {
		cancel()
		for result := range pending {
			<-result
		}
	}()

	for result := range pending {
		value := <-result
		if ctx.Err() != nil {
			break
		}
		if err := emit(value); err != nil {
			return err
		}
	}
	return ctx.Err()
}
