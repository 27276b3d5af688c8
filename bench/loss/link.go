package main

import (
	"bytes"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"time"
)

const (
	ipAndUDPHeaders = 28
	maxInFlight     = 1024
)

// link is the conditions that one scheme's players share, and the tally of what is sent to them.
type link struct {
	delay                    time.Duration
	loss                     float64
	opens, closes            time.Time
	bytesDown, datagramsDown atomic.Int64
}

// proxy returns an address that leads one player to the server across the link.
func (l *link) proxy(server string) (string, error) {
	near, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	far, err := net.Dial("udp4", server)
	if err != nil {
		return "", err
	}
	var player atomic.Value
	go l.carry(func(buf []byte) (int, error) {
		size, from, err := near.ReadFrom(buf)
		if err == nil {
			player.Store(from)
		}
		return size, err
	}, func(data []byte) { _, _ = far.Write(data) })
	go l.carry(func(buf []byte) (int, error) {
		size, err := far.Read(buf)
		if now := time.Now(); err == nil && now.After(l.opens) && now.Before(l.closes) {
			l.bytesDown.Add(int64(size))
			l.datagramsDown.Add(1)
		}
		return size, err
	}, func(data []byte) { _, _ = near.WriteTo(data, player.Load().(net.Addr)) })
	return near.LocalAddr().String(), nil
}

// carry moves datagrams one way until the measurement is over.
func (l *link) carry(read func([]byte) (int, error), write func([]byte)) {
	type datagram struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan datagram, maxInFlight)
	defer close(inFlight)
	go func() {
		for next := range inFlight {
			time.Sleep(time.Until(next.due))
			write(next.data)
		}
	}()
	for buf := make([]byte, 2048); time.Now().Before(l.closes); {
		if size, err := read(buf); err == nil && rand.Float64() >= l.loss {
			inFlight <- datagram{bytes.Clone(buf[:size]), time.Now().Add(l.delay)}
		}
	}
}
