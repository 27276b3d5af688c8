package floor

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"log"
	"net"
	"net/http"
	"sync"

	"github.com/tickwell/tickwell/bench/internal/pace"
	"github.com/tickwell/tickwell/bench/internal/rawsock"
	"github.com/tickwell/tickwell/bench/internal/sealed"
	"github.com/tickwell/tickwell/bench/internal/workload"
)

// At this size the cost of entering the kernel is lost in the cost of the datagrams.
const batchSize = 128

type session struct {
	channel *sealed.Channel
	room    *room[*session]
	seat    int
	address rawsock.Address // zero until the first authentic packet
}

type udpFloor struct {
	mutex    sync.Mutex
	rooms    wheel[*session]
	sessions []*session
	incoming *rawsock.Batch
	outgoing *rawsock.Batch
	frame    []byte
	packet   []byte
}

// ServeUDP runs the UDP floor: one socket, recvmmsg and sendmmsg, and AES-GCM with a key for each session.
// Tickets are handed out over HTTP on the same port number.
func ServeUDP(addr string, tickRate int) error {
	socket, err := listenUDP(addr)
	if err != nil {
		return err
	}
	floor := &udpFloor{
		rooms:    newWheel[*session](tickRate),
		incoming: rawsock.NewBatch(socket, batchSize, workload.MaxMessageSize),
		outgoing: rawsock.NewBatch(socket, batchSize, workload.MaxMessageSize),
	}
	go floor.run()
	return workload.Serve(addr, floor.join)
}

func listenUDP(addr string) (rawsock.Socket, error) {
	address, err := net.ResolveUDPAddr("udp4", addr)
	if err != nil {
		return 0, err
	}
	conn, err := net.ListenUDP("udp4", address)
	if err != nil {
		return 0, err
	}
	if err := workload.GrowBuffers(conn); err != nil {
		return 0, errors.Join(err, conn.Close())
	}
	return rawsock.Detach(conn)
}

func (f *udpFloor) join(response http.ResponseWriter, _ *http.Request) {
	ticket, err := f.issueTicket()
	if err != nil {
		http.Error(response, err.Error(), http.StatusInternalServerError)
		return
	}
	if err := json.NewEncoder(response).Encode(ticket); err != nil {
		log.Printf("send ticket: %v", err)
	}
}

func (f *udpFloor) issueTicket() (sealed.Ticket, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	ticket := sealed.Ticket{Session: uint32(len(f.sessions)), Key: make([]byte, sealed.KeySize)}
	_, _ = rand.Read(ticket.Key) // documented never to fail
	channel, err := sealed.NewChannel(ticket, sealed.Server)
	if err != nil {
		return sealed.Ticket{}, err
	}
	member := &session{channel: channel}
	member.room, member.seat = f.rooms.seat(member)
	f.sessions = append(f.sessions, member)
	return ticket, nil
}

func (f *udpFloor) run() {
	for step := range pace.Steps(slotInterval) {
		if err := f.advance(step); err != nil {
			log.Printf("move datagrams: %v", err)
		}
	}
}

func (f *udpFloor) advance(step int) error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if err := f.incoming.Drain(f.gather); err != nil {
		return err
	}
	for _, room := range f.rooms.due(step) {
		if err := f.tick(room); err != nil {
			return err
		}
	}
	return f.outgoing.Flush()
}

func (f *udpFloor) gather(datagram *rawsock.Datagram) {
	number, ok := sealed.SessionOf(datagram.Data)
	if !ok || number >= uint32(len(f.sessions)) {
		return
	}
	member := f.sessions[number]
	input, err := member.channel.Open(datagram.Data)
	if err != nil {
		return
	}
	member.address = datagram.Address
	member.room.inputs.Add(member.seat, input)
}

func (f *udpFloor) tick(room *room[*session]) error {
	f.frame = room.inputs.AppendFrame(f.frame[:0])
	for _, member := range room.members {
		if member.address.Port == 0 {
			continue
		}
		f.packet = member.channel.Seal(f.packet, f.frame)
		if err := f.outgoing.Queue(member.address, f.packet); err != nil {
			return err
		}
	}
	return nil
}
