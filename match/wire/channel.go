package wire

import (
	"encoding/binary"
	"errors"
)

const (
	// packetOverhead is the most that a packet takes besides its payloads.
	packetOverhead = 72
	datagramSpace  = MaxDatagram - packetOverhead
	// keptCapacity is the largest buffer that stays allocated after shrinkEvery turns with no use.
	keptCapacity = 256
	shrinkEvery  = 32
)

// ErrBrokenStream means that a reliable transport skipped part of a stream, or
// sent more than the receiver holds. Only a new link mends that.
var ErrBrokenStream = errors.New("a stream has a gap or has overrun its limit")

// Sender is a transport's outgoing side.
type Sender interface {
	// Send copies or sends the packet before it returns.
	Send(packet []byte)
}

// Channel is one end of a link: its mail in both directions, and the repeating
// of what a datagram transport may have lost.
type Channel struct {
	sender   Sender
	reliable bool
	// ackDue is set by mail, and cleared by the packet that acknowledges it.
	ackDue    bool
	peerLossy bool
	// speedsUp is a room's channel. A player's keeps to the few packets a turn that a room takes.
	speedsUp bool
	number   uint8
	loss     lossMeter
	limit    int
	// mostMail is the most that either box has held in so many turns.
	turns    uint8
	mostMail int

	mail   Flow
	outbox Segment
	inbox  Inbox
}

// Open resets the channel for a new transport. A reliable one delivers every
// packet in order, and takes packets up to limit.
func (c *Channel) Open(sender Sender, reliable bool, limit int) {
	*c = Channel{sender: sender, reliable: reliable, limit: limit, speedsUp: limit > MaxUpstream}
	if !reliable {
		c.limit = MaxDatagram
	}
	c.mail.Source = &c.outbox
}

// From makes a segment the Source of the stream that it is part of.
func (s *Segment) From(offset uint64) []byte {
	if offset < s.Offset || offset > s.End() {
		return nil
	}
	return s.Data[offset-s.Offset:]
}

// Reliable reports whether the transport needs no acknowledgements.
func (c *Channel) Reliable() bool { return c.reliable }

// Loss estimates the share of the peer's datagrams that do not arrive.
func (c *Channel) Loss() float64 { return float64(c.loss.rate) }

// Post queues a message as mail.
func (c *Channel) Post(kind Kind, body []byte) {
	c.outbox.Data = binary.AppendUvarint(c.outbox.Data, uint64(1+len(body)))
	c.outbox.Data = append(append(c.outbox.Data, byte(kind)), body...)
	c.mail.End, c.mostMail = c.outbox.End(), max(c.mostMail, len(c.outbox.Data))
}

// PostCount queues a message that is one number.
func (c *Channel) PostCount(kind Kind, count uint64) {
	var body [binary.MaxVarintLen64]byte
	c.Post(kind, binary.AppendUvarint(body[:0], count))
}

// Carries reports whether a delta can go in the next packet and not as mail. On
// a reliable link it must not overtake mail, which may hold its base.
func (c *Channel) Carries(delta int) bool {
	const leftForMail = 128
	if c.reliable {
		return delta+c.Unacked() <= c.limit-packetOverhead
	}
	return delta <= c.limit-packetOverhead-leftForMail
}

// Unacked is how many bytes of mail the peer may not have yet.
func (c *Channel) Unacked() int { return int(c.outbox.End() - c.mail.Acked) }

// Unread is how many bytes of mail have come and not been popped.
func (c *Channel) Unread() int { return len(c.inbox.Unread()) }

// Peek returns the next whole message, which stays until Pop.
func (c *Channel) Peek() (kind Kind, body []byte, ok bool) {
	record, size := CutRecord(c.inbox.Unread())
	if len(record) == 0 {
		return 0, nil, size > 0
	}
	return Kind(record[0]), record[1:], true
}

// Pop drops the message that Peek returned.
func (c *Channel) Pop() {
	_, size := CutRecord(c.inbox.Unread())
	c.inbox.Discard(size)
}

// Receive takes the sections of a packet that belong to the channel. It holds
// at most mailLimit bytes of unread mail.
func (c *Channel) Receive(packet *Packet, mailLimit int) error {
	if packet.Has(HasNumber) {
		c.loss.observe(packet.Number)
		c.peerLossy = packet.Has(Lossy)
	}
	if packet.Has(HasMailAck) {
		c.mail.Ack(packet.MailAck)
		c.dropAckedMail()
	}
	if packet.Has(HasMail) {
		c.ackDue = !c.reliable
		if !c.inbox.Accept(packet.Mail, mailLimit) && c.reliable {
			return ErrBrokenStream
		}
		c.mostMail = max(c.mostMail, c.Unread())
		// In datagrams, such a message would wait for its end for ever.
		if length, prefix := binary.Uvarint(c.inbox.Unread()); prefix < 0 || length > uint64(mailLimit-binary.MaxVarintLen32) {
			return ErrBrokenStream
		}
	}
	return nil
}

// dropAckedMail moves the rest only once it is the lesser half, which keeps a long
// backlog linear.
func (c *Channel) dropAckedMail() {
	if unacked := c.outbox.From(c.mail.Acked); len(unacked) <= len(c.outbox.Data)/2 {
		c.outbox = Segment{Offset: c.mail.Acked, Data: append(c.outbox.Data[:0], unacked...)}
	}
}

// shrink frees what a large message made the buffers grow by. Those that are in steady
// use stay, so that steady turns allocate nothing.
func (c *Channel) shrink() {
	c.outbox.Data = shrunk(c.outbox.Data, c.mostMail)
	if len(c.inbox.Unread()) == 0 {
		c.inbox.buf, c.inbox.read = shrunk(c.inbox.buf[:0], c.mostMail), 0
	}
	c.turns, c.mostMail = 0, 0
}

func shrunk(buf []byte, used int) []byte {
	const slack = 8
	if cap(buf) <= max(keptCapacity, slack*used, slack*len(buf)) {
		return buf
	}
	return append([]byte(nil), buf...)
}

// Send sends a turn's packets: the given one with the oldest unacknowledged
// mail and log added, and then more of those if they did not fit. Log may be
// nil. It encodes into the buffer that scratch points to.
func (c *Channel) Send(packet *Packet, log *Flow, scratch *[]byte) {
	if c.turns++; c.turns == shrinkEvery {
		c.shrink()
	}
	space := c.limit - packetOverhead - len(packet.Inputs.Data) - len(packet.State.Data)
	growth := log.takeGrowth()
	c.fill(packet, log, space, (*Flow).oldest)
	if c.reliable {
		c.transmit(packet, scratch)
		if packet.Has(HasMail) {
			c.mail.Ack(packet.Mail.End())
			c.dropAckedMail()
		}
		if packet.Has(HasLog) {
			log.Ack(packet.Log.End())
		}
		return
	}
	if c.ackDue {
		packet.Sections |= HasMailAck
		packet.MailAck, c.ackDue = c.inbox.Next(), false
	}
	c.transmit(packet, scratch)
	full := len(packet.Mail.Data)+len(packet.Log.Data) >= space
	if c.peerLossy {
		if full {
			// The loss may be a slow path's, which two copies of these would fill.
			packet.Sections &^= HasMail | HasLog
		} else if packet.Has(HasLog) {
			packet.Log = log.recent(packet.Log)
		}
		c.transmit(packet, scratch)
	}
	if full {
		c.sendFurther(packet, log, growth, scratch)
	}
}

// sendFurther follows a first datagram that could not hold all.
func (c *Channel) sendFurther(packet *Packet, log *Flow, growth int, scratch *[]byte) {
	datagrams := (leastPace + growthRepeats*min(growth, window/growthRepeats)) / datagramSpace
	if c.speedsUp {
		datagrams = max(datagrams, c.mail.pace()/datagramSpace, log.pace()/datagramSpace)
	}
	log.plan(c.mail.plan(datagrams*datagramSpace, c.peerLossy), c.peerLossy)
	for range datagrams {
		*packet = Packet{Backlog: packet.Backlog}
		if c.fill(packet, log, datagramSpace, (*Flow).further); !packet.Has(HasMail | HasLog) {
			return
		}
		c.transmit(packet, scratch)
	}
}

func (c *Channel) fill(packet *Packet, log *Flow, space int, next func(*Flow, int) Segment) {
	if len(c.outbox.Data) > 0 {
		if packet.Mail = next(&c.mail, space); len(packet.Mail.Data) > 0 {
			packet.Sections |= HasMail
		}
	}
	if log != nil {
		if packet.Log = next(log, space-len(packet.Mail.Data)); len(packet.Log.Data) > 0 {
			packet.Sections |= HasLog
			if packet.Log.End() < log.End {
				packet.Sections |= HasBacklog
			}
		}
	}
}

func (c *Channel) transmit(packet *Packet, scratch *[]byte) {
	if !c.reliable {
		packet.Sections |= HasNumber
		packet.Number = c.number
		c.number++
		if c.loss.lossy {
			packet.Sections |= Lossy
		}
	}
	*scratch = packet.Append((*scratch)[:0])
	c.sender.Send(*scratch)
}
