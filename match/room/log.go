package room

import (
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/wire"
)

// maxTail bounds the log kept in memory for a link that lags. One that is
// further behind gets a snapshot, or the recording.
const maxTail = 128 << 10

// frameLog is the stream of frames. Each is encoded once, and every link is
// sent a stretch of the same bytes. Only the tail is in memory.
type frameLog struct {
	tail     wire.Segment
	recorded uint64
	recorder replay.Recorder
}

func (l *frameLog) end() uint64 { return l.tail.End() }

func (l *frameLog) add(frame *wire.FrameWriter) {
	l.tail.Data = frame.AppendRecord(l.tail.Data)
	for l.end()-l.recorded >= replay.ChunkSize {
		l.record(replay.ChunkSize)
	}
}

func (l *frameLog) record(size int) {
	l.recorder.Record(l.tail.From(l.recorded)[:size])
	l.recorded += uint64(size)
}

// flush records the last, short chunk.
func (l *frameLog) flush() {
	if size := int(l.end() - l.recorded); size > 0 {
		l.record(size)
	}
}

// settle drops what is recorded, before what links want and before what is pinned.
func (l *frameLog) settle(wanted, pinned uint64) {
	if wanted+maxTail < pinned {
		wanted = pinned - maxTail
	}
	if keep := min(wanted, pinned, l.recorded); keep >= l.tail.Offset+replay.ChunkSize {
		l.tail = wire.Segment{Offset: keep, Data: append(l.tail.Data[:0], l.tail.From(keep)...)}
	}
}

// oldLog is the log for a link that is behind its tail.
type oldLog struct {
	replay.Rereader
	log *frameLog
}

func (o *oldLog) From(offset uint64) []byte {
	if offset >= o.log.tail.Offset {
		return o.log.tail.From(offset)
	}
	return o.Rereader.From(offset)
}
