package dev

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"golang.org/x/net/websocket"

	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/sdk/web"
)

// noticeTags go in each page. They take the version, and the id of its server.
const noticeTags = `<link rel="stylesheet" href="/_dev/notice.css">` +
	`<script defer src="/_dev/notice.js" data-version="%s" data-server="%s"></script></head>`

// emptyPage stands in for a page that there is none of. It takes a line of text.
const emptyPage = `<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">` +
	`<title>tickwell dev</title><link rel="icon" href="data:,"></head><body class="tickwell-empty">%s</body></html>`

// front answers every request.
type front struct {
	stage *stage
	hosts []string
}

func newFront(stage *stage, hosts []string) http.Handler {
	made, routes := front{stage, hosts}, http.NewServeMux()
	// A WebSocket, since a stream of events would use up one of a browser's six connections for each tab.
	routes.Handle("GET /_dev/events", websocket.Server{Handshake: checkOrigin, Handler: made.sendScenes})
	for name, entry := range map[string]string{"notice.js": web.NoticeScript, "notice.css": web.NoticeStyle} {
		routes.HandleFunc("GET /_dev/"+name, func(response http.ResponseWriter, request *http.Request) {
			if data, err := build.Bundle(entry); err != nil {
				http.Error(response, err.Error(), http.StatusInternalServerError)
			} else {
				serveFile(response, request, name, data)
			}
		})
	}
	routes.HandleFunc("/", made.serveGame)
	return made.checkHost(routes)
}

// checkHost keeps out a site whose owner has pointed its name at this machine, which a
// browser would then let read the errors, and the source in them.
func (f front) checkHost(next http.Handler) http.Handler {
	return http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		name := strings.ToLower((&url.URL{Host: request.Host}).Hostname())
		if net.ParseIP(name) == nil && name != "localhost" && !strings.HasSuffix(name, ".localhost") &&
			!slices.ContainsFunc(f.hosts, func(allowed string) bool { return strings.EqualFold(allowed, name) }) {
			http.Error(response, fmt.Sprintf("tickwell dev does not answer to the name %q; if it is yours, add it with --allow-host", name), http.StatusForbidden)
			return
		}
		next.ServeHTTP(response, request)
	})
}

func checkOrigin(_ *websocket.Config, request *http.Request) error {
	if _, host, _ := strings.Cut(request.Header.Get("Origin"), "://"); !strings.EqualFold(host, request.Host) {
		return websocket.ErrBadWebSocketOrigin
	}
	return nil
}

func (f front) sendScenes(socket *websocket.Conn) {
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		_, _ = io.Copy(io.Discard, socket)
	}()
	for {
		shown, changed := f.stage.look()
		if websocket.JSON.Send(socket, shown) != nil {
			return
		}
		select {
		case <-changed:
		case <-gone:
			return
		case <-socket.Request().Context().Done():
			return
		}
	}
}

func (f front) serveGame(response http.ResponseWriter, request *http.Request) {
	shown, _ := f.stage.look()
	name := strings.Trim(request.URL.Path, "/")
	switch page := cmp.Or(strings.TrimSuffix(name, ".html"), "index"); {
	case page == "index" || page == "lab":
		serveFile(response, request, page+".html", shown.page(page+".html"))
	case shown.site[name] != nil:
		serveFile(response, request, name, shown.site[name])
	case shown.server == nil:
		http.Error(response, "the game's server has not started", http.StatusServiceUnavailable)
	default:
		proxy := httputil.ReverseProxy{
			Rewrite: func(passed *httputil.ProxyRequest) {
				passed.SetURL(shown.server.url)
				// The server compares it with a page's origin.
				passed.Out.Host = passed.In.Host
			},
			ErrorHandler: func(response http.ResponseWriter, _ *http.Request, err error) {
				http.Error(response, "the game's server does not answer: "+err.Error(), http.StatusBadGateway)
			},
		}
		proxy.ServeHTTP(response, request)
	}
}

func (s scene) page(name string) []byte {
	page, server := s.site[name], ""
	if s.server == nil {
		page = fmt.Appendf(nil, emptyPage, "Waiting for a good build.")
	} else if server = s.server.id; page == nil {
		page = fmt.Appendf(nil, emptyPage, "The server is running. The game has no main_wasm.go, and so no page.")
	}
	return bytes.Replace(page, []byte("</head>"), fmt.Appendf(nil, noticeTags, s.Version, server), 1)
}

func serveFile(response http.ResponseWriter, request *http.Request, name string, data []byte) {
	header := response.Header()
	header.Set("Content-Type", files.SiteTypes[path.Ext(name)])
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", "frame-ancestors 'self'")
	// Every edit makes a new wasm, and a browser's cache would fill with them.
	header.Set("Cache-Control", "no-store")
	var send http.Handler = http.HandlerFunc(func(response http.ResponseWriter, _ *http.Request) { _, _ = response.Write(data) })
	// Compressing takes longer than the loopback does, and less long than Wi-Fi.
	if peer, _, _ := net.SplitHostPort(request.RemoteAddr); !net.ParseIP(peer).IsLoopback() {
		send = gzhttp.GzipHandler(send)
	}
	send.ServeHTTP(response, request)
}
