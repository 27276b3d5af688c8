package match_test

import (
	"encoding/binary"
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/player"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// A slow game reaches the room's limits of time in few ticks.
const (
	tickRate   = 5
	tickLength = time.Second / tickRate
	// maxTurns and maxSteps keep one input's run short.
	maxTurns = 100
	maxSteps = 200
)

var modes = []match.Mode{match.Lockstep, match.Rollback, match.State, match.Relay}

func slowGame(length sim.Tick) sim.Game[arena.World, arena.Input] {
	game := arena.Game(length)
	game.TickRate = tickRate
	return game
}

var rules = arena.Rules(slowGame(maxTurns - 20))

// setting is what an input's first byte chooses.
type setting byte

const (
	overUDP setting = 4 << iota
	watching
	delayed
	// endless makes a room in state sync an open one.
	endless
)

func (s setting) mode() match.Mode      { return modes[s%4] }
func (s setting) has(flag setting) bool { return s&flag != 0 }

func (s setting) pass() room.Pass {
	if s.has(watching) {
		return room.Pass{Seat: sim.NoSeat}
	}
	return room.Pass{Seat: 0}
}

// pipe is one direction of a link with no delay.
type pipe struct {
	deliver          func(packet []byte)
	reliable, closed bool
}

func (p *pipe) Send(packet []byte) { p.deliver(packet) }
func (p *pipe) Reliable() bool     { return p.reliable }
func (p *pipe) Congested() bool    { return false }
func (p *pipe) Close()             { p.closed = true }

// sealed is a UDP connection with real keys, and the server around its port.
type sealed struct {
	client   *seal.Client
	peer     *seal.Peer
	toClient func(packet []byte)
	connect  func(peer *seal.Peer) seal.Receiver
}

var secret = []byte("a secret for tests")

func dialSealed(now *time.Duration, toClient func([]byte), connect func(*seal.Peer) seal.Receiver) *sealed {
	link := &sealed{toClient: toClient, connect: connect}
	port := seal.NewPort(link, new(match.Counters))
	link.client = seal.NewClient(&pipe{deliver: func(datagram []byte) {
		port.Receive(append([]byte{}, datagram...), netip.AddrPort{}, *now)
	}}, "a ticket for tests", secret)
	link.client.Send(nil)
	return link
}

func (s *sealed) Secret(string) []byte { return secret }

func (s *sealed) Connect(_ string, _ int, peer *seal.Peer) seal.Receiver {
	s.peer = peer
	return s.connect(peer)
}

func (s *sealed) SendTo(_ netip.AddrPort, datagram []byte) {
	if packet := s.client.Receive(append([]byte{}, datagram...)); packet != nil {
		s.toClient(packet)
	}
}

// newPlayer plays the arena, or in a relay a game that only sums up its frames.
func newPlayer(mode match.Mode, rules *sim.Rules) *player.Player {
	config := player.Config{Rules: rules, Input: func(buf []byte, tick sim.Tick) []byte {
		return sim.AppendInput(buf, rules, arena.Input{X: int8(tick/7%3 - 1), AimX: int8(tick * 37), AimY: 90, Throw: true})
	}}
	if mode != match.Relay {
		return player.New(config)
	}
	var sum uint32
	config.Rules, config.OnFrame = nil, func(frame *wire.Frame) { sum = sum*31 + uint32(len(frame.Inputs[0])+len(frame.Commands)+1) }
	config.Relay = player.Relay{
		Checksum: func() uint32 { return sum },
		Save:     func() []byte { return binary.LittleEndian.AppendUint32(nil, sum) },
		Load: func(saved []byte) error {
			if len(saved) != 4 {
				return errors.New("this is no saved game")
			}
			sum = binary.LittleEndian.Uint32(saved)
			return nil
		},
	}
	return player.New(config)
}

// scene is a real room with two honest players. Seat 0 is left for a test to take.
type scene struct {
	setting
	t      testing.TB
	room   *room.Room
	honest []*player.Player
	record []byte
	// sizes are the record's, before each turn of this epoch.
	sizes []int
	now   time.Duration
	turns int
	// lostTurns is set by a rewind, which may leave the honest players of a relay no way back.
	lostTurns bool
}

func newScene(t testing.TB, chosen setting) *scene {
	config := room.Config{Header: match.NewHeader(rules, chosen.mode(), 1), Rules: rules, Recorder: new(replay.Replay), Counters: new(match.Counters)}
	if chosen.mode() == match.Relay {
		config.Rules, config.Header.InputSize = nil, 0
	}
	if chosen.has(endless) && chosen.mode() == match.State {
		open := *rules
		open.Open, config.Rules = true, &open
	}
	if chosen.has(delayed) {
		config.SpectatorDelay = time.Second
	}
	s := &scene{setting: chosen, t: t, room: room.New(config, 0), record: record.Start(&record.Setup{Header: config.Header})}
	s.honest = []*player.Player{newPlayer(chosen.mode(), rules), newPlayer(chosen.mode(), rules)}
	s.seatHonest()
	return s
}

func (s *scene) seatHonest() {
	for i, each := range s.honest {
		link := s.room.Join(room.Pass{Seat: sim.Seat(1 + i)}, &pipe{reliable: true, deliver: func(packet []byte) {
			if refusal := each.Receive(packet, s.now); refusal != nil && !s.room.Ended() && !(s.lostTurns && refusal.Code == match.CodeHistoryLost) {
				s.t.Errorf("an honest player was turned away: %v", refusal)
			}
		}}, s.now)
		each.Attach(&pipe{deliver: func(packet []byte) { link.Receive(packet, s.now) }}, true, s.now)
	}
}

// run takes some turns, and calls before ahead of each.
func (s *scene) run(turns int, before func()) {
	for ; turns > 0 && s.turns < maxTurns; turns, s.turns = turns-1, s.turns+1 {
		before()
		s.now += tickLength
		played := s.room.Play(s.now)
		s.sizes, s.record = append(s.sizes, len(s.record)), s.room.AppendChanges(s.record)
		s.room.Send(played, s.now)
		for _, each := range s.honest {
			each.Update(s.now)
		}
	}
}

func (s *scene) rebuild() *room.Rebuilt {
	recorded, err := record.Parse(s.record)
	if err != nil {
		s.t.Fatalf("the room's record: %v", err)
	}
	rebuilt, err := room.Rebuild(recorded, s.room.Rules, func() {})
	if err != nil {
		s.t.Fatalf("the room's record does not rebuild: %v", err)
	}
	return rebuilt
}

// restart moves the match to a new room, as after a crash that lost some turns.
func (s *scene) restart(lost int) {
	if lost = min(lost, len(s.sizes)); lost > 0 {
		s.record, s.lostTurns = s.record[:s.sizes[len(s.sizes)-lost]], true
	}
	s.sizes = nil
	rebuilt, config := s.rebuild(), s.room.Config
	rebuilt.BeginEpoch(s.room.Epoch() + 1)
	config.Recorder = rebuilt.Replay()
	s.record, s.room = rebuilt.Bytes, room.Restore(config, rebuilt, s.now)
	s.seatHonest()
}

// checkUnharmed fails unless the match has gone on for the honest players.
func (s *scene) checkUnharmed() {
	s.run(3, func() {})
	if failure := s.room.Failure(); strings.Contains(failure, "goroutine") {
		s.t.Fatalf("the room panicked: %s", failure)
	}
	for _, each := range s.honest {
		if stats := each.Stats(); each.Err() != nil || stats.Desyncs > 0 || (stats.Received != s.room.Tick() && s.room.Epoch() == record.FirstEpoch) {
			s.t.Errorf("at tick %d an honest player has %+v: %v", s.room.Tick(), stats, each.Err())
		}
	}
	if s.room.Ended() && s.room.Tick() < maxTurns-20 && !s.lostTurns {
		s.t.Errorf("one client ended the match at tick %d", s.room.Tick())
	}
	if recorded := s.rebuild(); recorded.Tick != s.room.Tick() {
		s.t.Errorf("the record has %d of %d ticks", recorded.Tick, s.room.Tick())
	}
}

// checkPacket fails unless a packet of ours parses, and fits its transport.
func checkPacket(t testing.TB, data []byte, limit int) *wire.Packet {
	var packet wire.Packet
	if err := packet.Parse(data); err != nil || len(data) > limit {
		t.Fatalf("we sent %d bytes, where the limit is %d: %x: %v", len(data), limit, data, err)
	}
	return &packet
}
