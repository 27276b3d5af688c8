package peer

import (
	"log"
	"net/http"

	"github.com/xtaci/kcp-go/v5"

	"github.com/tickwell/tickwell/bench/internal/workload"
)

// UseFastMode applies the settings that KCP's authors recommend for games. Both ends need them.
func UseFastMode(session *kcp.UDPSession) {
	const (
		noDelay              = 1
		intervalMilliseconds = 10
		resendAfterSkips     = 2
		noCongestionControl  = 1
	)
	session.SetNoDelay(noDelay, intervalMilliseconds, resendAfterSkips, noCongestionControl)
}

// ServeKCP runs a relay on kcp-go in fast mode. It has neither encryption nor FEC, which is kcp-go at its
// cheapest.
func ServeKCP(addr string) error { return ServeKCPWithFEC(addr, 0) }

// ServeKCPWithFEC adds so many parity packets to each group of as many data packets.
func ServeKCPWithFEC(addr string, shards int) error {
	listener, err := kcp.ListenWithOptions(addr, nil, shards, shards)
	if err != nil {
		return err
	}
	if err := workload.GrowBuffers(listener); err != nil {
		return err
	}
	go acceptKCP(listener)
	return workload.Serve(addr, http.NotFound)
}

func acceptKCP(listener *kcp.Listener) {
	rooms := &lobby[*kcp.UDPSession]{broadcast: broadcastKCP}
	for {
		session, err := listener.AcceptKCP()
		if err != nil {
			log.Printf("accept: %v", err)
			return
		}
		UseFastMode(session)
		go readKCP(session, rooms.join(session))
	}
}

func readKCP(session *kcp.UDPSession, addInput func([]byte)) {
	defer func() { _ = session.Close() }()
	input := make([]byte, workload.InputSize)
	for {
		size, err := session.Read(input)
		if err != nil {
			return
		}
		addInput(input[:size])
	}
}

func broadcastKCP(members []*kcp.UDPSession, frame []byte) {
	for _, session := range members {
		// A write fails only on a dead session, whose missing frames the generator sees.
		_, _ = session.Write(frame)
	}
}
