package lessons

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

const (
	maxBytes  = 16 << 20
	lockRetry = 5 * time.Millisecond
	// lockPatience is far longer than a write takes, so only a stopped process outlasts it.
	lockPatience = 30 * time.Second
)

var errTooLarge = fmt.Errorf("larger than the limit of %d MB for lessons", maxBytes>>20)

// Store keeps a book in a file. The zero value keeps it in memory. It is safe for concurrent use, and any
// number of stores and processes may share a file.
type Store struct {
	path    string
	writing sync.Mutex
	encoder encoder // used while writing

	mu sync.Mutex
	// saving is the edition on its way to the file, which a reader may find there before it is the latest.
	latest, saving edition
	buffer         bytes.Buffer
}

// edition is a book with its bytes in the file.
type edition struct {
	data []byte
	book *Book
}

func (e edition) isIn(data []byte) bool { return e.book != nil && bytes.Equal(data, e.data) }

// Open reads a file, which need not exist. Nothing is created until the first change.
func Open(path string) (*Store, error) {
	if path == "" {
		return nil, errors.New("the name of the lessons file is empty")
	}
	s := &Store{path: path}
	if _, err := s.Book(); err != nil {
		return nil, err
	}
	return s, nil
}

// Book gives the lessons as they are now: the same pointer for as long as they stay the same.
func (s *Store) Book() (*Book, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data := s.latest.data
	if s.path != "" {
		// Size and time would miss two writes within one tick of the clock.
		if err := read(s.path, &s.buffer); err != nil {
			return nil, err
		}
		data = s.buffer.Bytes()
	}
	switch {
	case s.latest.isIn(data):
	case s.saving.isIn(data):
		s.latest = s.saving
	default:
		book, err := decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.path, err)
		}
		s.latest = edition{bytes.Clone(data), book}
	}
	return s.latest.book, nil
}

func read(path string, into *bytes.Buffer) error {
	into.Reset()
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	size, err := into.ReadFrom(io.LimitReader(file, maxBytes+1))
	if size > maxBytes {
		return fmt.Errorf("%s: %w", path, errTooLarge)
	}
	return err
}

// Update applies a change to a copy of the latest book, and saves it. Other writers wait meanwhile.
func (s *Store) Update(ctx context.Context, change func(*Book) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if s.path == "" {
		return s.rewrite(change, func([]byte) error { return nil })
	}
	path := s.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a file that lessons can be kept in", s.path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	// The system drops the lock of a process that dies.
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return fmt.Errorf("can't lock %s: %w", s.path, err)
	}
	defer lock.Close()
	return s.rewrite(change, func(data []byte) error { return replace(path, data) })
}

func (s *Store) rewrite(change func(*Book) error, save func([]byte) error) error {
	old, err := s.Book()
	if err != nil {
		return err
	}
	book := &Book{Lessons: slices.Clone(old.Lessons), lastID: old.lastID}
	if err := change(book); err != nil {
		return err
	}
	if book.lastID == old.lastID && slices.EqualFunc(book.Lessons, old.Lessons, Lesson.Equal) {
		return nil
	}
	if s.encoder == nil {
		s.encoder = encoder{}
	}
	data, err := s.encoder.encode(book)
	if err != nil {
		return err
	}
	if len(data) > maxBytes {
		return errTooLarge
	}
	s.mu.Lock()
	s.saving = edition{data, book}
	s.mu.Unlock()
	if err := save(data); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.latest = s.saving
	return nil
}

// replace leaves the old content or the new, whenever it is killed. Under the lock, the draft can have a
// fixed name, so the next write clears up after a kill.
func replace(path string, data []byte) error {
	draft := path + ".new"
	if err := os.Remove(draft); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil {
		_ = file.Chmod(info.Mode().Perm()) // some file systems have no modes
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(draft))
	}
	return os.Rename(draft, path)
}
