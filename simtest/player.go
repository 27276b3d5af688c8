package simtest

import (
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/simtest/internal/virtual"
)

const (
	maxPartition = 5 * time.Second
	maxRestart   = 2 * time.Second
)

// player is a device in a seat, and all that befalls it.
type player struct {
	run    *run
	seat   sim.Seat
	device *virtual.Device
	// session is nil between a crash and the restart.
	session *client.Session
	relay   *relayRules
	drive   sim.Driver
	lives   []life
	// botCommands is set if the game's bot gives commands.
	botCommands bool
	// checked is the last tick whose state was compared with the room's.
	checked sim.Tick
}

func newPlayer(run *run, seat sim.Seat) *player {
	network, random := run.Match.Network, run.world.Random
	added := &player{run: run, seat: seat, device: run.server.NewDevice(virtual.Conditions{
		Delay: network.RoundTrip / 2, Jitter: network.Jitter, Bandwidth: network.Bandwidth,
		Loss: network.Loss, Duplicate: network.Duplicate, Reorder: network.Reorder, BurstLoss: network.BurstLoss,
	})}
	added.device.Drift, added.device.Draw = network.Drift*(2*random.Float64()-1), added.draw
	added.start()
	added.sometimes(network.Partitions, added.partition)
	added.sometimes(network.Crashes, added.crash)
	added.sometimes(float64(time.Minute/commandEvery), added.command)
	return added
}

// sometimes makes something happen at random to a player who is in the match.
func (p *player) sometimes(perMinute float64, happen func()) {
	if world := p.run.world; perMinute > 0 {
		world.At(world.Now+time.Duration(world.Random.ExpFloat64()/perMinute*float64(time.Minute)), func() {
			if p.run.calm {
				return
			}
			if p.session != nil && p.session.Phase() == client.Playing {
				happen()
			}
			p.sometimes(perMinute, happen)
		})
	}
}

func (p *player) start() {
	spec, started := p.run.Match, p.run.server.Room.Tick()
	core := client.New(p.device, "http://server")
	core.Token = virtual.Token(room.Pass{Seat: p.seat})
	options := client.Options{Mode: spec.Mode, Transport: spec.Transport, Input: p.input}
	options.OnArrival = func(newest sim.Tick, arrived time.Duration) {
		for ; started < newest && !p.run.calm; started++ {
			p.run.FrameDelays = append(p.run.FrameDelays, p.device.WorldTime(arrived)-p.run.server.Room.Deadline(started+1))
		}
	}
	if spec.OnClaim != nil {
		options.OnClaim = func(command []byte) { spec.OnClaim(p.seat, command) }
	}
	p.drive, p.lives = nil, append(p.lives, life{})
	if spec.Mode == match.Relay {
		p.relay = joinRelay(core, spec.Rules, options)
		p.session = p.relay.session
	} else {
		p.session = core.Join(spec.Rules, options)
	}
}

func (p *player) input(buf []byte, _ sim.Tick) []byte {
	state := p.session.State()
	if p.relay != nil {
		state = p.relay.begin()
	}
	if p.drive == nil {
		p.drive, p.botCommands = newDriver(p.run.Match.Rules, state, p.seat, p.run.world.Random, p.send)
	}
	return p.drive(buf, state)
}

func (p *player) draw() {
	if p.session == nil {
		return
	}
	p.session.Update()
	if p.run.Match.Watch != nil {
		p.run.Match.Watch(p.session)
	}
	if p.run.visible == nil {
		return
	}
	if stats := p.session.Stats(); stats.Confirmed > p.checked {
		if p.checked = stats.Confirmed; stats.Checksum != p.run.visible[p.checked][p.seat] {
			p.run.Desyncs++
			p.run.problem("seat %d's state of tick %d is not what the room sent", p.seat, p.checked)
		}
	}
}

func (p *player) command() { p.send(p.run.Match.Rules.RandomCommand(p.run.world.Random)) }

func (p *player) send(command []byte) {
	if current := &p.lives[len(p.lives)-1]; command != nil && !p.run.calm && p.session.Command(command) == nil {
		current.sent = append(current.sent, string(command))
	}
}

func (p *player) partition() {
	world := p.run.world
	p.device.Up.Cut, p.device.Down.Cut = true, true
	world.At(world.Now+world.Between(0, maxPartition), func() { p.device.Up.Cut, p.device.Down.Cut = false, false })
}

func (p *player) crash() {
	world := p.run.world
	p.endLife()
	p.session = nil
	world.At(world.Now+world.Between(0, maxRestart), p.start)
}

func (p *player) endLife() {
	current := &p.lives[len(p.lives)-1]
	current.taken = len(current.sent) - p.session.Stats().CommandsWaiting
}

// reached reports whether the client has played to the end, or if the match goes
// on, to a tick and with no command waiting. One that has failed never will.
func (p *player) reached(last sim.Tick) bool {
	if p.session == nil {
		return false
	}
	if phase := p.session.Phase(); phase != client.Playing || p.run.server.Room.Ended() {
		return phase == client.Ended || phase == client.Failed
	}
	stats := p.session.Stats()
	return stats.Confirmed >= last && stats.CommandsWaiting == 0
}

func (p *player) judge(last sim.Tick) {
	p.endLife()
	if !p.reached(last) || p.session.Phase() == client.Failed {
		p.run.Stuck++
		p.run.problem("seat %d did not reach tick %d: %s (%v) with %+v", p.seat, last, p.session.Phase(), p.session.Err(), p.session.Stats())
	}
}
