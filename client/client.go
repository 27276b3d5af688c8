// Package client is the core on a player's device. It signs in, finds a match,
// keeps the link up and runs the rules, with no I/O of its own: a [Host] gives
// it time and a network. Package native is the host for Go programs, and
// package web the one for browsers.
//
// A game written in Go calls [Play] and draws from the [View]. A game with rules
// of its own calls [Client.Relay] and gets frames.
//
// Use a Client and its sessions from one goroutine.
package client

import (
	"strings"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/player"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// Client is one player at one server.
type Client struct {
	// Token is the player's identity, which the first online match gets. A
	// KeepingHost keeps it over a restart; with another, the program can.
	Token string

	host Host
	url  string
	account
	// reached is set once the server has answered, so that it is worth waiting for.
	reached bool
	// present is the room that the player last entered and has not left.
	present string
	// left is the match that the player last walked out of.
	left string
	// playing leads back to the player's seat, and interrupted is what it was when
	// the program last stopped.
	playing, interrupted Options
	// farewell may still be on its way after its session has closed.
	farewell errand
}

// New returns a client for the server at an http:// or https:// URL. It does
// not contact it yet, and offline play never does.
func New(host Host, url string) *Client {
	client := &Client{host: host, url: strings.TrimSuffix(url, "/")}
	client.recall()
	return client
}

// Host is the one that the client was made with.
func (c *Client) Host() Host { return c.host }

// Frame is all that goes into one tick: each seat's input and presence, and the
// commands.
type Frame = wire.Frame

// RelayRules is what a game that runs its own rules can let a session do with
// them: vote on a checksum, and save and load.
type RelayRules = player.Relay

// Stats describes a session's link and match so far.
type Stats = player.Stats

// Options choose a match. The zero Options is a quick match in the server's
// default mode.
type Options struct {
	Mode match.Mode
	// Transport is the host's best if it is empty. It falls back to WebSocket by
	// itself if it cannot get through.
	Transport Transport

	// Room names the room to enter, in a game whose rules are Open. It is
	// api.DefaultRoom if empty.
	Room string
	// Private makes a room that only those who have its code can enter. The
	// session is Gathering until its owner starts the match.
	Private bool
	// Party is like Private, but those who gather go on to a quick match, in one team.
	Party bool
	// Code joins a private room or a party.
	Code string
	// Friends are the ids of players to share a team with in a quick match. Each
	// of them must ask for the same party.
	Friends []string
	// Match is the id of a running match in which to take a free seat.
	Match string
	// Spectate watches the Match, or the running match that has the Code.
	Spectate bool
	// Ticket is a seat that the studio's back end has got for the player.
	Ticket *api.Ticket

	// Data reaches every client, and the rules, as sim.Player.Data.
	Data []byte
	// Settings reaches the rules as sim.Setup.Settings. In a quick match, only
	// players who ask for the same meet.
	Settings []byte
	// InputDelay holds the player's own inputs back in rollback, by this many
	// ticks, for fewer and smaller corrections.
	InputDelay int
	// InputMargin sends inputs this much sooner than the link seems to need, so
	// that fewer are late.
	InputMargin time.Duration

	// Input, if set, is asked for the encoded input of each tick, in place of
	// SetInput.
	Input func(buf []byte, tick sim.Tick) []byte
	// OnFrame, if set, gets each confirmed frame in order, at an even pace,
	// from within Update. The frame is reused afterwards.
	OnFrame func(frame *Frame)
	Relay   RelayRules
	// OnArrival, if set, is told when frames up to newest have arrived in order,
	// for measuring a network.
	OnArrival func(newest sim.Tick, arrived time.Duration)
	// OnClaim, if set, gets each hit that is reported in state sync, as a command.
	OnClaim func(command []byte)
}

// Join starts a match of a game whose types the caller need not know. Most
// programs call Play instead.
func (c *Client) Join(rules *sim.Rules, options Options) *Session {
	options = labOptions(rules, options)
	session := c.newSession(rules, options)
	labWatch(session)
	if options.Mode == match.Offline {
		session.driver = newOffline(session, rules)
	} else {
		session.driver = newOnline(session, match.GameOf(rules))
	}
	return session
}

// Relay starts a match in which this package runs no rules: the caller gets the
// frames through Options.OnFrame, and the seed, teams and join data from
// Session.Header. Only clients that name the same game meet.
func (c *Client) Relay(game match.Game, options Options) *Session {
	if options.Mode == "" {
		options.Mode = match.Relay
	}
	session := c.newSession(nil, options)
	session.driver = newOnline(session, game)
	return session
}
