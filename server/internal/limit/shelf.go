package limit

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/semaphore"
)

// ErrShelfFull means that the files in use leave no room for another.
var ErrShelfFull = errors.New("too many files are in use")

// Shelf holds files in memory while they are in use: one copy of each, within a capacity.
// It is safe for concurrent use.
type Shelf struct {
	readers *semaphore.Weighted

	mutex sync.Mutex
	free  int
	files map[string]*loan
}

type loan struct {
	file      []byte
	borrowers int
}

// NewShelf takes a capacity in bytes, which a lone file may exceed, and how many files may be read at once.
func NewShelf(capacity, readers int) *Shelf {
	return &Shelf{readers: semaphore.NewWeighted(int64(readers)), free: capacity, files: map[string]*loan{}}
}

// Borrow returns a file, which it reads unless another has it already.
func (s *Shelf) Borrow(ctx context.Context, name string, read func() ([]byte, error)) (file []byte, giveBack func(), err error) {
	if err = s.readers.Acquire(ctx, 1); err != nil {
		return nil, nil, err
	}
	defer s.readers.Release(1)
	lent := s.lend(name, nil)
	if lent == nil {
		if file, err = read(); err != nil {
			return nil, nil, err
		}
		if lent = s.lend(name, &loan{file: file}); lent == nil {
			return nil, nil, ErrShelfFull
		}
	}
	return lent.file, func() { s.takeBack(name, lent) }, nil
}

// lend returns the file of a name, or else a new one if there is room.
func (s *Shelf) lend(name string, fresh *loan) *loan {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.files[name] == nil {
		if fresh == nil || (len(fresh.file) > s.free && len(s.files) > 0) {
			return nil
		}
		s.files[name], s.free = fresh, s.free-len(fresh.file)
	}
	s.files[name].borrowers++
	return s.files[name]
}

func (s *Shelf) takeBack(name string, lent *loan) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if lent.borrowers--; lent.borrowers == 0 {
		s.free += len(lent.file)
		delete(s.files, name)
	}
}
