package seal

import (
	"fmt"
	"testing"
)

// silence takes a client's hello to a port, and brings nothing back.
type silence struct{ port *Port }

func (s silence) Send(hello []byte) { s.port.Receive(hello, elsewhere, 0) }

func TestHoardOfTicketsKeepsNobodyOut(t *testing.T) {
	wired := newWiring()
	for i := range maxHandshakeTickets + 10 {
		NewClient(silence{wired.port}, fmt.Sprint("an old ticket, number ", i), secret).Send(nil)
	}
	if wired.open(); len(wired.received) != 1 || len(wired.port.peers) > maxHandshakeTickets {
		t.Errorf("%q came, among %d peers", wired.received, len(wired.port.peers))
	}
}
