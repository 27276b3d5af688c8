package jsonlink_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/jsonlink"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
)

// client is the only player of a relay, and keeps all that it is told.
type client struct {
	room   *room.Room
	link   *jsonlink.Link
	told   []string
	closed bool
}

func (c *client) Send(message []byte) { c.told = append(c.told, string(message)) }
func (c *client) Reliable() bool      { return true }
func (c *client) Congested() bool     { return false }
func (c *client) Close()              { c.closed = true }

func newClient() *client {
	header := match.Header{Mode: match.Relay, TickRate: 20, TicksPerTurn: 1, Players: []sim.Player{{Name: "Ada"}}}
	made := &client{room: room.New(room.Config{Header: header, Recorder: new(replay.Replay), Counters: new(match.Counters)}, 0)}
	made.link = jsonlink.New(made, jsonlink.Options{})
	made.link.Attach(made.room, made.room.Join(room.Pass{}, made.link, 0))
	made.turn()
	return made
}

func (c *client) turn(messages ...string) {
	now := c.room.NextTurn()
	for _, message := range messages {
		c.link.Receive([]byte(message), now)
	}
	c.link.Flush(now)
	c.room.Turn(now)
}

func (c *client) count(piece string) int { return strings.Count(strings.Join(c.told, ""), piece) }

func Example() {
	player := newClient()
	player.turn(`{"type": "input", "data": "aGk="}`)
	fmt.Println(player.told[len(player.told)-1])
	// Output: {"type":"frame","tick":2,"inputs":["aGk="],"presence":["human"]}
}

func TestEveryCommandOverTheRateLandsOrIsRefusedAloud(t *testing.T) {
	const sent = 100
	player := newClient()
	for range sent {
		player.turn(`{"type": "command", "data": "` + strings.Repeat("AAAA", 333) + `"}`)
	}
	for range 200 {
		player.turn(`{"type": "input", "data": ""}`)
	}
	if landed, refused := player.count(`{"seat":0,"data"`), player.count("too many commands"); player.closed || refused == 0 || landed+refused != sent {
		t.Errorf("%d landed and %d were refused; closed is %v", landed, refused, player.closed)
	}
}

func TestSilentClientIsClosed(t *testing.T) {
	player := newClient()
	for player.room.NextTurn() < 11*time.Second {
		player.turn()
	}
	if !player.closed || player.count(`"code":"silent"`) != 1 {
		t.Errorf("it was last told %s", player.told[len(player.told)-1])
	}
}
