package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/server/internal/gate"
	"github.com/tickwell/tickwell/server/internal/peers"
)

const (
	// nodeParameter, in a WebSocket's URL, names the server that has its room.
	nodeParameter = "node"
	// sitePrefix keeps what the public asks for apart from what nodes ask each other.
	sitePrefix = "/peer/site"
)

// entrance is the public TCP port. Servers that stand side by side share it: one
// holds it and passes on what is the others', and they take it when it is let go.
type entrance struct {
	address *net.TCPAddr
	gate    *gate.Gate
	// portFreed hurries the next try at the port.
	portFreed chan struct{}

	portMutex sync.Mutex
	// listener is nil while another server has the port.
	listener net.Listener
}

func (s *Server) openEntrance() (err error) {
	s.openGate()
	if s.listener, err = net.Listen("tcp", s.config.Addr); err == nil {
		s.closeAtEnd(s.listener)
		s.address = s.listener.Addr().(*net.TCPAddr)
	} else if !s.neighbourIsUp() {
		return fmt.Errorf("%w; choose another address", err)
	} else if s.address, err = net.ResolveTCPAddr("tcp", s.config.Addr); err != nil {
		return err
	}
	if s.store != nil && s.config.Players.PublicURL == "" {
		s.config.Players.PublicURL = s.URL()
	}
	if site := s.config.Site; site != nil {
		s.peerMux.Handle("GET "+sitePrefix+"/", http.StripPrefix(sitePrefix, site))
		s.config.Site = s.newestSite(site)
	}
	s.peerMux.HandleFunc("GET "+api.PathPlay, s.play)
	return nil
}

// newestSite leaves the page and its files to the newest rules, so that no visitor gets
// a mix of two builds, and one who is told to reload gets the new one.
func (s *Server) newestSite(own http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		all := s.mesh.All()
		self := all[0]
		if staying := slices.DeleteFunc(all, isDraining); len(staying) > 0 {
			newest := peers.Newest(staying)
			if slices.ContainsFunc(self.Games, func(game match.Game) bool { return newest.Fit(game) == peers.SameName }) {
				s.mesh.Forward(w, request, newest.ID, sitePrefix)
				return
			}
		}
		own.ServeHTTP(w, request)
	})
}

func isDraining(member peers.Member) bool { return member.Draining }

// advertise has a ticket's WebSocket reach this server through a shared port.
func (s *Server) advertise(ticket *api.Ticket) {
	if s.store == nil && len(s.mesh.Others()) > 0 {
		ticket.WebSocket += "?" + nodeParameter + "=" + s.node
	}
}

func (s *Server) newWebServer() *http.Server {
	routes := s.routes()
	handler := func(w http.ResponseWriter, request *http.Request) {
		if request.ContentLength == 0 {
			gate.Hold(request.Context())
		}
		if request.URL.Path == api.PathPlay && s.store == nil {
			if node := request.URL.Query().Get(nodeParameter); s.mesh.Knows(node) {
				// The other server closes it if no hello comes.
				gate.Keep(request.Context())
				s.forward(w, request, node)
				return
			}
		}
		routes.ServeHTTP(w, request)
	}
	return &http.Server{
		Handler: http.HandlerFunc(handler), ReadTimeout: requestTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		ConnContext: gate.ConnContext, ErrorLog: log.New(webLog{s.config.Log}, "", 0),
	}
}

// keepEntrance serves the port from when this server gets it until it is closed.
func (s *Server) keepEntrance(web *http.Server) error {
	listener := s.takePort()
	for due := time.Tick(retryAfter); listener == nil; listener = s.takePort() {
		select {
		case <-due:
		case <-s.portFreed:
		case <-s.stopping.Done():
			return nil
		}
	}
	listener = s.gate.Listen(listener.(*net.TCPListener))
	if s.config.TLS != nil {
		listener = tls.NewListener(listener, s.config.TLS)
	}
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) && !errors.Is(err, net.ErrClosed) {
		return err
	}
	return nil
}

func (s *Server) takePort() net.Listener {
	s.portMutex.Lock()
	defer s.portMutex.Unlock()
	if s.listener == nil && !(s.Draining() && slices.ContainsFunc(s.mesh.Others(), s.wantsPort)) {
		if listener, err := net.Listen("tcp", s.config.Addr); err == nil {
			s.listener = listener
			s.config.Log.Info("this server now holds the port", "url", s.URL())
		}
	}
	return s.listener
}

func (s *Server) wantsPort(other peers.Member) bool {
	return s.store == nil && !other.Draining && other.URL == s.publicURL()
}

// passEntrance lets go of the port if a server beside this one is waiting for it.
func (s *Server) passEntrance(ctx context.Context, web *http.Server) {
	others := s.mesh.Others()
	at := slices.IndexFunc(others, s.wantsPort)
	s.portMutex.Lock()
	passed := at >= 0 && s.listener != nil && s.listener.Close() == nil
	s.portMutex.Unlock()
	if passed {
		// It would also find the port by itself, a little later.
		_ = s.callNode(ctx, others[at].ID, pathPortFreed, nothing{}, &nothing{})
		web.SetKeepAlivesEnabled(false)
	}
}

func (s *Server) closeEntrance(web *http.Server, gently bool) {
	if gently {
		ctx, cancel := context.WithTimeout(s.life, lastWordsWithin)
		defer cancel()
		_ = web.Shutdown(ctx)
	}
	_ = web.Close()
}
