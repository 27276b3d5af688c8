// Package floor holds the cheapest servers that still run the workload: one loop, no wake-up per packet, and
// no reliability, back-pressure or recording. Nearly all their time is the kernel's, so they show what any
// server must pay on this machine.
package floor

import (
	"time"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

// A floor wakes as often as Tickwell's loop does, for one group of rooms each time. Its tick rate must divide this.
const (
	slotRate     = 120
	slotInterval = time.Second / slotRate
)

type room[Member any] struct {
	inputs  workload.Gatherer
	members []Member
}

// wheel fills rooms in order of arrival and spreads them evenly over the tick.
type wheel[Member any] struct {
	slots   [][]*room[Member]
	filling *room[Member]
	seated  int
}

func newWheel[Member any](tickRate int) wheel[Member] {
	return wheel[Member]{slots: make([][]*room[Member], slotRate/tickRate)}
}

func (w *wheel[Member]) seat(member Member) (*room[Member], int) {
	seat := w.seated % workload.Seats
	if seat == 0 {
		w.filling = &room[Member]{members: make([]Member, 0, workload.Seats)}
		slot := w.seated / workload.Seats % len(w.slots)
		w.slots[slot] = append(w.slots[slot], w.filling)
	}
	w.seated++
	w.filling.members = append(w.filling.members, member)
	return w.filling, seat
}

func (w *wheel[Member]) due(step int) []*room[Member] {
	return w.slots[step%len(w.slots)]
}
