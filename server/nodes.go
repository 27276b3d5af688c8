package server

import (
	"cmp"
	"context"
	"io/fs"
	"net"
	"net/http"

	"github.com/tickwell/tickwell/internal/websock"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server/internal/peers"
)

// The paths that nodes call on each other.
const (
	pathCall      = "/peer/call"
	pathHosts     = "/peer/hosts"
	pathKeyed     = "/peer/keyed"
	pathMatches   = "/peer/matches"
	pathHandOver  = "/peer/hand-over"
	pathWitness   = "/peer/witness"
	pathReplay    = "/peer/replay"
	pathContent   = "/peer/content"
	pathPortFreed = "/peer/port-freed"
)

type nothing struct{}

// Node is one of the servers that answer for each other.
type Node struct {
	// ID is new with each start of a process.
	ID, URL        string
	Self, Draining bool
}

// Nodes returns this server, and then the others that are alive.
func (s *Server) Nodes() (nodes []Node) {
	for _, member := range s.mesh.All() {
		nodes = append(nodes, Node{ID: member.ID, URL: member.URL, Self: member.ID == s.node, Draining: member.Draining})
	}
	return nodes
}

func (s *Server) publicURL() string { return cmp.Or(s.config.Players.PublicURL, s.URL()) }

func (s *Server) describe() peers.Member {
	self := peers.Member{
		ID: s.node, URL: s.publicURL(), Address: s.peerAddress, Relay: s.config.Relay != nil, Built: s.built.UnixNano(), Started: s.begun.UnixNano(),
		Rooms: s.rooms(), Loops: len(s.loops), Full: s.isFull(), Draining: s.Draining() || s.stopping.Err() != nil, Gone: s.gone.Load(),
	}
	for _, rules := range s.Games() {
		self.Games = append(self.Games, match.GameOf(rules))
	}
	return self
}

func (s *Server) nodesChanged() {
	s.lobby.Disperse()
	signal(s.changed)
	signal(s.portFreed)
}

func signal(to chan<- struct{}) {
	select {
	case to <- struct{}{}:
	default:
	}
}

func (s *Server) peerRoutes() {
	mux := s.peerMux
	peers.Handle(mux, pathCall, s.answerPeer)
	peers.Handle(mux, pathHandOver, s.takeFromPeer)
	peers.Handle(mux, pathWitness, s.witness)
	peers.Handle(mux, pathHosts, func(_ context.Context, matchID string) (bool, error) { return s.matches.has(matchID), nil })
	peers.Handle(mux, pathKeyed, func(_ context.Context, key string) ([]keyedRoom, error) { return s.matches.withKey(key), nil })
	peers.Handle(mux, pathContent, func(_ context.Context, hash string) ([]byte, error) { return readForPeer(s.contentPath(hash)) })
	peers.Handle(mux, pathReplay, func(_ context.Context, matchID string) ([]byte, error) {
		if !isID(matchID) {
			return nil, fs.ErrNotExist
		}
		return readForPeer(s.archive.Path(matchID))
	})
	peers.Handle(mux, pathMatches, func(context.Context, nothing) (matchIDs []string, _ error) {
		for _, hosted := range s.matches.all() {
			matchIDs = append(matchIDs, hosted.id)
		}
		return matchIDs, nil
	})
	peers.Handle(mux, pathPortFreed, func(context.Context, nothing) (nothing, error) {
		s.takePort()
		signal(s.portFreed)
		return nothing{}, nil
	})
}

// matchesOfOthers lacks those of any node that does not answer.
func (s *Server) matchesOfOthers() map[string]bool {
	hosted := map[string]bool{}
	for answer := range peers.AskAll[[]string](s.stopping, s.mesh, pathMatches, nothing{}) {
		for _, matchID := range answer.Value {
			hosted[matchID] = true
		}
	}
	return hosted
}

func (s *Server) servePeers() {
	server := s.mesh.NewServer(s.peerMux)
	// It returns an error only once it is closed.
	go func() { _ = server.ServeTLS(websock.Listener{TCPListener: s.peerListener.(*net.TCPListener)}, "", "") }()
	context.AfterFunc(s.life, func() { _ = server.Close() })
}

// callNode sends JSON to a path of another node's peerMux, and reads its answer.
func (s *Server) callNode(ctx context.Context, node, path string, question, answer any) error {
	return s.mesh.Call(ctx, node, path, question, answer)
}

// forward passes a request on to another node's peerMux, which trusts it.
func (s *Server) forward(w http.ResponseWriter, request *http.Request, node string) {
	s.mesh.Forward(w, request, node, "")
}
