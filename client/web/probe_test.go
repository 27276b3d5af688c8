//go:build !wasm

package web_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/internal/browsertest"
	"github.com/tickwell/tickwell/internal/build"
)

// status is what testdata/probe reports, or the host if that has failed.
type status struct {
	Greeting       string
	Updates, Draws int
	Size, Pointer  stage.Point
	Taps, Clicks   int
	Driving        bool
	Answer         string
	Messages       []string
	Waited         time.Duration
	SocketError    string
	Failure        string
}

// probeSite is the probe, built and served, and a browser to open it in.
type probeSite struct {
	browser browsertest.Browser
	url     string
	// floodEnded is closed when the page hangs up on a flood.
	floodEnded chan struct{}
}

func serveProbe(t *testing.T) probeSite {
	t.Helper()
	// Any name but localhost makes plain HTTP an insecure context, as on a LAN.
	const hostName = "probe.test"
	browser := browsertest.Launch(t, chromedp.Flag("host-resolver-rules", "MAP "+hostName+" 127.0.0.1"))
	folder := t.TempDir()
	if err := build.Web(t.Context(), build.Options{Game: "testdata/probe", Quick: true, Cache: t.TempDir()}, folder); err != nil {
		t.Fatal(err)
	}
	site := probeSite{browser: browser, floodEnded: make(chan struct{})}
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(folder)))
	routes.HandleFunc("POST /echo", func(response http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		_, _ = fmt.Fprint(response, request.Header.Get("Authorization"), ", ", string(body))
	})
	routes.HandleFunc("/socket", site.answerSocket)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	site.url = strings.Replace(server.URL, "127.0.0.1", hostName, 1)
	return site
}

// floodLength is more messages than the host will queue.
const floodLength = 10000

// answerSocket echoes the first message and says goodbye, unless that is "flood".
func (s probeSite) answerSocket(response http.ResponseWriter, request *http.Request) {
	connection, _, _, err := ws.UpgradeHTTP(request, response)
	if err != nil {
		return
	}
	defer func() { _ = connection.Close() }()
	message, _ := wsutil.ReadClientBinary(connection)
	if string(message) == "flood" {
		defer close(s.floodEnded)
		for range floodLength {
			_ = wsutil.WriteServerBinary(connection, message)
		}
	} else {
		_ = wsutil.WriteServerBinary(connection, message)
		_ = ws.WriteFrame(connection, ws.NewCloseFrame(ws.NewCloseFrameBody(ws.StatusNormalClosure, "goodbye")))
	}
	// This returns when the page closes its end.
	_, _ = ws.ReadHeader(connection)
}

func (s probeSite) open(t *testing.T, query string) *browsertest.Page {
	t.Helper()
	page := s.browser.NewPage(t, 320, 120)
	page.Do(chromedp.Navigate(s.url + "/?" + query))
	await(t, page, "the first frame", func(now status) bool { return now.Draws > 0 })
	return page
}

func await(t *testing.T, page *browsertest.Page, what string, done func(status) bool) status {
	t.Helper()
	return browsertest.Await(page, what, browsertest.Patience, done)
}
