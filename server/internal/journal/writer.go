package journal

import (
	"fmt"
	"io"
	"path/filepath"
	"time"
)

// Patience is how long a loop waits for a write before it plays on without it.
const Patience = 5 * time.Millisecond

// maxBacklog bounds what waits behind a stalled write. Beyond it, frames reach the
// disk only when their records are next saved.
const maxBacklog = 8 << 20

// A segment is its magic, a little-endian uint16 format version, and pieces.
const (
	segmentExtension = ".twjournal"
	segmentMagic     = "TWJOURNAL"
	segmentStart     = segmentMagic + "\x01\x00"
)

// Writer groups the writes of one loop, on whose goroutine its methods are called.
type Writer struct {
	journal *Journal
	// batch is being filled, and its first tapped bytes were there at the last Commit.
	batch  []byte
	tapped int
	// busy is set from when a write outlasts Patience, at stalled, until done is taken.
	busy    bool
	stalled time.Time
	spare   []byte
	jobs    chan []byte
	done    chan struct{}
	timer   *time.Timer

	// Two segments take turns, each written over once all that it held is in the
	// records' files. That is cheaper than growing a file, and needs no free space.
	// Old pieces do no harm, since each says where it belongs.
	segments [2]segment
	// turned is the journal's count of saves when the two last changed places.
	turned int64
}

type segment struct {
	io.WriterAt
	end int64
}

// NewWriter makes a loop's writer. Call it before Run.
func (j *Journal) NewWriter() *Writer {
	var files [2]io.WriterAt
	for i := range files {
		file := &segmentFile{path: filepath.Join(j.segmentDir(), fmt.Sprint(len(j.segments), segmentExtension))}
		files[i], j.segments = file, append(j.segments, file)
	}
	return j.newWriter(files)
}

func (j *Journal) newWriter(files [2]io.WriterAt) *Writer {
	writer := &Writer{journal: j, jobs: make(chan []byte, 1), done: make(chan struct{}, 1), timer: time.NewTimer(Patience)}
	writer.timer.Stop()
	for i, file := range files {
		writer.segments[i] = segment{WriterAt: file, end: int64(len(segmentStart))}
	}
	return writer
}

// Add appends an entry to a record. It is written by the next Commit.
func (w *Writer) Add(to *Record, entry []byte) {
	if len(entry) > 0 {
		w.batch = appendPiece(w.batch, to.Name, to.Append(entry), entry)
	}
}

// Commit returns when the system has all that was added, or when Patience is up.
func (w *Writer) Commit() {
	if len(w.batch) == 0 {
		return
	}
	if tap := w.journal.config.Tap; tap != nil {
		tap(w.batch[w.tapped:])
	}
	if w.busy && !w.caughtUp() {
		return
	}
	w.jobs <- w.batch
	w.batch, w.spare, w.tapped = w.spare[:0], w.batch, 0
	w.timer.Reset(Patience)
	select {
	case <-w.done:
		w.timer.Stop()
	case <-w.timer.C:
		// It may be this goroutine that was held up.
		w.busy, w.stalled = true, time.Now()
		w.caughtUp()
	}
}

func (w *Writer) caughtUp() bool {
	select {
	case <-w.done:
		w.busy = false
	default:
		if len(w.batch) > maxBacklog {
			w.batch = w.batch[:0]
		}
		w.tapped = len(w.batch)
		w.journal.stall(time.Since(w.stalled))
	}
	return !w.busy
}

// Run writes until Stop.
func (w *Writer) Run() {
	for batch := range w.jobs {
		started := time.Now()
		w.write(batch)
		w.journal.config.Lag(time.Since(started))
		w.done <- struct{}{}
	}
}

// Stop follows the last Commit.
func (w *Writer) Stop() { close(w.jobs) }

func (w *Writer) write(batch []byte) {
	// The first save since the turn may have begun before it.
	if saves := w.journal.saves.Load(); saves >= w.turned+2 {
		w.turned, w.segments[1].end = saves, int64(len(segmentStart))
		w.segments[0], w.segments[1] = w.segments[1], w.segments[0]
	}
	current := &w.segments[0]
	if _, err := current.WriteAt(batch, current.end); err != nil {
		w.journal.fail(err)
		return
	}
	current.end += int64(len(batch))
}
