package gate

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gobwas/ws"
	"github.com/quic-go/webtransport-go"

	"github.com/tickwell/tickwell/internal/quicsock"
	"github.com/tickwell/tickwell/internal/sock"
	"github.com/tickwell/tickwell/internal/websock"
)

const patience = 30 * time.Second

var loopback = net.IPv4(127, 0, 0, 1)

type porch struct {
	*Gate
	t        *testing.T
	address  string
	accepted chan net.Conn
}

func newPorch(t *testing.T, descriptors int) *porch {
	port, err := net.ListenTCP("tcp", &net.TCPAddr{IP: loopback})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = port.Close() })
	made := &porch{t: t, address: port.Addr().String(), accepted: make(chan net.Conn), Gate: New(Config{
		Descriptors: func() int { return descriptors }, Late: func() bool { return false }, Log: slog.New(slog.DiscardHandler),
	})}
	go func() {
		listener := made.Listen(port)
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			made.accepted <- conn
		}
	}()
	return made
}

func (p *porch) dial() net.Conn {
	conn, err := net.Dial("tcp", p.address)
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	return conn
}

func (p *porch) connect() (client, server net.Conn, request context.Context) {
	client, server = p.dial(), <-p.accepted
	p.t.Cleanup(func() { _ = server.Close() })
	return client, server, ConnContext(p.t.Context(), server)
}

func (p *porch) expectClosed(what string, client net.Conn) {
	p.t.Helper()
	if _, err := io.Copy(io.Discard, client); errors.Is(err, os.ErrDeadlineExceeded) {
		p.t.Errorf("%s is still open", what)
	}
}

func TestOnlyThoseWhoKeepTheServerWaitingMakeWay(t *testing.T) {
	gate := newPorch(t, 3)
	_, player, playersRequest := gate.connect()
	Keep(playersRequest)
	queuer, queuersEnd, queuersRequest := gate.connect()
	Hold(queuersRequest)
	idler, _, _ := gate.connect()
	_, _, newcomersRequest := gate.connect()
	gate.expectClosed("the idler", idler)

	Hold(newcomersRequest)
	gate.expectClosed("one too many", gate.dial())
	if gate.Evicted.Load() != 1 || gate.Refused.Load() != 1 {
		t.Errorf("%d were evicted and %d refused", gate.Evicted.Load(), gate.Refused.Load())
	}

	_, _ = queuersEnd.Write([]byte("an answer"))
	gate.connect()
	gate.expectClosed("one who has been answered", queuer)

	link, err := websock.Adopt(sock.Choose(false), player, ws.StateServerSide, 1, new(websock.Buffers))
	if err != nil || gate.Open() != 3 {
		t.Fatalf("%v, with %d open", err, gate.Open())
	}
	if link.Close(); gate.Open() != 2 || gate.unseated != 2 {
		t.Errorf("%d are open, and %d of them unseated", gate.Open(), gate.unseated)
	}
}

func TestWhatUnfinishedRequestsHaveSentIsBounded(t *testing.T) {
	gate := newPorch(t, 100)
	gate.mutex.Lock()
	gate.weight = maxWeight - 3*emptyWeight
	gate.mutex.Unlock()
	oldest, _, _ := gate.connect()
	talker, talkersEnd, _ := gate.connect()
	_, _ = talker.Write(make([]byte, emptyWeight+1))
	if _, err := io.ReadFull(talkersEnd, make([]byte, emptyWeight+1)); err != nil {
		t.Fatal(err)
	}
	if gate.expectClosed("the oldest", oldest); gate.Open() != 1 {
		t.Errorf("%d are open", gate.Open())
	}
}

func TestRequestsGiveWayToLateRoomsButNotForEver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const crowd = 1000
		for _, lateFor := range []time.Duration{0, 50 * time.Millisecond, time.Hour} {
			var looks atomic.Int64
			var requests sync.WaitGroup
			began := time.Now()
			gate := New(Config{Late: func() bool {
				looks.Add(1)
				return time.Since(began) < lateFor
			}})
			for range crowd {
				requests.Go(gate.yield)
			}
			if requests.Wait(); time.Since(began) != min(lateFor, longestYield) || looks.Load() > 3*crowd {
				t.Errorf("late for %s, they waited %s and looked %d times", lateFor, time.Since(began), looks.Load())
			}
		}
	})
}

func TestWebTransportIsClosedUnlessKeptAndRefusedInACrowd(t *testing.T) {
	port, err := net.ListenUDP("udp", &net.UDPAddr{IP: loopback})
	if err != nil {
		t.Fatal(err)
	}
	defer port.Close()
	var server *WebTransport
	gate, certificates := newPorch(t, 1), new(quicsock.Certificates)
	server = gate.NewWebTransport(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if strings.HasSuffix(request.URL.Path, "kept") {
			Keep(request.Context())
		}
		_, _ = server.Upgrade(w, request)
	}), &tls.Config{GetCertificate: certificates.Get}, time.Second)
	go func() { _ = server.Serve(port) }()
	defer server.Close()
	hashes, _ := certificates.Hashes()
	dial := func(path string) (*webtransport.Session, error) {
		transport := webtransport.Transport{TLSClientConfig: quicsock.TrustHashes(hashes)}
		_, session, err := transport.Dial(t.Context(), "https://"+port.LocalAddr().String()+path, nil) //nolint:bodyclose
		return session, err
	}
	// On a busy machine, the patience may run out before the session opens.
	insist := func(path string) *webtransport.Session {
		for deadline := time.Now().Add(patience); ; {
			if session, err := dial(path); err == nil {
				return session
			} else if time.Now().After(deadline) {
				t.Fatal(err)
			}
		}
	}
	kept, mute := insist("/kept"), insist("/mute")
	for deadline := time.Now().Add(patience); mute.Context().Err() == nil && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		_, _ = kept.SendDatagram([]byte{0}), mute.SendDatagram([]byte{0})
	}
	if mute.Context().Err() == nil || kept.Context().Err() != nil {
		t.Errorf("the mute session has %v, and the kept one %v", mute.Context().Err(), kept.Context().Err())
	}
	server.unseated.Add(maxUnseatedQUIC)
	if _, err := dial("/kept"); err == nil || gate.Refused.Load() == 0 {
		t.Error("one too many was let in")
	}
}
