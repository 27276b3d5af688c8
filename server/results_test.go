package server_test

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/natstest"
	"github.com/tickwell/tickwell/server"
)

// ledger is a back end that hears results through the hook.
type ledger struct {
	down    atomic.Bool
	offers  atomic.Int64
	results sync.Map
}

func (l *ledger) listen(config *server.Config) {
	config.Results.Hook = func(_ context.Context, result server.Result) error {
		if l.offers.Add(1); l.down.Load() {
			return errors.New("the back end is down")
		}
		l.results.Store(result.ID, result)
		return nil
	}
}

func (l *ledger) await(n *node, matchID string, sessions ...*client.Session) server.Result {
	n.t.Helper()
	var result any
	n.until("the result", func() (found bool) {
		result, found = l.results.Load(matchID)
		return found
	}, sessions...)
	return result.(server.Result)
}

// inRecords lists the files among the records whose names end so.
func (n *node) inRecords(ending string) []string {
	paths, _ := filepath.Glob(filepath.Join(n.config.DataDir, "matches", "*"+ending))
	return paths
}

func (n *node) records() int { return len(n.inRecords(".twrecord")) }

func TestResultWaitsOutARestartAndTheQuota(t *testing.T) {
	t.Parallel()
	var heard ledger
	heard.down.Store(true)
	tight := func(config *server.Config) { config.ReplayQuota, config.Players.Backfill = 1, -1 }
	n := start(t, shortGame, heard.listen, tight)
	core := n.client()
	session := core.Join(shortGame, client.Options{Data: []byte("red")})
	n.untilAll(client.Ended, session)
	n.until("a retry", func() bool { return heard.offers.Load() > 1 })

	kept := session.Header().ID
	n = n.restart(shortGame, tight, func(config *server.Config) {
		heard.listen(config)
		refuse := config.Results.Hook
		config.Results.Hook = func(ctx context.Context, result server.Result) error {
			if result.ID == kept {
				return refuse(ctx, result)
			}
			return nil
		}
	})
	var later []string
	for range 2 {
		left := n.client().Join(shortGame, client.Options{})
		n.untilAll(client.Playing, left)
		left.Leave()
		later = append(later, filepath.Join(n.config.DataDir, "replays", left.Header().ID+".twreplay"))
	}
	n.until("the quota", func() bool {
		_, older := os.Stat(later[0])
		_, newer := os.Stat(later[1])
		return older != nil && newer == nil
	})
	if _, refusal := n.replay(kept, core.Token); refusal != nil {
		t.Errorf("the replay of the undelivered result: %v", refusal)
	}
	heard.down.Store(false)
	if result := heard.await(n, kept); result.Outcome != *session.Outcome() || len(result.Players) != 1 || string(result.Players[0].Data) != "red" {
		t.Errorf("got %+v", result)
	}
}

func TestWebhookIsSignedAndRepeatedUnchangedUntilItIsTaken(t *testing.T) {
	t.Parallel()
	type delivery struct{ id, timestamp, signature, body string }
	deliveries := make(chan delivery, 8)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		if len(deliveries) == 0 {
			w.WriteHeader(http.StatusInternalServerError)
		}
		deliveries <- delivery{request.Header.Get("webhook-id"), request.Header.Get("webhook-timestamp"), request.Header.Get("webhook-signature"), string(body)}
	}))
	defer receiver.Close()
	n := start(t, shortGame, func(config *server.Config) { config.Results.Webhook = receiver.URL })
	session := n.client().Join(shortGame, client.Options{})
	n.until("the records are gone", func() bool { return len(deliveries) == 2 && n.records() == 0 }, session)

	refused, taken := <-deliveries, <-deliveries
	secret, _ := os.ReadFile(filepath.Join(n.config.DataDir, "webhook-secret"))
	key, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(string(secret), "whsec_"))
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%s.%s", taken.id, taken.timestamp, taken.body)
	var message struct {
		Type string
		Data server.Result
	}
	if json.Unmarshal([]byte(taken.body), &message) != nil || message.Type != "match.ended" || message.Data.Outcome != *session.Outcome() ||
		taken.id != session.Header().ID || refused.id != taken.id || refused.body != taken.body ||
		len(key) == 0 || taken.signature != "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)) {
		t.Errorf("got %+v and then %+v", refused, taken)
	}
}

func TestResultWaitsUntilTheDiskHasTheEnd(t *testing.T) {
	t.Parallel()
	var heard ledger
	n := start(t, longGame, heard.listen, func(config *server.Config) { config.Players.Backfill = -1 })
	records := filepath.Join(n.config.DataDir, "matches")
	if err := os.Remove(records); err != nil {
		t.Fatal(err)
	}
	ended := n.client().Join(longGame, client.Options{})
	n.playOn(ended)
	ended.Leave()
	n.playOn(n.client().Join(longGame, client.Options{}))
	if heard.offers.Load() > 0 {
		t.Error("a result was offered that a crash could have changed")
	}
	if err := os.Mkdir(records, 0o700); err != nil {
		t.Fatal(err)
	}
	heard.await(n, ended.Header().ID)
}

func TestWebhookThatHangsDoesNotKeepResultsFromTheHook(t *testing.T) {
	t.Parallel()
	answer, hooked := make(chan struct{}), make(chan error, 8)
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-answer }))
	defer receiver.Close()
	letAnswer := sync.OnceFunc(func() { close(answer) })
	defer letAnswer()
	n := start(t, shortGame, func(config *server.Config) {
		config.Results = server.Results{Webhook: receiver.URL, Hook: func(ctx context.Context, _ server.Result) error {
			hooked <- ctx.Err()
			return ctx.Err()
		}}
	})
	session := n.client().Join(shortGame, client.Options{})
	n.until("the hook", func() bool { return len(hooked) > 0 }, session)
	if err := <-hooked; err != nil || n.records() != 1 {
		t.Fatalf("the hook's context has %v, and %d records are kept for the webhook", err, n.records())
	}
	letAnswer()
	n.until("the record is gone", func() bool { return n.records() == 0 }, session)
}

func TestResultThatWasTakenIsNotOfferedAgain(t *testing.T) {
	t.Parallel()
	for name, replace := range map[string]func(first *node, adjust ...func(*server.Config)) *node{
		"after a restart": func(first *node, adjust ...func(*server.Config)) *node { return first.restart(longGame, adjust...) },
		"by an heir":      func(first *node, adjust ...func(*server.Config)) *node { return start(first.t, longGame, adjust...) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var heard ledger
			var webhookIsUp atomic.Bool
			var posted atomic.Int64
			receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if webhookIsUp.Load() {
					posted.Add(1)
				} else {
					w.WriteHeader(http.StatusServiceUnavailable)
				}
			}))
			defer receiver.Close()
			adjust := []func(*server.Config){heard.listen, func(config *server.Config) { config.Results.Webhook = receiver.URL }}
			if name == "by an heir" {
				adjust = append(adjust, through(t, natstest.Start(t)))
			}
			first := start(t, longGame, adjust...)
			session := first.client().Join(longGame, client.Options{})
			first.untilAll(client.Playing, session)
			session.Leave()
			heard.await(first, session.Header().ID)
			first.stop()
			webhookIsUp.Store(true)
			next := replace(first, adjust...)
			next.until("the webhook", func() bool { return posted.Load() > 0 })
			if next.stop(); heard.offers.Load() != 1 {
				t.Errorf("the hook was offered it %d times", heard.offers.Load())
			}
		})
	}
}

func TestStartThatForgetsTheWebhookLosesNoResult(t *testing.T) {
	t.Parallel()
	receiver := httptest.NewServer(http.NotFoundHandler())
	defer receiver.Close()
	n := start(t, longGame, func(config *server.Config) { config.Results.Webhook = receiver.URL })
	n.playOn(n.client().Join(longGame, client.Options{}))
	n.stop()
	forgetful := n.config
	forgetful.Results.Webhook = ""
	if _, err := server.Listen(forgetful); err == nil || !strings.Contains(err.Error(), "give the webhook, or delete") {
		t.Fatalf("got %v", err)
	}
	_ = os.Remove(filepath.Join(n.config.DataDir, "webhook"))
	n.restart(longGame)
}
