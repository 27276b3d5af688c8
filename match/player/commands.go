package player

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tickwell/tickwell/match/wire"
)

// ErrTooManyCommands means that commands are given faster than the room takes
// them. Try again later.
var ErrTooManyCommands = errors.New("too many commands are waiting for the room")

// commandQueue holds commands until the room has taken them, across links.
type commandQueue struct {
	waiting [][]byte
	size    int
	// taken counts the seat's commands before waiting[0].
	taken uint64
}

// Command queues a command. It lands in exactly one frame, in order with the
// seat's others.
func (p *Player) Command(data []byte) error {
	queue := &p.commands
	switch {
	case len(data) > wire.MaxCommandSize:
		return fmt.Errorf("the command has %d bytes, and the limit is %d", len(data), wire.MaxCommandSize)
	case queue.size+len(data)+wire.CommandOverhead > wire.MaxWaitingCommands:
		return ErrTooManyCommands
	case p.config.Rules != nil:
		if err := p.config.Rules.CheckCommand(data); err != nil {
			return err
		}
	}
	queue.waiting = append(queue.waiting, slices.Clone(data))
	queue.size += len(data) + wire.CommandOverhead
	if p.link.welcomed {
		p.link.channel.Post(wire.KindCommand, data)
	}
	return nil
}

func (q *commandQueue) settle(taken uint64) {
	for ; q.taken < taken && len(q.waiting) > 0; q.taken++ {
		q.size -= len(q.waiting[0]) + wire.CommandOverhead
		q.waiting = q.waiting[1:]
	}
	q.taken = taken
}
