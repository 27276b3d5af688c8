package server_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/sim"
)

// The first two are no requests: they set headers for those that follow, and say a WebSocket's hello.
var fuzzedPaths = []string{
	"headers", api.PathPlay, api.PathGuest, api.PathSignIn, api.PathProfile, api.PathQueue, api.PathEnter, api.PathGather, api.PathArrange,
	api.PathJoin, api.PathResume, api.PathLeave, api.PathProfiles, api.PathChat, api.PathRooms, api.PathTickets,
}

// learnt finds in an answer what a later request may name as $match, $code and so on.
var learnt = regexp.MustCompile(`"(match|code|proof|ticket|secret)":"([^"]*)"`)

// complaints fails a test at a panic or an error in a server's log.
type complaints struct{ *testing.T }

func (c complaints) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte("panic serving")) || bytes.Contains(line, []byte(" level=ERROR ")) && !bytes.Contains(line, []byte("journal lags")) {
		c.Errorf("%s", line)
	}
	return len(line), nil
}

func apiSeeds() [][]byte {
	ask := func(player byte, path, body string) []byte {
		return append([]byte{byte(slices.Index(fuzzedPaths, path)), player}, body...)
	}
	const game, room = `{"game":"arena","version":"1",`, `{"match":"$match"`
	return [][]byte{
		fuzztest.Script(ask(0, api.PathQueue, game+`"mode":"state","settings":"AQ==","data":"Ag==","left":"x"}`),
			ask(1, api.PathPlay, `{"protocol":1,"ticket":"$ticket","secret":"$secret","since":1,"epoch":1}`), ask(0, api.PathChat, room+`,"text":" hi "}`),
			ask(1, api.PathJoin, game+`"match":"$match","spectate":true}`), ask(0, api.PathResume, room+`}`), ask(0, api.PathProfiles, room+`}`),
			ask(0, api.PathProfile, room+`,"name":"Al","outfit":"AQ==","portrait":"/portraits/1.png"}`), ask(0, api.PathLeave, room+`}`)),
		fuzztest.Script(ask(0, api.PathGather, game+`"mode":"lockstep"}`), ask(1, api.PathGather, game+`"code":"$code"}`),
			ask(1, api.PathArrange, game+`"code":"$code","team":0}`), ask(0, api.PathArrange, game+`"code":"$code","start":true}`),
			ask(1, api.PathGather, game+`"code":"$code","revision":1,"proof":"$proof"}`), ask(2, api.PathGather, game+`"party":true}`)),
		fuzztest.Script(ask(0, api.PathRooms, game+`"players":[{"id":"a","name":"Al","team":1},{"id":"b","data":"AQ=="}]}`),
			ask(0, api.PathTickets, room+`,"player":{"id":"c"}}`), ask(0, api.PathQueue, `{"game":"own","version":"1","mode":"relay","party":["p0"]}`)),
		fuzztest.Script(ask(0, "headers", "https://a.test\n[::1]:5, 10.0.0.1"), ask(0, api.PathGuest, `{"name":"Ａl","portrait":"https://a.test/1.png"}`),
			ask(0, api.PathSignIn, `{"jwt":"a.b.c"}`), ask(0, api.PathEnter, `{"game":"plaza","version":"1","room":"main"}`), ask(0, api.PathPlay, `{}`)),
	}
}

// FuzzAPI has three players and a back end ask a server on loopback anything. Every answer
// must be JSON, and every refusal must have a code.
func FuzzAPI(f *testing.F) {
	plaza := arena.Game(1000)
	plaza.Name, plaza.Open = "plaza", true
	games := []*sim.Rules{arena.Rules(arena.Game(1000)), arena.Rules(plaza)}
	games[0].Version, games[1].Version = "1", "1"
	secretFile := f.TempDir() + "/secret"
	secret, err := auth.LoadSecret(secretFile)
	if err != nil {
		f.Fatal(err)
	}
	authority := auth.New(secret)
	fuzztest.Target{Seeds: apiSeeds(), Mutations: 30, Memory: 64 << 20, Check: func(t *testing.T, data []byte) {
		n := start(t, nil, func(config *server.Config) {
			config.Games, config.SecretFile, config.FillAfter, config.Loops = games, secretFile, time.Nanosecond, 1
			config.Log = slog.New(slog.NewTextHandler(complaints{t}, &slog.HandlerOptions{Level: slog.LevelDebug}))
			config.Players.Origins, config.Players.PortraitOrigins = []string{"https://a.test"}, []string{"https://a.test"}
			config.Players.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
		})
		var known []string
		var origin, forwarded string
		for action, step := range fuzztest.Steps(data, byte(len(fuzzedPaths)), 30) {
			player, template := fuzztest.First(step)
			path, body := fuzzedPaths[action], strings.NewReplacer(known...).Replace(string(template))
			token := authority.Token(api.Account{ID: "p" + string(rune('0'+player%3)), Profile: api.Profile{Name: "Al"}})
			switch path {
			case "headers":
				origin, forwarded, _ = strings.Cut(body, "\n")
				continue
			case api.PathPlay:
				link := n.dial(ws.OpText+ws.OpCode(player%2), []byte(body))
				_ = link.SetDeadline(time.Now().Add(time.Millisecond))
				_, _, _ = wsutil.ReadServerData(link)
				continue
			case api.PathRooms, api.PathTickets:
				token = authority.BackEndToken
			}
			header := http.Header{"Authorization": {"Bearer " + token}, "X-Forwarded-For": {forwarded}}
			if origin != "" {
				header.Set("Origin", origin)
			}
			for _, found := range learnt.FindAllStringSubmatch(askBriefly(n, path, header, body), -1) {
				known = slices.Insert(known, 0, "$"+found[1], found[2])
			}
		}
	}}.Run(f)
}

// askBriefly returns an answer that is no refusal. It gives up soon, since some requests wait for others.
func askBriefly(n *node, path string, header http.Header, body string) string {
	ctx, cancel := context.WithTimeout(n.t.Context(), 100*time.Millisecond)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, n.URL()+path, strings.NewReader(body))
	request.Header = header
	response, err := n.web.Do(request)
	if err != nil {
		return ""
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || (response.StatusCode == http.StatusOK && json.Valid(text)) {
		return string(text)
	}
	if refusal := new(match.Refusal); json.Unmarshal(text, refusal) != nil || refusal.Code == "" {
		n.t.Errorf("%s %q is answered with %d %q", path, body, response.StatusCode, text)
	}
	return ""
}
