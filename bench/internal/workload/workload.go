// Package workload defines the relay workload that every server runs, and what a load generator reports.
//
// Players sit in rooms of six. Each sends a 4-byte input every 50 ms, and every 50 ms the room sends
// everyone the inputs that it gathered.
package workload

import (
	"encoding/binary"
	"time"
)

// The shape of the workload.
const (
	Seats     = 6
	TickRate  = 20
	Tick      = time.Second / TickRate
	InputSize = 4
)

// MaxMessageSize is the size of a receive buffer: one Ethernet packet.
const MaxMessageSize = 1500

// A frame is a tick number followed by one entry, a seat and its input, for each input gathered.
const (
	tickSize  = 4
	entrySize = 1 + InputSize
)

// Gatherer collects one room's inputs between two ticks. The zero value is ready to use.
type Gatherer struct {
	tick    uint32
	entries []byte
}

// Add puts a seat's input in the next frame. It ignores an input of the wrong size.
func (g *Gatherer) Add(seat int, input []byte) {
	if len(input) != InputSize {
		return
	}
	g.entries = append(g.entries, byte(seat))
	g.entries = append(g.entries, input...)
}

// AppendFrame appends this tick's frame to buffer and begins the next tick.
func (g *Gatherer) AppendFrame(buffer []byte) []byte {
	buffer = binary.LittleEndian.AppendUint32(buffer, g.tick)
	buffer = append(buffer, g.entries...)
	g.tick++
	g.entries = g.entries[:0]
	return buffer
}

// CountInputs returns how many inputs a frame carries.
func CountInputs(frame []byte) int {
	return max(0, len(frame)-tickSize) / entrySize
}
