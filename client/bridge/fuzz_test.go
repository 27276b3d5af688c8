package bridge_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/bridge"
	"github.com/tickwell/tickwell/client/fetch"
	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

// puppet is a host with no network, whose answers, messages and kept text a script gives.
type puppet struct {
	now               time.Duration
	answers, messages [][]byte
	kept              string
}

func (p *puppet) Now() time.Duration                          { return p.now }
func (p *puppet) Fetch(fetch.Request) fetch.Call              { return p }
func (p *puppet) Dial(client.Transport, string) client.Socket { return p }
func (p *puppet) Keep(text string)                            { p.kept = text }
func (p *puppet) Kept() string                                { return p.kept }
func (p *puppet) Send([]byte)                                 {}
func (p *puppet) Close()                                      {}

func (p *puppet) Next() (status int, body []byte, err error) {
	if len(p.answers) == 0 {
		return 0, nil, nil
	}
	choice, body := fuzztest.First(p.answers[0])
	p.answers = p.answers[1:]
	return []int{200, 400, 503}[choice%3], body, io.EOF
}

func (p *puppet) Receive() (message []byte, arrived time.Duration, err error) {
	if len(p.messages) > 0 {
		message, p.messages = p.messages[0], p.messages[1:]
	}
	return message, p.now, nil
}

// noStorage fails at everything, at once.
type noStorage struct{}

func (noStorage) List() update.Operation                { return noStorage{} }
func (noStorage) Read(string) update.Operation          { return noStorage{} }
func (noStorage) Write(string, []byte) update.Operation { return noStorage{} }
func (noStorage) Remove(string) update.Operation        { return noStorage{} }
func (noStorage) Poll() ([]byte, bool, error)           { return nil, true, errors.ErrUnsupported }

// The first two are no methods: they queue an answer of the API, and a message on the socket.
var fuzzedMethods = strings.Fields(`answer message hello reset client loader updater games list read identity setProfile signIn play relay
	update resume command details stats say chooseTeam finish start leave replay want drop done fail reject reload frame next check
	setTier content close`)

func bridgeSeeds(signature string) [][]byte {
	call := func(handle byte, method, request string) []byte {
		return append([]byte{byte(slices.Index(fuzzedMethods, method)), handle}, request...)
	}
	answer := func(value any) []byte {
		text, _ := json.Marshal(value)
		return call(0, "answer", "\x00"+string(text))
	}
	tick := func(input string) []byte {
		return fuzztest.Script(slices.Repeat([][]byte{call(2, "update", input)}, 4)...)
	}
	online := func(method, wish, input string, header match.Header, gathering ...[]byte) []byte {
		var mail wire.Channel
		var sent capture
		text, _ := json.Marshal(header)
		mail.Open(&sent, true, wire.MaxDownstream)
		mail.Post(wire.KindWelcome, wire.Welcome{Epoch: 1, Header: text}.Append(nil))
		mail.Post(wire.KindNotice, []byte(`{"chat":{"text":"hi"},"profile":{"player":"a","name":"Al","portrait":"/portraits/1"},"revision":2}`))
		frames := wire.NewFrameWriter(len(header.Players), header.InputSize)
		log := wire.Segment{Data: frames.AppendRecord(frames.AppendRecord(frames.AppendRecord(nil)))}
		mail.Send(&wire.Packet{}, &wire.Flow{Source: &log, End: log.End()}, new([]byte))
		return fuzztest.Script(call(0, "client", `{"url":"http://server.test","keep":"{}"}`), call(1, method, wish),
			answer(api.Identity{Player: "a", Token: "t"}), tick(input), fuzztest.Script(gathering...), tick(input),
			call(0, "message", string(sent)), tick(input), call(2, "resume", "1234"), answer(api.Profiles{Players: []api.Member{{Player: "a"}}}), tick(input),
			call(2, "say", `"hi"`), call(2, "details", ""), call(2, "finish", "0"), call(2, "leave", ""), call(2, "replay", ""))
	}
	game, ticket := `{"game":"arena","signature":"`+signature+`",`, api.Ticket{Match: "m", Ticket: "t", WebSocket: api.PathPlay, UDP: ":1", WebTransport: ":2"}
	ruled := match.NewHeader(arena.Rules(arena.Game(50)), match.Rollback, 1)
	relayed := match.Header{Game: match.Game{Name: "own"}, Mode: match.Relay, TickRate: 2, TicksPerTurn: 1, Players: []sim.Player{{ID: "a"}}}
	return [][]byte{
		fuzztest.Script(call(0, "client", `{"url":"http://a.test","keep":"{\"Format\":1,\"URL\":\"http://a.test\",\"Playing\":\"m\"}"}`),
			call(1, "play", game+`"mode":"offline","inputDelay":1,"data":"AQ=="}`), tick(neutral), call(2, "command", "\x00\x01\x00\x00\x00"), tick(neutral),
			call(2, "stats", ""), call(1, "identity", ""), call(1, "setProfile", `{"name":"Al"}`), call(1, "signIn", `{"jwt":"a"}`), call(1, "close", "")),
		online("play", game+`"private":true}`, neutral, ruled, answer(api.Waiting{Code: "ABC", Teams: []int{2, 2}, Members: []api.Member{{Player: "a"}}}),
			tick(neutral), call(2, "chooseTeam", "1"), call(2, "details", ""), tick(neutral), answer(struct{}{}), answer(api.Waiting{Ticket: &ticket})),
		online("relay", `{"game":"own","checksums":true,"saves":true}`, "hi", relayed, answer(ticket)),
		fuzztest.Script(call(0, "loader", `{"start":2,"floor":1,"ceiling":4,"attempts":2,"margin":1.5,"timeoutMs":90,"backoffMs":9}`),
			call(1, "want", `{"id":1,"url":"a"}`), call(1, "want", `{"id":2,"url":"b","own":true}`), call(1, "frame", "\x01"+strings.Repeat("\x01\x00\x00\x00", 11)),
			call(1, "next", ""), call(1, "fail", "1"), call(1, "done", "2"), call(1, "frame", "\x02"+strings.Repeat("\x00\x00\x80\x3f", 19)), call(1, "next", ""),
			call(1, "reject", "2"), call(1, "reload", ""), call(1, "drop", "1"), call(1, "next", "")),
		fuzztest.Script(call(0, "updater", `{"mirrors":["m"],"unsigned":true,"tier":"low","quota":9}`), call(1, "update", ""), answer(""), call(1, "update", ""),
			call(1, "setTier", `"high"`), call(1, "check", ""), call(1, "content", ""), call(0, "read", "a"), call(0, "list", ""), call(0, "hello", "")),
	}
}

type capture []byte

func (c *capture) Send(packet []byte) { *c = bytes.Clone(packet) }

// FuzzCalls plays both the engine and the server. The core catches panics, so they show in replies.
func FuzzCalls(f *testing.F) {
	rules := compiledGame{arena.Rules(arena.Game(50))}
	newCore := func(host *puppet) *bridge.Core {
		return bridge.New(bridge.Config{
			Games: []bridge.Game{rules}, Content: fstest.MapFS{"a": {}}, Host: host,
			Keeping: func(text string) (client.Host, error) { host.kept = text; return host, nil },
			Storage: func(string) (update.Storage, error) { return noStorage{}, nil },
		})
	}
	var games []struct{ Signature string }
	if reply, _ := newCore(&puppet{}).Call(0, []byte("games"), nil); json.Unmarshal(reply, &games) != nil {
		f.Fatalf("%s", reply)
	}
	fuzztest.Target{Seeds: bridgeSeeds(games[0].Signature), Mutations: 600, Memory: 4 << 20, MemoryPerByte: 16 << 10, Check: func(t *testing.T, data []byte) {
		host := &puppet{}
		core := newCore(host)
		call := func(handle int, method string, request []byte) {
			reply, ok := core.Call(int32(handle), []byte(method), request)
			var refusal match.Refusal
			if bytes.Contains(reply, []byte(`runtime error`)) || bytes.Contains(reply, []byte(`\npanic(`)) ||
				(!ok && (json.Unmarshal(reply, &refusal) != nil || refusal.Code == "")) {
				t.Fatalf("%s %q: %s", method, request, reply)
			}
		}
		for action, body := range fuzztest.Steps(data, byte(len(fuzzedMethods)), 100) {
			host.now += 150 * time.Millisecond
			switch handle, request := fuzztest.First(body); fuzzedMethods[action] {
			case "answer":
				host.answers = append(host.answers, request)
			case "message":
				host.messages = append(host.messages, request)
			default:
				call(handle%8, fuzzedMethods[action], request)
			}
		}
		for handle := range 8 {
			call(handle, "details", nil)
		}
		call(0, "reset", nil)
	}}.Run(f)
}

type compiledGame struct{ rules *sim.Rules }

func (g compiledGame) Compile(fs.FS) (*sim.Rules, error) { return g.rules, nil }
