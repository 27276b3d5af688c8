package client

import (
	"errors"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/player"
	"github.com/tickwell/tickwell/sim"
)

// catchUpBudget is how much of one Update may go to frames that have piled up.
const catchUpBudget = 5 * time.Millisecond

// Phase is where a session stands.
type Phase string

// The phases.
const (
	// Searching is signing in and waiting for other players.
	Searching Phase = "searching"
	// Gathering is in a private room or a party that its owner has yet to start.
	Gathering Phase = "gathering"
	// Starting has a seat and waits for the first frame.
	Starting Phase = "starting"
	// Playing is the match itself.
	Playing Phase = "playing"
	// Reconnecting has lost its link and is getting another. The seat is held.
	Reconnecting Phase = "reconnecting"
	// Ended has an Outcome.
	Ended Phase = "ended"
	// Failed has an Err.
	Failed Phase = "failed"
)

// driver connects a session's player to a room.
type driver interface {
	// update moves packets, and returns the time on the match's clock.
	update(now time.Duration) (time.Duration, error)
	seated() bool
	transport() Transport
	close()
	// replay returns neither until the file is at hand. It follows close.
	replay(now time.Duration) ([]byte, error)
}

// Session is one match, from the search to the result.
type Session struct {
	client  *Client
	rules   *sim.Rules
	options Options
	player  *player.Player
	driver  driver
	// held is the input as last set. Pressed is the same with the taps since the
	// last tick, so that one shorter than a tick is not lost.
	held, pressed []byte
	// skew is the host's clock less the match's.
	skew   time.Duration
	closed bool
	err    error
	// reentering is set once an open room has been lost, and another is sought.
	reentering bool

	waiting      *api.Waiting
	company      company
	outbox       outbox
	recording    []byte
	recordingErr error
}

func (c *Client) newSession(rules *sim.Rules, options Options) *Session {
	session := &Session{client: c, rules: rules, options: options}
	if rules != nil {
		session.held, session.pressed = make([]byte, rules.InputSize), make([]byte, rules.InputSize)
	}
	session.newPlayer()
	return session
}

func (s *Session) newPlayer() {
	options := &s.options
	input := options.Input
	if input == nil {
		input = s.sample
	}
	s.player = player.New(player.Config{
		Rules: s.rules, Input: input, OnFrame: options.OnFrame, OnArrival: options.OnArrival, OnClaim: options.OnClaim,
		InputDelay: options.InputDelay, InputMargin: options.InputMargin, Relay: options.Relay, OnNotice: s.company.hear,
	})
}

// SetInput sets the encoded input for the ticks to come. In a relay it is any
// bytes, up to sim.MaxInputSize.
func (s *Session) SetInput(input []byte) {
	if s.rules == nil {
		s.held = append(s.held[:0], input...)
		return
	}
	copy(s.held, input)
	s.rules.MergeTaps(s.pressed, s.held)
}

func (s *Session) sample(buf []byte, _ sim.Tick) []byte {
	buf = append(buf, s.held...)
	if s.rules != nil {
		s.rules.MergeTaps(buf[len(buf)-len(s.held):], s.pressed)
		clear(s.pressed)
	}
	return buf
}

// Command sends an encoded command, which lands in exactly one frame.
func (s *Session) Command(data []byte) error {
	if s.options.Spectate {
		return errors.New("a spectator cannot give commands")
	}
	return s.player.Command(data)
}

// Finish votes for the end of a relay's match, with a team or sim.Draw as the
// winner. OnFrame is not called again, and the session ends once most agree.
func (s *Session) Finish(winner int) error { return s.player.Finish(winner) }

// Update moves packets and plays the match up to now. Call it for every picture.
func (s *Session) Update() {
	if s.closed {
		return
	}
	host := s.client.host
	started := host.Now()
	now, err := s.driver.update(started)
	s.skew = started - now
	s.player.Update(now)
	for s.player.Behind() && host.Now()-started < catchUpBudget {
		s.player.CatchUp()
	}
	switch {
	case err != nil:
		s.stop(err)
	case s.player.Outcome() != nil:
		s.stop(nil)
	case s.player.Err() != nil:
		s.stop(s.player.Err())
	}
}

// NextUpdate is when, on the host's clock, a program that draws nothing should
// next call Update.
func (s *Session) NextUpdate() time.Duration { return s.player.NextUpdate() + s.skew }

// Leave gives up the search or the seat. The session is then Failed with
// match.CodeLeft, unless it had already stopped. It also ends a replay's download.
func (s *Session) Leave() {
	if !s.closed {
		s.stop(match.Refuse(match.CodeLeft, "the player left the match"))
	} else if remote, isOnline := s.driver.(*online); isOnline {
		remote.download.cancel()
	}
}

func (s *Session) stop(err error) {
	s.closed, s.err = true, err
	s.driver.close()
}

// Phase says where the session stands.
func (s *Session) Phase() Phase {
	switch {
	case s.err != nil:
		return Failed
	case s.closed:
		return Ended
	case s.waiting != nil:
		return Gathering
	case s.reentering && !s.player.Started():
		return Reconnecting
	case !s.driver.seated():
		return Searching
	case !s.player.Started():
		return Starting
	case !s.player.Connected():
		return Reconnecting
	}
	return Playing
}

// Err is why the session Failed. If it came from the server or the network, it
// is a *match.Refusal.
func (s *Session) Err() error { return s.err }

// Outcome is nil until the session has Ended.
func (s *Session) Outcome() *match.Outcome { return s.player.Outcome() }

// Header holds the mode, the seed and the players. It is nil until the room has
// answered, which is before the first frame. If an open room is lost, the session
// enters it again, and gets a new Header and Seat.
func (s *Session) Header() *match.Header { return s.player.Header() }

// Seat is the player's own, once there is a Header.
func (s *Session) Seat() sim.Seat { return s.player.Seat() }

// Players says who sits in each seat now, late joiners included.
func (s *Session) Players() []sim.Player { return s.player.Roster() }

// Presence says who drives each seat.
func (s *Session) Presence() []sim.Presence { return s.player.Presence() }

// State is the tick on show as the rules made it, which only state sync filters.
// It is nil until there is a world to show, and in a relay.
func (s *Session) State() sim.State { return s.player.State() }

// Picture is State made fit to draw, which View.World gives its type.
func (s *Session) Picture() sim.State { return s.player.Picture() }

// Tick is the tick on show.
func (s *Session) Tick() sim.Tick { return s.player.Tick() }

// Between is how far the picture is from the tick before Tick to Tick, 0 to 1.
func (s *Session) Between() float64 { return s.player.Between() }

// Stats returns the figures so far.
func (s *Session) Stats() Stats { return s.player.Stats() }

// Transport is the one in use, and is empty offline.
func (s *Session) Transport() Transport { return s.driver.transport() }
