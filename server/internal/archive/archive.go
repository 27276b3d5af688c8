// Package archive keeps every match as a replay file. Rooms hand it their frames
// without waiting, and one goroutine does all that touches the disk.
package archive

import (
	"cmp"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tickwell/tickwell/match/replay"
)

// Extension ends a replay's file name, which starts with the match's id.
const Extension = ".twreplay"

const (
	// queueLength rides out a disk that stalls for many seconds. When the queue
	// is full, the match whose chunk does not fit is recorded no further.
	queueLength = 8192
	// spareChunks are kept for reuse, so that recording allocates nothing.
	spareChunks = 256
	// restBetween lets work gather, so that the writer wakes a few times a
	// second and not once for each chunk.
	restBetween = 20 * time.Millisecond
)

// Archive is a folder of replays.
type Archive struct {
	dir       string
	quota     int64
	log       *slog.Logger
	jobs      chan job
	barriers  chan chan struct{}
	spare     chan []byte
	done      chan struct{}
	insisting sync.WaitGroup

	// finished are the whole files, oldest first, and used is their total size.
	finished []stored
	used     int64
}

type stored struct {
	name string
	size int64
}

// job appends blocks to a recording, or else runs a function.
type job struct {
	recording *Recording
	blocks    []byte
	run       func()
}

// Open makes the folder if need be. The oldest replays are deleted when all
// together take more than quota bytes.
func Open(dir string, quota int64, log *slog.Logger) (*Archive, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), Extension) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(first, second fs.FileInfo) int {
		return cmp.Compare(first.ModTime().UnixNano(), second.ModTime().UnixNano())
	})
	archive := &Archive{
		dir: dir, quota: quota, log: log, barriers: make(chan chan struct{}),
		jobs: make(chan job, queueLength), spare: make(chan []byte, spareChunks), done: make(chan struct{}),
	}
	for _, file := range files {
		archive.keep(stored{name: file.Name(), size: file.Size()})
	}
	go archive.work()
	return archive, nil
}

// Close waits until all that was recorded is written. No room may still be open.
func (a *Archive) Close() {
	a.insisting.Wait()
	close(a.jobs)
	<-a.done
}

// Path is where a match's replay is, or will be.
func (a *Archive) Path(matchID string) string { return filepath.Join(a.dir, matchID+Extension) }

// Read returns a replay, with all that was recorded before the call.
func (a *Archive) Read(matchID string) ([]byte, error) {
	written := make(chan struct{})
	select {
	case a.barriers <- written:
		<-written
	case <-a.done:
	}
	return os.ReadFile(a.Path(matchID))
}

func (a *Archive) work() {
	defer close(a.done)
	for {
		select {
		case next, open := <-a.jobs:
			if !open {
				return
			}
			a.run(next)
		case written := <-a.barriers:
			for range len(a.jobs) {
				a.run(<-a.jobs)
			}
			close(written)
		}
		if len(a.jobs) == 0 {
			time.Sleep(restBetween)
		}
	}
}

func (a *Archive) run(next job) {
	if next.run != nil {
		next.run()
		return
	}
	next.recording.write(next.blocks)
	offer(a.spare, next.blocks[:0])
}

func offer[T any](to chan<- T, value T) (taken bool) {
	select {
	case to <- value:
		return true
	default:
		return false
	}
}

// insist queues a job that must not be dropped, without waiting.
func (a *Archive) insist(next job) {
	if !offer(a.jobs, next) {
		a.insisting.Go(func() { a.jobs <- next })
	}
}

func (a *Archive) chunkBuffer() []byte {
	select {
	case buf := <-a.spare:
		return buf
	default:
		const blockOverhead = 16
		return make([]byte, 0, replay.ChunkSize+blockOverhead)
	}
}

func (a *Archive) keep(file stored) {
	a.finished, a.used = append(a.finished, file), a.used+file.size
	for a.used > a.quota && len(a.finished) > 1 {
		oldest := a.finished[0]
		a.finished, a.used = a.finished[1:], a.used-oldest.size
		if err := os.Remove(filepath.Join(a.dir, oldest.name)); err != nil && !os.IsNotExist(err) {
			a.log.Error("cannot delete an old replay", "error", err)
		}
	}
}
