package server

import (
	"context"
	"log/slog"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/server/internal/gate"
	"github.com/tickwell/tickwell/server/internal/loop"
)

// An eighth of the descriptors, up to maxReserved, is kept from clients for files and other servers.
const (
	reservedShare = 8
	maxReserved   = 2048
)

func (s *Server) openGate() {
	files := gate.FileLimit()
	files -= min(files/reservedShare, maxReserved)
	s.gate = gate.New(gate.Config{
		// Each match holds its record open.
		Descriptors: func() int { return files - s.rooms() },
		Late:        func() bool { return slices.ContainsFunc(s.loops, (*loop.Loop).Late) },
		Log:         s.config.Log,
	})
	s.monitor.Gauge("connections", "TCP connections of clients.", func() float64 { return float64(s.gate.Open()) })
	s.monitor.Counter("connections_evicted_total", "Idle or slow connections that were closed to make room.",
		func() float64 { return float64(s.gate.Evicted.Load()) })
	s.monitor.Counter("connections_refused_total", "Connections for which there was no room.", func() float64 { return float64(s.gate.Refused.Load()) })
}

// webLog takes net/http's lines. Most are about clients that went away, but some are the
// server's own faults, such as a hook's panic.
type webLog struct{ *slog.Logger }

func (l webLog) Write(line []byte) (int, error) {
	level, text := slog.LevelDebug, strings.TrimSpace(string(line))
	if strings.HasPrefix(text, "http: panic") || strings.HasPrefix(text, "http: Accept error") {
		level = slog.LevelError
	}
	l.Log(context.Background(), level, "the web server had a failure", "error", text)
	return len(line), nil
}
