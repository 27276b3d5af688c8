package floor

import (
	"log"
	"net/http"
	"sync"

	"github.com/gobwas/ws"

	"github.com/tickwell/tickwell/bench/internal/pace"
	"github.com/tickwell/tickwell/bench/internal/rawsock"
	"github.com/tickwell/tickwell/bench/internal/workload"
	"github.com/tickwell/tickwell/bench/internal/wsframe"
)

type connection struct {
	socket  rawsock.Socket
	partial []byte
	closed  bool
}

type webSocketFloor struct {
	mutex    sync.Mutex
	rooms    wheel[connection]
	codec    wsframe.Codec
	received [workload.MaxMessageSize]byte
	frame    []byte
}

// ServeWebSocket runs the WebSocket floor: at its room's tick each socket is read once and written once.
func ServeWebSocket(addr string, tickRate int) error {
	floor := &webSocketFloor{rooms: newWheel[connection](tickRate)}
	go floor.run()
	return workload.Serve(addr, floor.join)
}

func (f *webSocketFloor) join(response http.ResponseWriter, request *http.Request) {
	conn, _, _, err := ws.UpgradeHTTP(request, response)
	if err != nil {
		log.Printf("upgrade: %v", err)
		return
	}
	socket, err := rawsock.Detach(conn)
	if err != nil {
		log.Printf("detach: %v", err)
		return
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.rooms.seat(connection{socket: socket})
}

func (f *webSocketFloor) run() {
	for step := range pace.Steps(slotInterval) {
		f.mutex.Lock()
		for _, room := range f.rooms.due(step) {
			f.tick(room)
		}
		f.mutex.Unlock()
	}
}

func (f *webSocketFloor) tick(room *room[connection]) {
	for seat := range room.members {
		member := &room.members[seat]
		if !member.closed && f.gather(room, seat) != nil {
			member.close()
		}
	}
	f.frame = room.inputs.AppendFrame(f.frame[:0])
	message := f.codec.Encode(ws.NewBinaryFrame(f.frame))
	for seat := range room.members {
		member := &room.members[seat]
		if !member.closed && member.socket.Send(message) != nil {
			member.close()
		}
	}
}

func (f *webSocketFloor) gather(room *room[connection], seat int) error {
	member := &room.members[seat]
	data, err := member.socket.Receive(f.received[:])
	if err != nil {
		return err
	}
	return f.codec.Decode(&member.partial, data, func(opcode ws.OpCode, payload []byte) error {
		if opcode == ws.OpBinary {
			room.inputs.Add(seat, payload)
		}
		return nil
	})
}

func (c *connection) close() {
	c.closed = true
	_ = c.socket.Close()
}
