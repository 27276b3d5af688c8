package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

// The first byte of a Colyseus message, from Protocol in @colyseus/shared-types.
const (
	colyseusJoinRoom      = 10
	colyseusRoomDataBytes = 17
)

// colyseusMessageType is the one that colyseus/relay.js uses for inputs and frames.
const colyseusMessageType = 0

// DialColyseus joins the relay.
func DialColyseus(ctx context.Context, addr string) (Link, error) {
	conn, unread, err := JoinColyseus(ctx, addr, "relay")
	if err != nil {
		return nil, err
	}
	return newWebSocketLink(conn, unread, []byte{colyseusRoomDataBytes, colyseusMessageType})
}

// JoinColyseus joins as the Colyseus SDK does: it reserves a seat, connects, and acknowledges the join.
func JoinColyseus(ctx context.Context, addr, room string) (net.Conn, *bytes.Buffer, error) {
	var seat struct {
		Process string `json:"processId"`
		Room    string `json:"roomId"`
		Session string `json:"sessionId"`
	}
	if err := Call(ctx, joinClient, "http://"+addr+"/matchmake/joinOrCreate/"+room, "", struct{}{}, &seat); err != nil {
		return nil, nil, err
	}
	url := fmt.Sprintf("ws://%s/%s/%s?sessionId=%s", addr, seat.Process, seat.Room, seat.Session)
	conn, unread, err := openWebSocket(ctx, url)
	if err != nil {
		return nil, nil, err
	}
	stopWatching := context.AfterFunc(ctx, func() { _ = conn.Close() })
	defer stopWatching()
	if err := acknowledgeJoin(io.MultiReader(unread, conn), conn); err != nil {
		return nil, nil, errors.Join(err, conn.Close())
	}
	return conn, unread, nil
}

func acknowledgeJoin(reader io.Reader, writer io.Writer) error {
	greeting, err := wsutil.ReadServerBinary(struct {
		io.Reader
		io.Writer
	}{reader, writer})
	if err != nil {
		return err
	}
	if len(greeting) == 0 || greeting[0] != colyseusJoinRoom {
		return fmt.Errorf("the room refused the seat: %q", greeting)
	}
	return wsutil.WriteClientMessage(writer, ws.OpBinary, []byte{colyseusJoinRoom})
}
