package main

import (
	"log"
	"math/rand/v2"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/jsonlink"
	"github.com/tickwell/tickwell/match/player"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

const (
	pictureRate = 60
	// pictureTime is rounded up, so that a turn is due on the picture that it falls on.
	pictureTime = time.Second/pictureRate + 1
	// clientDelay is each way, for the one real client.
	clientDelay = 3 * pictureTime
	// joinLimit is when a client that has not caught up is given up on.
	joinLimit = 40 * time.Second
)

// table is a room with everyone in it.
type table struct {
	rules  *sim.Rules
	mode   match.Mode
	header match.Header
	now    time.Duration
	random *rand.Rand

	room        *room.Room
	connections []*connection
	extras      []*extra
	readers     []*jsonlink.Link
	replay      replay.Replay
	journal     []byte

	// client, if there is one, has seat 0.
	client     *player.Player
	clientLink *connection

	figures
}

// figures add up as a table plays.
type figures struct {
	serverTime, clientTime    time.Duration
	turns, pictures, arrivals int
}

type connection struct {
	up, down pipe
	link     *room.Link
}

// newTable fills every seat but the first.
func newTable(game herd, mode match.Mode) *table {
	made := &table{rules: game.rules(), mode: mode, random: rand.New(rand.NewPCG(1, 2))}
	made.header = match.NewHeader(made.rules, mode, 1)
	if mode == match.Relay {
		made.header.InputSize = 0
	}
	made.replay.Header, made.journal = made.header, record.Start(&record.Setup{Header: made.header})
	made.room = room.New(room.Config{Header: made.header, Rules: made.runRules(), Recorder: &made.replay, Counters: new(match.Counters)}, 0)
	for seat := 1; seat < game.seats; seat++ {
		made.addExtra(room.Pass{Seat: sim.Seat(seat)})
	}
	return made
}

func (t *table) runRules() *sim.Rules {
	if t.mode == match.Relay {
		return nil
	}
	return t.rules
}

func (t *table) newPipe(delay time.Duration, reliable bool) pipe {
	return pipe{now: &t.now, random: t.random, delay: delay, reliable: reliable}
}

func (t *table) connect(pass room.Pass, delay time.Duration, reliable bool) *connection {
	made := &connection{up: t.newPipe(delay, reliable), down: t.newPipe(delay, reliable)}
	made.link = t.room.Join(pass, &made.down, t.now)
	t.connections = append(t.connections, made)
	return made
}

func (t *table) addExtra(pass room.Pass) {
	const delays = 5
	count := len(t.extras)
	added := &extra{connection: t.connect(pass, time.Duration(1+count%delays)*pictureTime, count%2 == 0), seat: pass.Seat}
	added.channel.Open(&added.up, added.up.reliable, wire.MaxUpstream)
	t.extras = append(t.extras, added)
}

// sink is a socket whose text nobody reads.
type sink struct{ pipe }

func (*sink) Send([]byte) {}

func (t *table) addJSONReader(pass room.Pass) {
	reader := jsonlink.New(new(sink), jsonlink.Options{})
	reader.Attach(t.room, t.room.Join(pass, reader, t.now))
	t.readers = append(t.readers, reader)
}

// join seats a new client, and returns how long it takes from its first packet until it shows the present.
func (t *table) join(reliable bool) time.Duration {
	t.clientLink = t.connect(room.Pass{}, clientDelay, reliable)
	t.client = player.New(player.Config{
		Rules:     t.runRules(),
		Input:     func(buf []byte, tick sim.Tick) []byte { return sim.AppendInput(buf, t.rules, steer(0, tick)) },
		OnArrival: func(sim.Tick, time.Duration) { t.arrivals++ },
	})
	t.client.Attach(&t.clientLink.up, reliable, t.now)
	began := t.now
	for t.client.Tick() < max(1, t.room.Tick()-t.header.Ticks(time.Second/2)) && t.now-began < joinLimit {
		t.play(pictureTime)
	}
	return t.now - began
}

func (t *table) play(length time.Duration) {
	for end := t.now + length; t.now < end; t.now += pictureTime {
		if t.now >= t.room.NextTurn() {
			t.serverTime += timeOnce(t.turn)
			t.turns++
			for _, each := range t.extras {
				each.turn(t)
			}
		}
		if t.client != nil {
			t.clientTime += timeOnce(t.draw)
			t.pictures++
		}
	}
}

func (t *table) turn() {
	for _, each := range t.connections {
		each.up.deliver(each.link.Receive)
	}
	for _, reader := range t.readers {
		reader.Flush(t.now)
	}
	turns := t.room.Play(t.now)
	t.journal = t.room.AppendChanges(t.journal)
	t.room.Send(turns, t.now)
}

func (t *table) draw() {
	t.clientLink.down.deliver(func(data []byte, arrived time.Duration) {
		if refusal := t.client.Receive(data, arrived); refusal != nil {
			log.Fatal(refusal)
		}
	})
	for t.client.Update(t.now); t.client.Behind(); {
		t.client.CatchUp()
	}
	t.client.Picture()
	t.client.TakeEvents()
	check(t.client.Err())
}

// steady is a table's costs over a stretch of play.
type steady struct {
	// turn is the server's time for a turn, and picture the client's for a picture.
	turn, picture time.Duration
	// These are for each second: the client's bytes, and its packets with a new frame or state.
	bytes, arrivals float64
	// allocations are those of both ends, for each turn.
	allocations float64
}

func (t *table) measure(length time.Duration) steady {
	t.figures, t.clientLink.down.bytes = figures{}, 0
	before := memory().Mallocs
	t.play(length)
	allocations := memory().Mallocs - before
	if t.client.Stats().Desyncs > 0 || t.room.Ended() {
		log.Fatalf("%s: the match went out of sync, or ended: %s", t.mode, t.room.Failure())
	}
	return steady{
		turn: t.serverTime / time.Duration(t.turns), picture: t.clientTime / time.Duration(t.pictures),
		bytes: float64(t.clientLink.down.bytes) / length.Seconds(), arrivals: float64(t.arrivals) / length.Seconds(),
		allocations: float64(allocations) / float64(t.turns),
	}
}

// weighRoom ends the table, and returns the live heap that its room held.
func (t *table) weighRoom() (kB float64) {
	with := liveKB()
	t.room, t.readers = nil, nil
	for _, each := range t.connections {
		each.link = nil
	}
	kB = with - liveKB()
	t.client.Detach()
	return kB
}
