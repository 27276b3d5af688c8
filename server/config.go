package server

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"path/filepath"
	"runtime"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// The defaults of a Config.
const (
	DefaultAddr           = "127.0.0.1:8080"
	DefaultDataDir        = "tickwell-data"
	DefaultMode           = match.Rollback
	DefaultFillAfter      = 4 * time.Second
	DefaultSpectatorDelay = 10 * time.Second
	DefaultReplayQuota    = 1 << 30
	DefaultDrainTimeout   = 5 * time.Minute
	DefaultStuckAfter     = 5 * time.Second
	// DefaultRoomsPerLoop is more than a core can run. It bounds memory.
	DefaultRoomsPerLoop = 5000
)

// maxFillAfter is within what clients and proxies wait for a response.
const maxFillAfter = time.Minute

// shortestWatch is the least time after which rules or a node may be given up on.
const shortestWatch = 100 * time.Millisecond

// Config describes a server. It needs Games or Relay; all else has a default.
type Config struct {
	// Games are found by name.
	Games []*sim.Rules
	// Relay, if set, gives rooms with no rules to any game that is not in Games.
	Relay *Relay
	// Site, if set, answers every path that is not the API's.
	Site http.Handler

	Players    Players
	Operations Operations
	Results    Results
	Cluster    Cluster

	// Addr is the TCP address of the API and of WebSockets.
	Addr string
	TLS  *tls.Config
	// UDPPort is the first loop's, and the other loops' and WebTransport's follow
	// it. If it is 0, they take the first free ports from Addr's up.
	UDPPort int
	// DataDir holds the server's secret, its admin token, its journal and its replays.
	// No two servers can share one.
	DataDir string
	// SecretFile is made if need be. By default it is secret in the data folder. Servers
	// with the same secret take each other's players.
	SecretFile string
	// ReplayQuota is the bytes of replays beyond which the oldest are deleted.
	ReplayQuota int64

	// Mode is for clients that do not name one. A game with secret fields is always
	// played in state sync.
	Mode match.Mode
	// TicksPerTurn above 1 sends fewer packets, at the cost of delay.
	TicksPerTurn int
	// FillAfter is how long a player waits for others before the match starts
	// with bots, or in a relay with absent seats.
	FillAfter time.Duration
	// SpectatorDelay holds spectators back in games that have a Visible, and in
	// relays, which may hide things too. A negative one is no delay.
	SpectatorDelay time.Duration

	// DrainTimeout is how long Drain lets matches go on that no other node can take.
	DrainTimeout time.Duration
	// StuckAfter is how long rules may take over one turn. Then their match is blamed
	// and Run fails, since only a new process frees their loop.
	StuckAfter time.Duration
	// BlameCrashes also blames a match whose rules meet a fatal error at once, before
	// they can be seen to be slow. It takes over the process's debug.SetCrashOutput.
	BlameCrashes bool

	// Loops is the number of cores to use for rooms.
	Loops    int
	MaxRooms int
	// Portable uses the socket layer of macOS and Windows on Linux too.
	Portable bool
	Log      *slog.Logger
}

// Relay is the shape of rooms that have no rules.
type Relay struct {
	TickRate int
	// Teams gives the number of seats in each team.
	Teams []int
}

func (c *Config) complete() error {
	c.Addr, c.DataDir = cmp.Or(c.Addr, DefaultAddr), cmp.Or(c.DataDir, DefaultDataDir)
	c.Mode, c.TicksPerTurn = cmp.Or(c.Mode, DefaultMode), cmp.Or(c.TicksPerTurn, 1)
	c.FillAfter, c.ReplayQuota = cmp.Or(c.FillAfter, DefaultFillAfter), cmp.Or(c.ReplayQuota, DefaultReplayQuota)
	c.Loops, c.Log = cmp.Or(c.Loops, runtime.GOMAXPROCS(0)), cmp.Or(c.Log, slog.Default())
	c.MaxRooms = cmp.Or(c.MaxRooms, c.Loops*DefaultRoomsPerLoop)
	c.SpectatorDelay = cmp.Or(c.SpectatorDelay, DefaultSpectatorDelay)
	c.DrainTimeout, c.StuckAfter = cmp.Or(c.DrainTimeout, DefaultDrainTimeout), cmp.Or(c.StuckAfter, DefaultStuckAfter)
	c.SecretFile = cmp.Or(c.SecretFile, filepath.Join(c.DataDir, secretName))
	const maxLoops, maxSpectatorDelay = 1024, 10 * time.Minute
	switch {
	case len(c.Games) == 0 && c.Relay == nil:
		return errors.New("the server has neither a game nor a relay")
	case c.FillAfter < 0 || c.FillAfter > maxFillAfter:
		return fmt.Errorf("the wait for players is %s; it can be up to %s", c.FillAfter, maxFillAfter)
	case c.SpectatorDelay > maxSpectatorDelay:
		return fmt.Errorf("the spectator delay is %s; it can be up to %s", c.SpectatorDelay, maxSpectatorDelay)
	case c.Loops < 1 || c.Loops > maxLoops:
		return fmt.Errorf("the number of loops is %d; it can be 1 to %d", c.Loops, maxLoops)
	case c.UDPPort < 0 || c.UDPPort+c.Loops > math.MaxUint16:
		return fmt.Errorf("the UDP port is %d; it can be 1 to %d", c.UDPPort, math.MaxUint16-c.Loops)
	case c.MaxRooms < 0 || c.ReplayQuota < 0:
		return errors.New("the most rooms and the replay quota cannot be negative")
	case c.DrainTimeout < 0:
		return fmt.Errorf("the drain timeout is %s; it cannot be negative", c.DrainTimeout)
	case c.StuckAfter < shortestWatch:
		return fmt.Errorf("rules count as stuck after %s; that can be %s or more", c.StuckAfter, shortestWatch)
	}
	return cmp.Or(c.Mode.CheckOnline(), c.checkRooms(), c.Cluster.complete())
}

func (c *Config) checkRooms() error {
	if c.Relay != nil {
		if err := sim.CheckShape("relay", c.Relay.Teams, c.Relay.TickRate); err != nil {
			return err
		}
		if err := match.CheckTurn(c.TicksPerTurn, c.Relay.TickRate); err != nil {
			return err
		}
	}
	for _, rules := range c.Games {
		if c.game(rules.Name) != rules {
			return fmt.Errorf("two games are named %q", rules.Name)
		}
		if err := match.CheckTurn(c.TicksPerTurn, rules.TickRate); err != nil {
			return err
		}
	}
	return nil
}

// game returns nil for a name that has no rules here.
func (c *Config) game(name string) *sim.Rules {
	for _, rules := range c.Games {
		if rules.Name == name {
			return rules
		}
	}
	return nil
}
