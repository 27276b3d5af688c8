package room

import (
	"slices"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	// silentAfter closes a link from which nothing has come.
	silentAfter = 10 * time.Second
	// An honest client sends one packet a turn, and at most five. It may save up
	// for the burst that follows a stall in TCP.
	packetsPerTurn = 8
	packetBurst    = 512
	// maxUnackedMail closes a link that sends and never reads. It is above the
	// largest snapshot that a relay passes on, and a room's own come on top.
	maxUnackedMail = 4 * wire.MaxSavedSize
)

// Conn is the room's side of a transport.
type Conn interface {
	wire.Sender
	// Reliable reports whether every packet arrives, in order.
	Reliable() bool
	// Congested reports whether earlier packets are still waiting to leave.
	// The room then sends nothing, which is what bounds a slow reader's memory.
	Congested() bool
	// Close is called once, when the room has finished with the link.
	Close()
}

// Link is one connection to a room.
type Link struct {
	room *Room
	conn Conn
	pass Pass
	// seat is nil for a spectator.
	seat    *seat
	feed    *feed
	channel wire.Channel
	log     wire.Flow

	// greeted is set by the player's first packet, which says how much of the
	// log it has, and welcomed by the room's answer.
	greeted, welcomed         bool
	sentSnapshot, toldOutcome bool
	closed                    bool
	// rewound is a player who has frames that are void, and stranded one who must
	// go for that reason. Both follow from the epoch that it last played in.
	rewound, stranded bool
	epoch             uint32
	// rosterVersion is the last that the player has heard of.
	rosterVersion   int
	heard           time.Duration
	packetAllowance int
	mailAllowance   int

	newestInput sim.Tick
	timing      timingReport
	quality     wire.Quality
	voter       voter
	// These are made when first needed.
	repair *repair
	sync   *stateSync
}

// Receive takes a packet from the player, and when it arrived.
func (l *Link) Receive(data []byte, arrived time.Duration) {
	room := l.room
	if l.closed {
		return
	}
	if l.packetAllowance == 0 {
		room.Counters.Add(match.TooFrequent, 1)
		return
	}
	l.packetAllowance--
	var packet wire.Packet
	if packet.Parse(data) != nil {
		room.Counters.Add(match.Malformed, 1)
		return
	}
	l.heard = max(l.heard, arrived)
	if packet.Has(wire.Closing) {
		if packet.Reason.Code == match.CodeLeft {
			room.Release(l.pass)
			l.part()
		}
		l.Drop()
		return
	}
	if err := l.channel.Receive(&packet, l.mailLimit()); err != nil {
		room.Counters.Add(match.Malformed, 1)
		l.Expel(match.Refuse(match.CodeBrokenStream, "%v", err))
		return
	}
	switch {
	case !l.greeted:
		l.greet(&packet)
	case packet.Has(wire.HasEpoch) && packet.Epoch != room.Epoch():
		// It acknowledges what another room sent.
	case l.sync != nil:
		l.sync.ack(packet.Ack)
	default:
		l.log.Ack(packet.Ack)
	}
	if packet.Has(wire.HasInputs) && l.seat != nil && room.started && !room.Ended() {
		l.receiveInputs(&packet.Inputs, arrived)
	}
}

func (l *Link) greet(packet *wire.Packet) {
	room := l.room
	l.greeted, l.epoch = true, packet.Epoch
	_, kept := room.KeptOf(l.epoch)
	if l.rewound = packet.Ack > kept && l.epoch != 0 && l.epoch != room.Epoch(); !l.rewound {
		l.log.Seek(min(packet.Ack, kept))
	}
}

// part has the next tick read what the player said before it left.
func (l *Link) part() {
	if _, _, waiting := l.channel.Peek(); waiting && l.seat != nil && !l.room.Ended() {
		l.room.parting = append(l.room.parting, l)
	}
}

// turn sends the link what it has not got.
func (l *Link) turn(turns int, now time.Duration) {
	room := l.room
	l.packetAllowance = min(packetBurst, l.packetAllowance+turns*packetsPerTurn)
	switch unacked := l.channel.Unacked(); {
	case now-l.heard > silentAfter:
		l.Expel(match.Refuse(match.CodeSilent, "nothing came from the client for %s", silentAfter))
		return
	case unacked > maxUnackedMail && unacked > maxUnackedMail+4*l.stateSize():
		l.Expel(match.Refuse(match.CodeBrokenStream, "the client is not reading its mail"))
		return
	case l.stranded:
		l.close(match.Refuse(match.CodeHistoryLost, "the client has played frames that were lost with a server, and cannot go back"))
		return
	case !l.greeted || l.conn.Congested():
		return
	}
	l.postNews()
	packet := wire.Packet{Backlog: l.feed.tick}
	var log *wire.Flow
	switch {
	case room.Failure() != "" || !l.mayWatch(now):
		// After a panic the state is whatever it left, and is not shown.
	case room.Header.Mode == match.State:
		l.addState(&packet)
	case l.prepareLog(now):
		log = &l.log
	default:
		return
	}
	if room.Ended() && !l.toldOutcome && (room.Failure() != "" || (l.feed.tick == room.live.tick && l.mayWatch(now))) {
		l.toldOutcome = true
		l.channel.Post(wire.KindOutcome, marshal(room.summary.Outcome))
	}
	if !l.channel.Reliable() && l.newestInput > 0 {
		packet.Sections |= wire.HasAck
		packet.Ack = uint64(l.newestInput)
	}
	l.timing.fill(&packet, now)
	l.channel.Send(&packet, log, &room.packet)
}

func (l *Link) postNews() {
	room := l.room
	if !l.welcomed {
		l.welcomed = true
		header, welcome := room.Header, wire.Welcome{Seat: l.pass.Seat, Epoch: room.Epoch()}
		welcome.KeptTick, welcome.KeptOffset = room.KeptOf(l.epoch)
		if header.Mode == match.State {
			header.Seed = 0
		}
		if welcome.Header = marshal(&header); l.seat != nil {
			welcome.Taken = l.seat.commands
		}
		l.channel.Post(wire.KindWelcome, welcome.Append(nil))
	}
	l.postRoster()
	if room.Ended() && room.Failure() == "" {
		// There are no more ticks to read it in, and the last may have gone out of sync.
		l.readMail()
	}
}

// stateSize is 0 in a relay.
func (l *Link) stateSize() int {
	if l.feed.state == nil {
		return 0
	}
	return len(l.feed.encodingAt(l.feed.tick))
}

func (l *Link) close(reason *match.Refusal) {
	sayWhy(l.conn, reason)
	l.Drop()
}

// Expel tells the player why the link ends, and drops it. The seat is held.
func (l *Link) Expel(reason *match.Refusal) {
	if !l.closed {
		l.room.Counters.Refused(reason.Code)
		l.close(reason)
	}
}

// Seat is sim.NoSeat for a spectator.
func (l *Link) Seat() sim.Seat { return l.pass.Seat }

// Closed reports whether the room has finished with the link.
func (l *Link) Closed() bool { return l.closed }

// Drop ends a link whose transport has gone. The seat is held.
func (l *Link) Drop() {
	if l.closed {
		return
	}
	l.closed = true
	if l.seat != nil {
		l.seat.link, l.seat.unlinked, l.seat.mailSpent = nil, l.room.live.tick, mailBurst-l.mailAllowance
	} else {
		l.room.spectators--
	}
	at := slices.Index(l.room.links, l)
	l.room.links = slices.Delete(l.room.links, at, at+1)
	l.conn.Close()
}
