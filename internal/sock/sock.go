// Package sock is sockets that never block and never wake anybody: their owner
// reads them when it has a use for what has come.
//
// On Linux that is system calls on descriptors taken out of Go's poller.
// Elsewhere, goroutines over package net fill buffers that behave the same.
package sock

import (
	"net"
	"net/netip"
	"time"
)

var epoch = time.Now()

// Now is the steady clock that arrival times are on.
func Now() time.Duration { return time.Since(epoch) }

// Stream is a TCP connection.
type Stream interface {
	// Read returns 0 if nothing is waiting, and else when the last byte arrived.
	Read(buf []byte) (count int, arrived time.Duration, err error)
	// Write takes as much as the system has room for.
	Write(data []byte) (count int, err error)
	Close()
}

// Datagram is one received datagram. Its data is good until the next.
type Datagram struct {
	Data    []byte
	From    netip.AddrPort
	Arrived time.Duration
}

// Port is a UDP socket. What cannot be sent is dropped, as the network might.
type Port interface {
	// Next returns nil once all that has arrived is read.
	Next() *Datagram
	// SendTo copies a datagram into the next batch. A connected socket takes
	// the zero address.
	SendTo(to netip.AddrPort, data []byte)
	// Flush sends the batch.
	Flush()
	Close()
}

// MaxDatagram is where a received datagram is cut. It is longer than any that
// is valid, so that an oversized one can be told.
const MaxDatagram = 1280

// Layer makes sockets from connections, which it then owns.
type Layer interface {
	Stream(conn *net.TCPConn) (Stream, error)
	// Port moves up to batch datagrams in a system call.
	Port(conn *net.UDPConn, batch int) (Port, error)
}

// Choose returns the fastest layer of this system, or the portable one.
func Choose(portable bool) Layer {
	if portable {
		return portableLayer{}
	}
	return fastestLayer
}
