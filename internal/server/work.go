package server

import (
	"context"
	"runtime"
)

// slots bounds how many do something at once. Those who wait are served in order.
type slots chan struct{}

func (s slots) tryTake() bool {
	select {
	case s <- struct{}{}:
		return true
	default:
		return false
	}
}

func (s slots) take(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s slots) release() { <-s }

// workerCount is above the number of cores, so that neither a slow question nor a lesson on its way to disk
// holds up the rest. It is bounded since each search has its own memory.
func workerCount() int { return 2*runtime.GOMAXPROCS(0) + 4 }

// work runs a job in its turn and within the time limit, and gives its error as a problem. A search can't be
// interrupted, so one that is late goes on without its request, and keeps its worker until it ends.
func work[T any](ctx context.Context, s *Server, job func(context.Context) (T, error)) (T, error) {
	return runIn(ctx, s, s.workers, job)
}

// workOn is work on a table. A database's jobs mostly wait, so they are kept from the workers of the others.
func workOn[T any](ctx context.Context, s *Server, id string, job func(context.Context, heldTable) (T, error)) (T, error) {
	held, err := s.shelf.find(id)
	if err != nil {
		return *new(T), err
	}
	turns := s.workers
	if held.InDatabase() {
		turns = s.queries
	}
	return runIn(ctx, s, turns, func(ctx context.Context) (T, error) { return job(ctx, held) })
}

func runIn[T any](ctx context.Context, s *Server, turns slots, job func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeout(ctx, s.limits.Time)
	defer cancel()
	var none T
	if turns.take(ctx) != nil {
		return none, interrupted(ctx, s.limits.Time)
	}
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if recover() != nil {
				err = s.crashed()
			}
			turns.release()
			done <- err
		}()
		result, err = job(ctx)
	}()
	select {
	case err := <-done:
		if err == nil {
			return result, nil
		}
		if ctx.Err() == nil {
			return none, problemOf(err)
		}
	case <-ctx.Done():
	}
	return none, interrupted(ctx, s.limits.Time)
}
