package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/bench/internal/load"
	"github.com/tickwell/tickwell/bench/internal/workload"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
)

// callsAtOnce is enough for the queue to fill rooms.
const callsAtOnce = 10 * workload.Seats

// caller uses a server's HTTP API. Its first failure ends all that follows.
type caller struct {
	ctx                      context.Context
	fail                     context.CancelCauseFunc
	client                   *http.Client
	server                   *runningServer
	adminToken, backEndToken string
}

func newCaller(ctx context.Context, server *runningServer) *caller {
	made := &caller{server: server, client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: callsAtOnce}}}
	made.ctx, made.fail = context.WithCancelCause(ctx)
	made.adminToken, made.backEndToken = made.readToken("admin-token"), made.readToken("backend-token")
	return made
}

func (c *caller) err() error { return context.Cause(c.ctx) }

func (c *caller) check(err error) {
	if err != nil {
		c.fail(err)
	}
}

func (c *caller) readToken(name string) string {
	text, err := os.ReadFile(filepath.Join(c.server.dataDir, name))
	c.check(err)
	return strings.TrimSpace(string(text))
}

func (c *caller) call(path, token string, body, answer any) {
	c.check(load.Call(c.ctx, c.client, "http://"+c.server.addr+path, token, body, answer))
}

func (c *caller) repeat(count int, call func(index int)) {
	var group errgroup.Group
	group.SetLimit(callsAtOnce)
	for index := 0; index < count && c.err() == nil; index++ {
		group.Go(func() error {
			call(index)
			return nil
		})
	}
	_ = group.Wait()
}

func (c *caller) openRoom(index int) (opened api.Room) {
	asked := api.NewRoom{Game: load.Game, Mode: match.Relay}
	for seat := range workload.Seats {
		asked.Players = append(asked.Players, api.Invitee{ID: fmt.Sprint(index, "-", seat)})
	}
	c.call(api.PathRooms, c.backEndToken, asked, &opened)
	return opened
}

// cost returns what the server spends while something is done.
func (c *caller) cost(do func()) (cpu, elapsed time.Duration) {
	before, beforeErr := takeSample(c.server.Process, nil)
	do()
	after, afterErr := takeSample(c.server.Process, nil)
	c.check(errors.Join(beforeErr, afterErr))
	return after.serverCPU - before.serverCPU, after.at.Sub(before.at)
}

type kindOfCall struct {
	name string
	call func(index int)
}

// kindsOfCall follows players from signing in to leaving. Each kind needs those before it.
func (c *caller) kindsOfCall(count int) []kindOfCall {
	players, tickets, rooms := make([]api.Identity, count), make([]api.Ticket, count), make([]api.Room, count)
	asPlayer := func(path string, body func(matchID string) any) kindOfCall {
		return kindOfCall{path, func(i int) { c.call(path, players[i].Token, body(tickets[i].Match), io.Discard) }}
	}
	seated := func(matchID string) any { return api.Resume{Match: matchID} }
	return []kindOfCall{
		{workload.HealthPath, func(int) { c.call(workload.HealthPath, "", nil, io.Discard) }},
		{api.PathGuest, func(i int) { c.call(api.PathGuest, "", api.Profile{}, &players[i]) }},
		{api.PathQueue, func(i int) {
			c.call(api.PathQueue, players[i].Token, api.Request{Game: load.Game, Mode: match.Relay}, &tickets[i])
		}},
		asPlayer(api.PathResume, seated),
		asPlayer(api.PathProfiles, seated),
		asPlayer(api.PathProfile, func(matchID string) any { return api.Change{Profile: api.Profile{Name: "Renamed"}, Match: matchID} }),
		asPlayer(api.PathChat, func(matchID string) any { return api.Say{Match: matchID, Text: "Good luck"} }),
		asPlayer(api.PathLeave, seated),
		asPlayer(api.PathGather, func(string) any { return api.Gather{Game: load.Game, Mode: match.Relay} }),
		{api.PathRooms, func(i int) { rooms[i] = c.openRoom(i) }},
		{api.PathTickets, func(i int) {
			c.call(api.PathTickets, c.backEndToken, api.NewTicket{Match: rooms[i].Match, Player: api.Invitee{ID: "watcher"}, Spectate: true}, io.Discard)
		}},
		{"/metrics", func(int) { c.call("/metrics", c.adminToken, nil, io.Discard) }},
	}
}

func (t *tools) measureCalls(ctx context.Context) (table, error) {
	counts := []int{callsAtOnce * 2, callsAtOnce * 20}
	made := table{
		title:    "The server's CPU for a call, µs. Aim: level as players and rooms grow tenfold",
		headings: fmt.Sprintf("call\tof %d\tof %d", counts[0], counts[1]),
	}
	for _, count := range counts {
		// At this rate the rooms that the calls open cost next to nothing.
		server, err := t.launch(ctx, tickwellWS.at(1))
		if err != nil {
			return made, err
		}
		caller := newCaller(ctx, server)
		for row, kind := range caller.kindsOfCall(count) {
			if row == len(made.rows) {
				made.addRow("%s", kind.name)
			}
			cpu, _ := caller.cost(func() { caller.repeat(count, kind.call) })
			made.rows[row] += fmt.Sprintf("\t%d", cpu.Microseconds()/int64(count))
		}
		if server.Stop(); caller.err() != nil {
			return made, caller.err()
		}
	}
	return made, nil
}

func (t *tools) measureIdle(ctx context.Context) (table, error) {
	const settling, window = time.Second / 2, 2 * time.Second
	made := table{title: "An idle server", headings: "rooms\tshare of a core\twake-ups a second\town memory, MB\tpages of files, MB"}
	server, err := t.launch(ctx, tickwellWS)
	if err != nil {
		return made, err
	}
	defer server.Stop()
	caller, open := newCaller(ctx, server), 0
	for _, rooms := range []int{0, 1, 500} {
		caller.repeat(rooms-open, func(index int) { caller.openRoom(open + index) })
		open = rooms
		caller.client.CloseIdleConnections()
		time.Sleep(settling)
		before, beforeErr := server.WakeUps()
		cpu, elapsed := caller.cost(func() { time.Sleep(window) })
		after, afterErr := server.WakeUps()
		own, files, err := server.ResidentBytes()
		caller.check(errors.Join(beforeErr, afterErr, err))
		made.addRow("%d\t%.2f%%\t%.0f\t%.1f\t%.1f", rooms, 100*cpu.Seconds()/elapsed.Seconds(), float64(after-before)/elapsed.Seconds(),
			megabytes(own), megabytes(files))
	}
	return made, caller.err()
}
