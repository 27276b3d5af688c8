package room

import (
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
)

const (
	// maxUnreadMail is twice what a player lets wait.
	maxUnreadMail = 2 * wire.MaxWaitingCommands
	// Mail is read at this many bytes a second, after a burst. The rest waits,
	// so commands are slowed down and never lost. A message costs its length
	// and messageCost.
	mailRate    = 4 << 10
	mailBurst   = 8 << 10
	messageCost = 32
)

func (l *Link) mailLimit() int {
	if l.room.state == nil {
		return maxUnreadMail
	}
	// Evidence of a desync is a whole state, which may have more entities than ours.
	return maxUnreadMail + 2*len(l.room.history.at(l.room.log.ticks))
}

// readMail acts on the player's messages. Until the match ends, it runs while a
// frame is being built.
func (l *Link) readMail() {
	room, seat := l.room, &l.room.seats[l.seat]
	l.mailAllowance = min(mailBurst, l.mailAllowance+mailRate/room.Header.TickRate)
	commands := seat.commands
	for l.mailAllowance > 0 && l.welcomed {
		kind, body, ok := l.channel.Peek()
		if !ok {
			break
		}
		l.mailAllowance -= messageCost + min(len(body), wire.MaxCommandSize)
		switch kind {
		case wire.KindCommand:
			seat.commands++
			l.takeCommand(body)
		case wire.KindDesync:
			l.openRepair(body)
		case wire.KindEvidence:
			l.explainDesync(body)
		default:
			room.Counters.Add(match.Malformed, 1)
		}
		l.channel.Pop()
	}
	if seat.commands != commands {
		var count [10]byte
		l.channel.Post(wire.KindTaken, wire.AppendCount(count[:0], seat.commands))
	}
}

func (l *Link) takeCommand(command []byte) {
	room := l.room
	if len(command) > wire.MaxCommandSize || (room.Rules != nil && room.Rules.CheckCommand(command) != nil) {
		room.Counters.Add(match.BadCommands, 1)
		return
	}
	if !room.Ended() {
		room.frame.AddCommand(l.seat, command)
	}
}
