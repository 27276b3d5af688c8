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
	// closingRepeats is how often a datagram link is told why it closes.
	closingRepeats = 3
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

// Link is one connection to a seat.
type Link struct {
	room    *Room
	conn    Conn
	seat    sim.Seat
	channel wire.Channel
	log     wire.Flow

	// greeted is set by the player's first packet, which says how much of the
	// log it has, and welcomed by the room's answer.
	greeted, welcomed         bool
	sentSnapshot, toldOutcome bool
	closed                    bool
	heard                     time.Duration
	packetAllowance           int
	mailAllowance             int

	newestInput sim.Tick
	timing      timingReport
	repair      *repair
}

// Join seats a connection. The newest one wins: any other on the seat is closed.
func (r *Room) Join(index sim.Seat, conn Conn, now time.Duration) *Link {
	seat := &r.seats[index]
	if seat.link != nil {
		seat.link.close(match.Refuse(match.CodeReplaced, "a newer connection took this seat"))
	}
	link := &Link{room: r, conn: conn, seat: index, heard: now, packetAllowance: packetBurst, mailAllowance: mailBurst}
	link.channel.Open(conn, conn.Reliable(), wire.MaxDownstream)
	link.log.Source = &r.log.tail
	seat.link, seat.awaited, seat.waiting = link, true, seat.waiting[:0]
	if r.firstTurn < 0 {
		seat.fresh = 0
	}
	r.links = append(r.links, link)
	return link
}

// Receive takes a packet from the player, and when it arrived.
func (l *Link) Receive(data []byte, arrived time.Duration) {
	if l.closed {
		return
	}
	if l.packetAllowance == 0 {
		l.room.Counters.Add(match.TooFrequent, 1)
		return
	}
	l.packetAllowance--
	var packet wire.Packet
	if packet.Parse(data) != nil {
		l.room.Counters.Add(match.Malformed, 1)
		return
	}
	l.heard = max(l.heard, arrived)
	if packet.Has(wire.Closing) {
		l.leave(packet.Reason)
		return
	}
	if err := l.channel.Receive(&packet, l.mailLimit()); err != nil {
		l.room.Counters.Add(match.Malformed, 1)
		l.close(match.Refuse(match.CodeBrokenStream, "%v", err))
		return
	}
	if l.greeted {
		l.log.Ack(packet.Ack)
	} else {
		l.greeted = true
		l.log.Seek(min(packet.Ack, l.room.log.end()))
	}
	if packet.Has(wire.HasInputs) && l.room.firstTurn >= 0 && !l.room.Ended() {
		l.receiveInputs(&packet.Inputs, arrived)
	}
}

func (l *Link) receiveInputs(inputs *wire.Inputs, arrived time.Duration) {
	room := l.room
	for tick, input := range inputs.All() {
		if tick <= l.newestInput {
			continue
		}
		early := room.deadline(tick) - arrived
		l.timing.observe(tick, early, arrived)
		if early > maxLead {
			room.Counters.Add(match.BadInputs, 1)
			return
		}
		l.newestInput = tick
		if room.state != nil && room.state.CheckInput(input) != nil {
			room.Counters.Add(match.BadInputs, 1)
			continue
		}
		if tick <= room.frame.Tick {
			room.Counters.Add(match.LateInputs, 1)
		}
		// Very late inputs are stale, and dropping them bounds how many can wait.
		if tick >= room.frame.Tick-room.limits.bot {
			room.seats[l.seat].queue(tick, input)
		}
	}
}

// turn sends the link what it has not got.
func (l *Link) turn(turns int, now time.Duration) {
	l.packetAllowance = min(packetBurst, l.packetAllowance+turns*packetsPerTurn)
	if now-l.heard > silentAfter {
		l.close(match.Refuse(match.CodeSilent, "nothing came from the client for %s", silentAfter))
		return
	}
	if !l.greeted || l.conn.Congested() {
		return
	}
	room := l.room
	if !l.welcomed {
		l.welcomed = true
		welcome := wire.Welcome{Seat: l.seat, Taken: room.seats[l.seat].commands, Header: marshal(&room.Header)}
		l.channel.Post(wire.KindWelcome, welcome.Append(nil))
	}
	if room.Ended() {
		l.readMail()
	}
	if l.log.Acked < room.log.tail.Offset && !l.catchUp() {
		return
	}
	if l.repair != nil && room.summary.Failure == "" {
		l.sendRepair(now)
	}
	if room.Ended() && !l.toldOutcome {
		l.toldOutcome = true
		l.channel.Post(wire.KindOutcome, marshal(room.summary.Outcome))
	}
	packet := wire.Packet{Backlog: room.log.ticks}
	l.log.End = room.log.end()
	if !l.channel.Reliable() && l.newestInput > 0 {
		packet.Sections |= wire.HasAck
		packet.Ack = uint64(l.newestInput)
	}
	l.timing.fill(&packet, now)
	l.channel.Send(&packet, &l.log, &room.packet)
}

// catchUp serves a link that needs frames which are no longer in memory. It
// returns false if it had to close the link.
func (l *Link) catchUp() bool {
	room := l.room
	if room.summary.Failure != "" {
		// The state is whatever the panic left, and the outcome is all there is to tell.
		l.log.Seek(room.log.end())
		return true
	}
	if room.state != nil {
		// A second snapshot would only queue behind one that has not arrived.
		if l.channel.Unacked() <= wire.MaxDatagram || !l.sentSnapshot {
			l.postSnapshot()
			l.log.Seek(room.log.end())
		}
		return true
	}
	old, reading := l.log.Source.(*oldLog)
	if !reading {
		old = &oldLog{Rereader: room.Recorder.Reread(), log: &room.log}
		l.log.Source = old
	}
	if old.Lost() {
		l.close(match.Refuse(match.CodeHistoryLost, "the server could not read the match's earlier frames"))
		return false
	}
	return true
}

func (l *Link) postSnapshot() {
	room := l.room
	snapshot := wire.Snapshot{
		Tick: room.log.ticks, Offset: room.log.end(),
		Frame: room.frame.AppendWhole(nil), State: room.history.at(room.log.ticks),
	}
	l.channel.Post(wire.KindSnapshot, snapshot.Append(nil))
	l.sentSnapshot = true
}

// leave handles the player's own Closing.
func (l *Link) leave(reason *match.Refusal) {
	if reason.Code == match.CodeLeft {
		l.room.Release(l.seat)
	}
	l.Drop()
}

// Release stops holding a seat for its player, and hands it to the bot at once.
func (r *Room) Release(index sim.Seat) {
	seat := &r.seats[index]
	seat.awaited, seat.fresh, seat.waiting = false, never, nil
	if seat.link != nil {
		seat.link.Drop()
	}
}

func (l *Link) close(reason *match.Refusal) {
	if !l.conn.Congested() {
		packet := wire.AppendClosing(nil, reason)
		for sent := 0; sent == 0 || (sent < closingRepeats && !l.channel.Reliable()); sent++ {
			l.conn.Send(packet)
		}
	}
	l.Drop()
}

// Drop ends a link whose transport has gone. The seat is held.
func (l *Link) Drop() {
	if l.closed {
		return
	}
	l.closed = true
	l.room.seats[l.seat].link = nil
	at := slices.Index(l.room.links, l)
	l.room.links = slices.Delete(l.room.links, at, at+1)
	l.conn.Close()
}
