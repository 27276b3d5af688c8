package peer

import (
	"log"
	"net/http"

	"github.com/lxzan/gws"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

const addInputKey = "add input"

// ServeGWS runs a bare WebSocket relay on gws, with its default options.
func ServeGWS(addr string) error {
	rooms := &lobby[*gws.Conn]{broadcast: broadcastGWS}
	upgrader := gws.NewUpgrader(gwsEvents{}, nil)
	return workload.Serve(addr, func(response http.ResponseWriter, request *http.Request) {
		conn, err := upgrader.Upgrade(response, request)
		if err != nil {
			log.Printf("upgrade: %v", err)
			return
		}
		conn.Session().Store(addInputKey, rooms.join(conn))
		// Returning lets net/http free the request and its buffers.
		go conn.ReadLoop()
	})
}

type gwsEvents struct {
	gws.BuiltinEventHandler
}

func (gwsEvents) OnMessage(conn *gws.Conn, message *gws.Message) {
	addInput, _ := conn.Session().Load(addInputKey)
	addInput.(func([]byte))(message.Bytes())
	_ = message.Close()
}

func broadcastGWS(members []*gws.Conn, frame []byte) {
	broadcaster := gws.NewBroadcaster(gws.OpcodeBinary, frame)
	for _, conn := range members {
		// gws closes a connection that fails, and the generator counts it as dropped.
		_ = broadcaster.Broadcast(conn)
	}
	_ = broadcaster.Close()
}
