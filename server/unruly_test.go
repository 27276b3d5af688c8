package server_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/seal"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/server"
)

func TestTicketOpensNoOtherSeatRoomOrNode(t *testing.T) {
	t.Parallel()
	n := start(t, longGame)
	stranger, sibling := start(t, longGame), start(t, longGame, func(config *server.Config) { config.SecretFile = n.config.DataDir + "/secret" })
	own := n.ticket(n.guest(), api.Request{Game: relayGame})
	neighbours, _ := post[api.Ticket](t.Context(), n, api.PathJoin, n.guest(), api.Join{Game: relayGame, Match: own.Match})
	for _, others := range []api.Ticket{neighbours, n.ticket(n.guest(), api.Request{Game: relayGame, Settings: []byte("apart")})} {
		others.Secret = own.Secret
		n.dial(ws.OpText, hello(others)).expect(`"code":"bad_ticket"`)
	}
	stranger.dial(ws.OpText, hello(own)).expect(`"code":"bad_ticket"`)
	sibling.dial(ws.OpText, hello(own)).expect(`"code":"room_gone"`)
}

func TestOversizedMessageIsToldWhy(t *testing.T) {
	t.Parallel()
	n := start(t, longGame)
	plain := n.dial(ws.OpText, hello(n.ticket(n.guest(), api.Request{Game: relayGame})))
	plain.expect("welcome")
	_ = ws.WriteHeader(plain, ws.Header{Fin: true, OpCode: ws.OpText, Masked: true, Length: 1 << 40})
	plain.expect(`"code":"bad_request"`, fmt.Sprint(wire.MaxUpstream, " bytes"))
}

type datagramsTo struct{ net.Conn }

func (d datagramsTo) Send(datagram []byte) { _, _ = d.Write(datagram) }

func TestOneSeatCannotConnectWithoutEndOverUDP(t *testing.T) {
	t.Parallel()
	n := start(t, longGame)
	ticket := n.ticket(n.guest(), api.Request{Game: relayGame})
	n.until("the limit", func() bool {
		conn, err := net.Dial("udp", "127.0.0.1"+ticket.UDP)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		sealed, answer := seal.NewClient(datagramsTo{conn}, ticket.Ticket, ticket.Secret), make([]byte, seal.MaxDatagram)
		sealed.Send(nil)
		_ = conn.SetReadDeadline(time.Now().Add(time.Second))
		size, _ := conn.Read(answer)
		sealed.Receive(answer[:size])
		sealed.Send([]byte{0})
		limited := false
		for code := range n.Counters().Refusals {
			limited = limited || code == match.CodeTooFrequent
		}
		return limited
	})
}

// lines takes a log's, and drops those that find it full.
type lines chan string

func (l lines) Write(line []byte) (int, error) {
	select {
	case l <- string(line):
	default:
	}
	return len(line), nil
}

func TestPanicInAHookIsLogged(t *testing.T) {
	t.Parallel()
	logged := make(lines, 100)
	n := start(t, longGame, func(config *server.Config) {
		config.Log = slog.New(slog.NewTextHandler(logged, &slog.HandlerOptions{Level: slog.LevelError}))
		config.Players.ModerateProfile = func(context.Context, api.Account, api.Profile) (api.Profile, error) { panic("in the hook") }
	})
	_, _ = post[any](t.Context(), n, api.PathGuest, "", api.Profile{})
	n.until("the line", func() bool { return len(logged) > 0 && strings.Contains(<-logged, "in the hook") })
}
