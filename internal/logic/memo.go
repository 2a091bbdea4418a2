package logic

import "sync"

// lazy is a value that is made when it is first needed, by whichever goroutine that is.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// preset gives the value before anything has asked for it.
func (l *lazy[T]) preset(value T) { l.get(func() T { return value }) }

// memo holds the values of expressions by their hashes. Its zero value is empty.
type memo[T any] struct {
	lock   sync.Mutex
	byHash map[uint64]*lazy[T]
}

func (m *memo[T]) get(e *Expr, compute func() T) T {
	m.lock.Lock()
	value := m.byHash[e.hash]
	if value == nil {
		if value = new(lazy[T]); m.byHash == nil {
			m.byHash = map[uint64]*lazy[T]{}
		}
		m.byHash[e.hash] = value
	}
	m.lock.Unlock()
	return value.get(compute)
}
