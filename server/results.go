package server

import (
	"cmp"
	"context"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/server/internal/journal"
	"github.com/tickwell/tickwell/server/internal/results"
	"github.com/tickwell/tickwell/sim"
)

// Results says who hears how matches end. Each result is offered until it is taken,
// across crashes and nodes. So it may come more than once, always the same, and results
// may come in any order.
type Results struct {
	// Hook, if set, takes a result by returning nil. It runs on many goroutines at once.
	Hook func(ctx context.Context, result Result) error
	// Webhook, if set, is a URL that takes a result by answering a POST with 2xx. The
	// POST is signed by the Standard Webhooks scheme.
	Webhook string
	// WebhookSecret is "whsec_" and a key in base64. By default it is derived from the
	// server's secret, and written to webhook-secret in the data folder.
	WebhookSecret string
}

// Result is how a match ended. Every match has exactly one, and open rooms have none.
type Result struct {
	// ID is the match's.
	ID string `json:"id"`
	match.Game
	Mode     match.Mode `json:"mode"`
	Settings []byte     `json:"settings,omitempty"`
	Opened   time.Time  `json:"opened"`
	TickRate int        `json:"tick_rate"`
	match.Outcome
	// Reason says why a match was aborted.
	Reason string `json:"reason,omitempty"`
	// Players are all who had a seat. Those who were there at the start have a Tick of 0.
	Players []match.Joiner `json:"players"`
}

// delivery is the part of a server that results leave by.
type delivery struct {
	receivers   []*receiver
	undelivered atomic.Int64
	// unsavedReplays wait for the disk as results do for a receiver.
	unsavedReplays results.Outbox
}

// receiver is the hook or the webhook. Each has its own outbox, so that one that hangs
// does not keep results from the other.
type receiver struct {
	outbox results.Outbox
	// took marks the records whose result it has.
	took journal.Mark
	take func(ctx context.Context, result Result) error
}

func (s *Server) openResults(secret []byte) error {
	s.monitor.Gauge("undelivered_results", "Matches that have ended, and whose result has not been taken.",
		func() float64 { return float64(s.undelivered.Load()) })
	settings := &s.config.Results
	if settings.Hook != nil {
		s.receivers = append(s.receivers, &receiver{took: journal.HookTook, take: settings.Hook})
	}
	if err := s.noteWebhook(); err != nil || settings.Webhook == "" {
		return err
	}
	if settings.WebhookSecret == "" {
		// A key of this size cannot fail.
		key, _ := hkdf.Key(sha256.New, secret, nil, "webhook", sha256.Size)
		settings.WebhookSecret = results.SecretPrefix + base64.StdEncoding.EncodeToString(key)
		if err := os.WriteFile(filepath.Join(s.config.DataDir, "webhook-secret"), []byte(settings.WebhookSecret+"\n"), 0o600); err != nil {
			return err
		}
	}
	webhook, err := results.NewWebhook(settings.Webhook, settings.WebhookSecret)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, webhook.Close)
	s.receivers = append(s.receivers, &receiver{took: journal.WebhookTook, take: func(ctx context.Context, result Result) error {
		return webhook.Post(ctx, result.ID, webhookBody(result))
	}})
	return nil
}

// noteWebhook keeps a start that forgot the webhook from throwing away the results that it is owed.
func (s *Server) noteWebhook() error {
	path := filepath.Join(s.config.DataDir, "webhook")
	_, none := os.Stat(path)
	switch {
	case s.config.Results.Webhook != "":
		return os.WriteFile(path, nil, 0o600)
	case none != nil:
		return nil
	case journal.HasRecords(s.config.DataDir):
		return fmt.Errorf("the data folder has matches whose results are for a webhook; give the webhook, or delete %s to go on without", path)
	}
	return os.Remove(path)
}

func resultOf(recorded *record.Record) Result {
	header, summary := &recorded.Header, recorded.Summary
	result := Result{
		ID: header.ID, Game: header.Game, Mode: header.Mode, Settings: header.Settings, Opened: time.UnixMilli(recorded.Opened).UTC(),
		TickRate: header.TickRate, Outcome: summary.Outcome, Reason: summary.Reason,
	}
	for seat, player := range header.Players {
		if cmp.Or(player.ID, player.Name) != "" {
			result.Players = append(result.Players, match.Joiner{Player: player, Seat: sim.Seat(seat)})
		}
	}
	result.Players = append(result.Players, summary.Joined...)
	return result
}

func webhookBody(result Result) []byte {
	// A result holds nothing that can fail to marshal.
	body, _ := json.Marshal(struct {
		Type      string    `json:"type"`
		Timestamp time.Time `json:"timestamp"`
		Data      Result    `json:"data"`
	}{"match.ended", result.Opened.Add(time.Duration(result.Tick) * time.Second / time.Duration(result.TickRate)), result})
	return body
}
