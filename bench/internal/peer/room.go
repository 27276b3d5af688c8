// Package peer holds relays written on other Go libraries, in the way that those libraries are meant to be
// used: a goroutine for each connection and a ticker for each room.
package peer

import (
	"math/rand/v2"
	"sync"
	"time"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

// lobby fills rooms in order of arrival. Rooms last as long as the process, which serves one trial.
type lobby[Conn any] struct {
	// broadcast may keep frame.
	broadcast func(members []Conn, frame []byte)

	mutex   sync.Mutex
	filling *room[Conn]
}

type room[Conn any] struct {
	mutex   sync.Mutex
	inputs  workload.Gatherer
	members []Conn // only ever appended to, so a copy of the slice is safe to read unlocked
}

// join seats conn and returns the function that takes its inputs.
func (l *lobby[Conn]) join(conn Conn) func(input []byte) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.filling == nil || len(l.filling.members) == workload.Seats {
		l.filling = &room[Conn]{}
		go l.filling.run(l.broadcast)
	}
	return l.filling.seat(conn)
}

func (r *room[Conn]) seat(conn Conn) func(input []byte) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	seat := len(r.members)
	r.members = append(r.members, conn)
	return func(input []byte) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.inputs.Add(seat, input)
	}
}

func (r *room[Conn]) run(broadcast func([]Conn, []byte)) {
	// Rooms are made in bursts here; real ones begin at unrelated times.
	time.Sleep(rand.N(workload.Tick))
	for range time.Tick(workload.Tick) {
		r.mutex.Lock()
		members, frame := r.members, r.inputs.AppendFrame(nil)
		r.mutex.Unlock()
		broadcast(members, frame)
	}
}
