package gate

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"
)

const (
	// maxUnseatedQUIC refuses further connections, whose players then take a WebSocket.
	maxUnseatedQUIC = 2048
	// Beyond proveAddressAt, a client first shows that its address is its own.
	proveAddressAt = maxUnseatedQUIC / 8
	// A link is datagrams. Streams carry only HTTP/3's settings and the one request.
	quicStreams, quicUniStreams = 2, 8
	quicWindow                  = 16 << 10
)

var errCrowded = errors.New("too many connections have yet to say hello")

// WebTransport is a server whose connections each last for one session, and are closed
// unless Keep is called for them in time.
type WebTransport struct {
	gate     *Gate
	server   *webtransport.Server
	patience time.Duration
	unseated atomic.Int64
}

// NewWebTransport leaves it to the handler to check origins.
func (g *Gate) NewWebTransport(handler http.Handler, secure *tls.Config, patience time.Duration) *WebTransport {
	return &WebTransport{gate: g, patience: patience, server: &webtransport.Server{
		H3:          &http3.Server{Handler: handler, TLSConfig: http3.ConfigureTLSConfig(secure), MaxHeaderBytes: quicWindow},
		CheckOrigin: func(*http.Request) bool { return true },
	}}
}

type quicConn struct {
	// keep frees its place among the unseated.
	keep func()
	kept atomic.Bool
	// conn is set before any request is read.
	conn *quic.Conn
}

// Serve returns once the port is closed.
func (w *WebTransport) Serve(port net.PacketConn) error {
	transport := &quic.Transport{Conn: port, ConnContext: w.admit, VerifySourceAddress: func(net.Addr) bool { return w.unseated.Load() >= proveAddressAt }}
	defer transport.Close()
	listener, err := transport.ListenEarly(w.server.H3.TLSConfig, &quic.Config{
		EnableDatagrams: true, EnableStreamResetPartialDelivery: true, RequireStreamCreditRelease: true,
		MaxIdleTimeout: w.patience, MaxIncomingStreams: quicStreams, MaxIncomingUniStreams: quicUniStreams,
		InitialStreamReceiveWindow: quicWindow, MaxStreamReceiveWindow: quicWindow,
		InitialConnectionReceiveWindow: quicWindow, MaxConnectionReceiveWindow: quicWindow,
	})
	for err == nil {
		var conn *quic.Conn
		if conn, err = listener.Accept(context.Background()); err == nil {
			go w.serveConn(conn)
		}
	}
	return err
}

func (w *WebTransport) admit(ctx context.Context, _ *quic.ClientInfo) (context.Context, error) {
	if w.unseated.Load() >= maxUnseatedQUIC {
		w.gate.refuse("too many WebTransport connections have yet to say hello, so new ones are refused", "limit", maxUnseatedQUIC)
		return nil, errCrowded
	}
	w.gate.yield()
	w.unseated.Add(1)
	admitted := new(quicConn)
	admitted.keep = sync.OnceFunc(func() {
		admitted.kept.Store(true)
		w.unseated.Add(-1)
	})
	context.AfterFunc(ctx, admitted.keep)
	return context.WithValue(ctx, connKey{}, admitted), nil
}

func (w *WebTransport) serveConn(conn *quic.Conn) {
	admitted := conn.Context().Value(connKey{}).(*quicConn)
	admitted.conn = conn
	defer admitted.close()
	defer time.AfterFunc(w.patience, func() {
		if !admitted.kept.Load() {
			admitted.close()
		}
	}).Stop()
	// It fails only for a connection or a server that has closed.
	_ = w.server.ServeQUICConn(conn)
}

func (c *quicConn) close() {
	_ = c.conn.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), "")
}

// Upgrade opens a request's session.
func (w *WebTransport) Upgrade(response http.ResponseWriter, request *http.Request) (*webtransport.Session, error) {
	session, err := w.server.Upgrade(response, request)
	if err == nil {
		context.AfterFunc(session.Context(), request.Context().Value(connKey{}).(*quicConn).close)
	}
	return session, err
}

// Close closes every connection.
func (w *WebTransport) Close() error { return w.server.Close() }
