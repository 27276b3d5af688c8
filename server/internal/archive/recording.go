package archive

import (
	"errors"
	"io"
	"os"
	"sync/atomic"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/wire"
)

// rereadSize is how much of a file is read back at a time.
const rereadSize = 128 << 10

var errQueueFull = errors.New("the disk is not keeping up")

// Recording is the replay.Recorder of one match.
type Recording struct {
	archive *Archive
	id      string
	// lost is set once a part could not be written. The file then ends there,
	// as a truncated replay that still plays.
	lost atomic.Bool

	// These belong to the archive's goroutine. The log starts at logStart.
	file           *os.File
	size, logStart int64
	broken         bool
}

// Begin starts a match's file.
func (a *Archive) Begin(header *match.Header) *Recording {
	recording := &Recording{archive: a, id: header.ID}
	recording.queue(replay.AppendStart(a.chunkBuffer(), header))
	return recording
}

// Record is part of replay.Recorder.
func (r *Recording) Record(chunk []byte) { r.queue(replay.AppendChunk(r.archive.chunkBuffer(), chunk)) }

// End is part of replay.Recorder.
func (r *Recording) End(summary *match.Summary) {
	r.queue(replay.AppendEnd(r.archive.chunkBuffer(), summary))
	r.archive.insist(job{run: r.finish})
}

func (r *Recording) queue(blocks []byte) {
	if !r.lost.Load() && !offer(r.archive.jobs, job{recording: r, blocks: blocks}) {
		r.lose(errQueueFull)
	}
}

func (r *Recording) lose(err error) {
	if !r.lost.Swap(true) {
		// Not on the caller's goroutine, which may be a room's loop.
		go r.archive.log.Error("the match plays on, but its replay ends here", "match", r.id, "error", err)
	}
}

func (r *Recording) write(blocks []byte) {
	if r.broken {
		return
	}
	var err error
	if r.file == nil {
		r.file, err = os.OpenFile(r.archive.Path(r.id), os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
		r.logStart = int64(len(blocks))
	}
	if err == nil {
		var written int
		written, err = r.file.Write(blocks)
		r.size += int64(written)
	}
	if err != nil {
		r.broken = true
		r.lose(err)
	}
}

func (r *Recording) finish() {
	if r.file == nil {
		return
	}
	if err := r.file.Close(); err != nil {
		r.lose(err)
	}
	r.archive.keep(stored{name: r.id + Extension, size: r.size})
}

// Reread is part of replay.Recorder.
func (r *Recording) Reread() replay.Rereader {
	return &rereader{recording: r, loaded: make(chan wire.Segment, 1)}
}

// rereader holds two stretches of the log, since a link repeats its oldest
// bytes while it sends later ones.
type rereader struct {
	recording *Recording
	held      [2]wire.Segment
	loading   bool
	loaded    chan wire.Segment
	lost      bool
}

func (r *rereader) Lost() bool { return r.lost }

func (r *rereader) From(offset uint64) []byte {
	select {
	case segment := <-r.loaded:
		r.held, r.loading, r.lost = [2]wire.Segment{r.held[1], segment}, false, len(segment.Data) == 0
	default:
	}
	for i := range r.held {
		if data := r.held[i].From(offset); len(data) > 0 {
			return data
		}
	}
	if !r.loading {
		r.loading = offer(r.recording.archive.jobs, job{run: func() { r.loaded <- r.recording.read(offset) }})
	}
	return nil
}

// read returns the log from an offset on, or nothing if it cannot.
func (r *Recording) read(offset uint64) wire.Segment {
	position, chunkOffset := replay.Locate(offset)
	blocks := make([]byte, rereadSize)
	count, err := r.file.ReadAt(blocks, r.logStart+position)
	if err != nil && !errors.Is(err, io.EOF) {
		r.lose(err)
	}
	log, _ := replay.AppendLog(nil, blocks[:count])
	whole := wire.Segment{Offset: chunkOffset, Data: log}
	return wire.Segment{Offset: offset, Data: whole.From(offset)}
}
