// Package server hosts matches: sign-in and matchmaking over HTTP, and rooms that
// WebSocket, sealed UDP and WebTransport clients share. Matches outlive the process
// in a journal, and several servers can be one cluster.
//
// Most games get it through package app, whose serve command fills in a Config
// from flags.
package server

import (
	"context"
	"crypto/rand"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server/internal/archive"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/server/internal/journal"
	"github.com/tickwell/tickwell/server/internal/limit"
	"github.com/tickwell/tickwell/server/internal/loop"
	"github.com/tickwell/tickwell/server/internal/watchdog"
)

const (
	// requestTimeout bounds the reading of a request, and of a WebSocket's hello.
	requestTimeout = 10 * time.Second
	// idleTimeout is short because a player makes two requests and then plays.
	idleTimeout    = 2 * time.Second
	maxHeaderBytes = 16 << 10
)

// Server is a node that has its ports, and serves once it Runs.
type Server struct {
	front
	operations
	membership
	entrance
	delivery
	config       Config
	node         string
	loops        []*loop.Loop
	webTransport *webTransport
	udpPorts     []int
	counters     match.Counters

	matches  registry
	contents contents
	archive  *archive.Archive
	journal  *journal.Journal
	// leftovers are the records that an earlier process left, until they are resumed.
	leftovers []*journal.Record
	watchdog  watchdog.Watchdog
	// rebuilders are the posts at which matches are worked out from their records.
	rebuilders chan *watchdog.Post

	// draining, stopping and life end in that order. Work is what life's end waits for.
	draining, stopping, life context.Context
	drain, stop, die         context.CancelFunc
	work                     sync.WaitGroup
	spawning                 sync.Mutex
	// closers release what Listen took, last first.
	closers []func()
}

// Listen checks the configuration, opens the data folder and takes the ports.
// A server that it returns must be Run, which releases them.
func Listen(config Config) (*Server, error) {
	if err := config.complete(); err != nil {
		return nil, err
	}
	config.Log = limit.Log(config.Log)
	server := &Server{config: config, node: rand.Text()[:8]}
	server.life, server.die = context.WithCancel(context.Background())
	server.stopping, server.stop = context.WithCancel(server.life)
	server.draining, server.drain = context.WithCancel(context.Background())
	server.peerMux = http.NewServeMux()
	if err := server.open(); err != nil {
		server.release()
		return nil, err
	}
	return server, nil
}

// spawn starts work that must not outlast the server. It does not block.
func (s *Server) spawn(work func()) {
	s.spawning.Lock()
	defer s.spawning.Unlock()
	if s.life.Err() == nil {
		s.work.Go(work)
	}
}

func (s *Server) endLife() {
	s.spawning.Lock()
	defer s.spawning.Unlock()
	s.die()
}

func (s *Server) closeAtEnd(closer io.Closer) {
	// Nothing is written through these.
	s.closers = append(s.closers, func() { _ = closer.Close() })
}

func (s *Server) release() {
	s.die()
	for _, closer := range slices.Backward(s.closers) {
		closer()
	}
}

func (s *Server) open() error {
	lock, err := journal.Lock(s.config.DataDir)
	if err != nil {
		return err
	}
	s.closeAtEnd(lock)
	if err := s.borrowSecrets(); err != nil {
		return err
	}
	secret, err := auth.LoadSecret(s.config.SecretFile)
	if err != nil {
		return err
	}
	for _, step := range []func() error{
		s.openOperations, func() error { return s.openResults(secret) }, func() error { return s.openMembership(secret) },
		s.openEntrance, s.openData, func() error { return s.openFront(secret) }, s.openLoops,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	s.lobby.UseCluster(router{s})
	return nil
}

func (s *Server) openData() (err error) {
	config := journal.Config{Dir: s.config.DataDir, Log: s.config.Log, Lag: s.monitor.JournalLag.Observe}
	if s.store != nil {
		config.Tap = s.store.Tap
	}
	if s.journal, s.leftovers, err = journal.Open(config); err != nil {
		return err
	}
	s.monitor.Counter("journal_stalls_total", "Slots that were sent before the disk had taken their frames.",
		func() float64 { return float64(s.journal.Stalls.Load()) })
	s.monitor.Counter("journal_failures_total", "Writes that the disk refused.", func() float64 { return float64(s.journal.Failures.Load()) })
	s.rebuilders = make(chan *watchdog.Post, runtime.GOMAXPROCS(0))
	for range cap(s.rebuilders) {
		s.rebuilders <- s.watchdog.NewPost()
	}
	if s.archive, err = archive.Open(filepath.Join(s.config.DataDir, replaysName), s.config.ReplayQuota, s.matches.has); err != nil {
		return err
	}
	return s.blameLastCrash()
}

func (s *Server) openLoops() error {
	ports, err := s.listenUDP()
	if err != nil {
		s.closeFront()
		for _, port := range ports {
			port.Close()
		}
		return err
	}
	s.closeAtEnd(s.webTransport.conn)
	s.closeAtEnd(s.webTransport.server)
	for _, port := range ports {
		s.loops = append(s.loops, s.newLoop(port))
	}
	return nil
}

func (s *Server) newLoop(port sock.Port) *loop.Loop {
	return loop.New(loop.Config{
		UDP: port, Authority: s.authority, Counters: &s.counters, Log: s.config.Log, AdmitLink: s.admitLink,
		Monitor: s.monitor.NewLoop(), Journal: s.journal.NewWriter(), Watchdog: s.watchdog.NewPost(),
	})
}

// URL is where a client on this machine reaches the server.
func (s *Server) URL() string {
	address := *s.address
	if address.IP == nil || address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if s.config.TLS != nil {
		return "https://" + address.String()
	}
	return "http://" + address.String()
}

// Counters tallies what the server has dropped, refused and made up for.
func (s *Server) Counters() *match.Counters { return &s.counters }
