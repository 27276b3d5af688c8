package load

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/wire"
)

// Game is what Tickwell's relay is asked for.
var Game = match.Game{Name: "load", Version: "1"}

// jsonLink is a client with no SDK.
type jsonLink struct{ *webSocketLink }

// DialJSON joins Tickwell's relay as a guest, and speaks JSON.
func DialJSON(ctx context.Context, addr string) (Link, error) {
	var identity api.Identity
	var ticket api.Ticket
	if err := Call(ctx, joinClient, "http://"+addr+api.PathGuest, "", api.Profile{}, &identity); err != nil {
		return nil, err
	}
	if err := Call(ctx, joinClient, "http://"+addr+api.PathQueue, identity.Token, api.Request{Game: Game, Mode: match.Relay}, &ticket); err != nil {
		return nil, err
	}
	hello, err := json.Marshal(api.Hello{Protocol: wire.Version, Ticket: ticket.Ticket, Secret: ticket.Secret})
	if err != nil {
		return nil, err
	}
	conn, unread, err := openWebSocket(ctx, "ws://"+addr+api.PathPlay)
	if err != nil {
		return nil, err
	}
	if err := wsutil.WriteClientText(conn, hello); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	link, err := newWebSocketLink(conn, unread, []byte(`{"type":"frame"`))
	return jsonLink{link}, err
}

func (l jsonLink) send(scratch *scratch, input []byte) error {
	text := append(scratch.outgoing[:0], `{"type":"input","data":"`...)
	scratch.outgoing = append(base64.StdEncoding.AppendEncode(text, input), `"}`...)
	return l.sendMasked(scratch, ws.NewTextFrame(scratch.outgoing))
}
