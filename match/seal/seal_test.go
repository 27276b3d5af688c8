package seal

import (
	"bytes"
	"fmt"
	"math"
	"net/netip"
	"testing"
	"time"

	"github.com/tickwell/tickwell/match"
)

var (
	home      = netip.MustParseAddrPort("192.0.2.1:1")
	elsewhere = netip.MustParseAddrPort("192.0.2.2:2")
	secret    = []byte("the ticket's secret")
)

// wiring joins a client and a port, and keeps what crosses.
type wiring struct {
	port     *Port
	counters match.Counters
	client   *Client
	peer     *Peer
	from     netip.AddrPort
	up       [][]byte
	down     map[netip.AddrPort][][]byte
	received []string
}

func newWiring() *wiring {
	w := &wiring{from: home, down: map[netip.AddrPort][][]byte{}}
	w.port, w.client = NewPort(w, &w.counters), NewClient(w, "a ticket of some length", secret)
	return w
}

func (w *wiring) open() *wiring {
	w.client.Send(nil)
	w.client.Send([]byte("first"))
	return w
}

func (w *wiring) Send(datagram []byte) {
	w.up = append(w.up, bytes.Clone(datagram))
	w.port.Receive(bytes.Clone(datagram), w.from, 0)
}

func (w *wiring) SendTo(to netip.AddrPort, datagram []byte) {
	if w.down[to] = append(w.down[to], bytes.Clone(datagram)); to == home {
		w.client.Receive(bytes.Clone(datagram))
	}
}

func (w *wiring) Secret(string) []byte { return secret }

func (w *wiring) Connect(_ string, _ int, peer *Peer) Receiver {
	w.peer = peer
	return w
}

func (w *wiring) Receive(packet []byte, _ time.Duration) {
	w.received = append(w.received, string(packet))
}

func Example() {
	// The test's wiring plays the network and the server around the Port.
	wired := newWiring()
	wired.client.Send([]byte("lost: the hello goes in its place"))
	wired.client.Send([]byte("sealed"))
	fmt.Println(wired.received, bytes.Contains(wired.up[1], []byte("sealed")))
	// Output: [sealed] false
}

func TestOldHelloAfterARestartGivesNewKeys(t *testing.T) {
	before := newWiring().open()
	before.peer.Send([]byte("the same words"))

	restarted := newWiring()
	restarted.port.Receive(bytes.Clone(before.up[0]), home, 0)
	restarted.port.Receive(bytes.Clone(before.up[1]), home, 0)
	if restarted.peer != nil || restarted.counters.Get(match.Stray) != 1 {
		t.Fatal("replaying a whole handshake opened a connection")
	}
	for _, pending := range restarted.port.peers {
		pending.Send([]byte("the same words"))
	}
	if bytes.Equal(before.down[home][1][sealedPrefix:], restarted.down[home][1][sealedPrefix:]) {
		t.Error("a key and a nonce were used twice")
	}
}

func TestReflectedDatagramIsNotTaken(t *testing.T) {
	w := newWiring().open()
	w.peer.Send([]byte("one"))
	w.peer.Send([]byte("two"))
	if w.port.Receive(w.down[home][2], home, 0); len(w.received) != 1 {
		t.Errorf("the server took its own datagram: %q", w.received)
	}
}

func TestSequenceNumbersGoPast32Bits(t *testing.T) {
	w := newWiring().open()
	w.client.session.next, w.peer.session.received.next = math.MaxUint32-2, math.MaxUint32-2
	for number := range 6 {
		w.client.Send(fmt.Append(nil, number))
	}
	w.port.Receive(w.up[3], home, 0)
	if fmt.Sprint(w.received) != "[first 0 1 2 3 4 5]" || w.counters.Get(match.Replayed) != 1 {
		t.Errorf("received %q", w.received)
	}
}

func TestWindowTakesLateDatagramsOnceAndOldOnesNever(t *testing.T) {
	var window replayWindow
	for _, step := range []struct {
		number uint64
		want   bool
	}{{0, true}, {0, false}, {100, true}, {37, true}, {37, false}, {36, false}, {99, true}, {1000, true}, {100, false}} {
		if window.admit(step.number) != step.want {
			t.Errorf("admit(%d) is not %v", step.number, step.want)
		}
	}
}

func TestUnprovenAddressGetsNoMoreThanItSentAndNoFrames(t *testing.T) {
	w := newWiring().open()
	if len(w.down[home][0]) > len(w.up[0]) {
		t.Error("the accept is longer than the hello")
	}
	w.from, w.up = elsewhere, nil
	for range 20 {
		w.client.Send([]byte{1})
		w.peer.Send(make([]byte, 500))
	}
	if sent, got := len(bytes.Join(w.up, nil)), len(bytes.Join(w.down[elsewhere], nil)); got == 0 || got > sent || w.peer.address != home {
		t.Errorf("the new address sent %d bytes and got %d", sent, got)
	}
	if w.client.Receive(w.down[elsewhere][0]); w.peer.address != elsewhere {
		t.Error("the answered challenge did not move the connection")
	}
}

func TestHandshakesAreBoundedAndExpire(t *testing.T) {
	w := newWiring()
	for range 100 {
		NewClient(w, "a ticket of some length", secret).Send(nil)
	}
	NewClient(w, "a ticket of some length", []byte("a guess")).Send(nil)
	if len(w.port.peers) != maxHandshakesPerTicket || w.counters.Get(match.Forged) != 1 {
		t.Errorf("%d handshakes are held", len(w.port.peers))
	}
	if w.port.Expire(handshakeLife + 1); len(w.port.peers)+len(w.port.handshakes) != 0 {
		t.Error("handshakes outlive their time")
	}
}
