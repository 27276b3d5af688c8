package seal

import (
	"bytes"
	"net/netip"
	"slices"
	"testing"

	"github.com/tickwell/tickwell/internal/fuzztest"
)

const (
	sendPacket byte = iota
	// sendRaw and sendProven give the port a datagram, the second with a true proof after it.
	sendRaw
	sendProven
	// sendSealed has the client seal a kind and a payload, after skipping some numbers.
	sendSealed
	// repeatUp and repeatDown send an earlier datagram again, changed by the step's bytes.
	repeatUp
	repeatDown
	moveAway
	startAgain
	actionCount
)

// altered picks a datagram by a step's first byte, and flips the bits that the rest has.
func altered(datagrams [][]byte, step []byte) []byte {
	which, flips := fuzztest.First(step)
	if len(datagrams) == 0 {
		return flips
	}
	datagram := bytes.Clone(datagrams[which%len(datagrams)])
	for i := range min(len(datagram), len(flips)) {
		datagram[i] ^= flips[i]
	}
	return datagram
}

// FuzzHandshake checks that only what a client sealed gets through, and once, and that
// an address which cannot answer is sent no more than it sent.
func FuzzHandshake(f *testing.F) {
	step := fuzztest.Step
	hello := newWiring().client.hello
	opened := fuzztest.Script(step(sendPacket), step(sendPacket, 1), step(sendPacket, 2))
	seeds := [][]byte{
		fuzztest.Script(opened, step(repeatUp, 0), step(repeatUp, 2), step(repeatUp, 1, 0, 0, 0, 0, 0, 9), step(repeatDown, 0), step(repeatDown, 1, 7)),
		fuzztest.Script(opened, step(moveAway), step(sendPacket, 3), step(sendPacket, 4, 4, 4, 4, 4, 4, 4, 4), step(sendSealed, kindResponse, 70, 1), step(moveAway)),
		fuzztest.Script(step(sendProven, hello[:len(hello)-proofSize]...), step(sendRaw, hello...), step(repeatUp, 0), step(startAgain, 9), opened),
		fuzztest.Script(step(moveAway), step(sendPacket), step(startAgain), step(sendPacket), step(startAgain), step(sendProven, kindHello, 1)),
	}
	fuzztest.Target{Seeds: seeds, Mutations: 400, MemoryPerByte: 8 << 10, Check: func(t *testing.T, data []byte) {
		w, sealed, fromElsewhere := newWiring(), []string{}, 0
		for action, body := range fuzztest.Steps(data, actionCount, 64) {
			before := len(w.up)
			switch action {
			case sendPacket:
				sealed = append(sealed, string(body))
				w.client.Send(body)
			case sendRaw:
				w.Send(body)
			case sendProven:
				w.Send(append(bytes.Clone(body), prove(secret, body, nil)...))
			case sendSealed:
				if len(body) >= 2 && w.client.Open() {
					sealed, w.client.session.next = append(sealed, string(body[2:])), w.client.session.next+uint64(body[1])<<(body[0]/8)
					w.client.send(body[0]%8, body[2:])
				}
			case repeatUp:
				w.Send(altered(w.up, body))
			case repeatDown:
				if packet := w.client.Receive(altered(slices.Concat(w.down[home], w.up), body)); packet != nil {
					t.Fatalf("the client took %q, and the server sent no packet", packet)
				}
			case moveAway:
				w.from = map[netip.AddrPort]netip.AddrPort{home: elsewhere, elsewhere: home}[w.from]
			default:
				w.client = NewClient(w, "a ticket of some length", secret)
				if len(body) > 0 {
					w.port.Expire(handshakeLife + 1)
				}
			}
			if w.from == elsewhere {
				fromElsewhere += len(bytes.Join(w.up[before:], nil))
			}
			if got := len(bytes.Join(w.down[elsewhere], nil)); got > fromElsewhere || (w.peer != nil && w.peer.address != home) {
				t.Fatalf("an address that never answered sent %d bytes and got %d, or has the connection", fromElsewhere, got)
			}
		}
		for _, packet := range w.received {
			at := slices.Index(sealed, packet)
			if at < 0 {
				t.Fatalf("%q came through more often than it was sealed", packet)
			}
			sealed = slices.Delete(sealed, at, at+1)
		}
		if w.port.Expire(handshakeLife + 1); len(w.port.handshakes) > 0 {
			t.Error("a handshake outlives its time")
		}
	}}.Run(f)
}
