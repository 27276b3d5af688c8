package player

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tickwell/tickwell/match/wire"
)

// errTooManyCommands means that commands are given faster than the room takes
// them. Try again later.
var errTooManyCommands = errors.New("too many commands are waiting for the room")

// commandQueue holds commands until the room has taken them, across links.
type commandQueue struct {
	waiting [][]byte
	size    int
	// taken counts the seat's commands before waiting[0].
	taken uint64
	// settled are the last of those, which a restored room may not have after all.
	settled     [][]byte
	settledSize int
}

// maxSettled is the bytes of the most commands that a room takes in a second or two.
const maxSettled = 12 << 10

// Command queues a command. It lands in exactly one frame, in order with the
// seat's others.
func (p *Player) Command(data []byte) error {
	queue := &p.commands
	switch {
	case len(data) > wire.MaxCommandSize:
		return fmt.Errorf("the command has %d bytes, and the limit is %d", len(data), wire.MaxCommandSize)
	case queue.size+costOf(data) > wire.MaxWaitingCommands:
		return errTooManyCommands
	case p.config.Rules != nil:
		if err := p.config.Rules.CheckCommand(data); err != nil {
			return err
		}
	}
	queue.waiting = append(queue.waiting, slices.Clone(data))
	queue.size += costOf(data)
	if p.link.welcomed {
		p.link.channel.Post(wire.KindCommand, data)
	}
	return nil
}

func (q *commandQueue) settle(taken uint64) {
	for ; q.taken > taken && len(q.settled) > 0; q.taken-- {
		last := q.settled[len(q.settled)-1]
		q.settled, q.waiting = q.settled[:len(q.settled)-1], slices.Insert(q.waiting, 0, last)
		q.settledSize, q.size = q.settledSize-costOf(last), q.size+costOf(last)
	}
	for ; q.taken < taken && len(q.waiting) > 0; q.taken++ {
		first := q.waiting[0]
		q.settled, q.waiting = append(q.settled, first), q.waiting[1:]
		q.settledSize, q.size = q.settledSize+costOf(first), q.size-costOf(first)
	}
	for q.settledSize > maxSettled || (q.taken != taken && len(q.settled) > 0) {
		q.settled, q.settledSize = q.settled[1:], q.settledSize-costOf(q.settled[0])
	}
	q.taken = taken
}

func costOf(command []byte) int { return len(command) + wire.CommandOverhead }
