package room

import (
	"fmt"
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// maxReports bounds a match's desync reports. The first explains the rest.
	maxReports = 8
	// maxReportedFields bounds the fields in one.
	maxReportedFields = 16
	// repairEvery spaces a link's snapshots, for rules that never stay in sync.
	repairEvery = time.Second
)

// repair follows a link's desyncs. The player names the tick and then sends its
// state; the room says which fields differ, and answers with a snapshot.
type repair struct {
	// report is the open one's place in the summary, and ours is the room's
	// state at its tick, or nil.
	report int
	ours   []byte

	wanted  bool
	allowed time.Duration
}

func (l *Link) openRepair(body []byte) {
	room := l.room
	tick, err := wire.ParseCount(body)
	if err != nil || room.state == nil || tick > uint64(room.log.ticks) {
		room.Counters.Add(match.Malformed, 1)
		return
	}
	room.Counters.Add(match.Desyncs, 1)
	if l.repair == nil {
		l.repair = &repair{}
	}
	l.repair.wanted, l.repair.ours = true, nil
	if reports := &room.summary.Desyncs; len(*reports) < maxReports {
		l.repair.report, l.repair.ours = len(*reports), slices.Clone(room.history.at(sim.Tick(tick)))
		*reports = append(*reports, match.Desync{Seat: l.seat, Tick: sim.Tick(tick)})
	}
}

func (l *Link) explainDesync(encoding []byte) {
	if l.repair == nil || l.repair.ours == nil {
		return
	}
	room := l.room
	report := &room.summary.Desyncs[l.repair.report]
	ours, theirs := room.state.Clone(), room.state.Clone()
	if ours.Decode(report.Tick, l.repair.ours) == nil && theirs.Decode(report.Tick, encoding) == nil {
		for _, field := range ours.Diff(theirs, maxReportedFields) {
			report.Fields = append(report.Fields, fmt.Sprintf("%s: server %s, client %s", field.Path, field.First, field.Second))
		}
	}
	l.repair.ours = nil
}

func (l *Link) sendRepair(now time.Duration) {
	if repair := l.repair; repair.wanted && now >= repair.allowed && l.channel.Unacked() <= wire.MaxDatagram {
		repair.wanted, repair.allowed = false, now+repairEvery
		l.postSnapshot()
	}
}
