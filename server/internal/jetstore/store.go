// Package jetstore is what the nodes of a cluster share in NATS JetStream.
//
// Each match has a subject, to which its node appends its record every few
// seconds. An append names the one before it, so once another node has appended,
// the old one never can again: that is the fence. What is newer than the last
// append is in the node's log, where all its matches share ten messages a second.
//
// Every message is sealed with a key that is derived from the nodes' secret.
package jetstore

import (
	"bytes"
	"cmp"
	"context"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/crypto/chacha20poly1305"
)

const (
	// requestTimeout is short, since all is tried again and a lost leader says nothing.
	requestTimeout = 2 * time.Second
	// setupTimeout lets a NATS cluster that has just started choose its leaders.
	setupTimeout = 30 * time.Second
	retryAfter   = 250 * time.Millisecond
	// logLife is how long players try to come back.
	logLife = 3 * time.Minute
	// maxMessage is within NATS's default limit.
	maxMessage = 512 << 10
	// appendsAtOnce bounds the appends that are under way.
	appendsAtOnce = 64
	// format is the version of the subjects and of what they hold.
	format = "1"
)

var validName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,32}$`)

// Config describes a store.
type Config struct {
	URL     string
	Options []nats.Option
	// Name starts the streams' names and all subjects.
	Name string
	// Replicas of 0 is 3 if NATS is a cluster, and else 1.
	Replicas    int
	ReplayQuota int64
	Node        string
	Secret      []byte
	// Pause is the longest that this process can stand still and be sure that it
	// still has its matches.
	Pause time.Duration
	// Lag is told how long frames took to reach the log.
	Lag func(time.Duration)
	Log *slog.Logger
}

// Store is safe for concurrent use.
type Store struct {
	config  Config
	conn    *nats.Conn
	js      jetstream.JetStream
	kept    jetstream.Stream
	cipher  cipher.AEAD
	appends chan struct{}
	// Failures counts the writes that JetStream did not confirm.
	Failures atomic.Int64
	log      nodeLog

	mutex  sync.Mutex
	claims map[*Claim]struct{}
}

// The streams, each named for the second token of its subjects.
const (
	// keptStream has the subjects match.ID, taken.ID, content.HASH and identity.
	keptStream = "kept"
	// logStream has NODE and blame.ID.
	logStream    = "log"
	replayStream = "replay"
)

func (s *Store) subject(tokens ...string) string {
	return s.config.Name + "." + strings.Join(tokens, ".")
}

func (s *Store) streamOf(subject string) string {
	return s.config.Name + "_" + strings.Split(subject, ".")[1]
}

// Connect joins a cluster, and founds it if there is none by that name.
func Connect(config Config) (*Store, error) {
	if !validName.MatchString(config.Name) {
		return nil, fmt.Errorf("the cluster's name is %q; it can have 1 to 32 letters, digits, - and _", config.Name)
	}
	store := &Store{config: config, appends: make(chan struct{}, appendsAtOnce), claims: map[*Claim]struct{}{}}
	key, err := hkdf.Key(sha256.New, config.Secret, nil, "jetstream", chacha20poly1305.KeySize)
	if err == nil {
		store.cipher, err = chacha20poly1305.NewX(key)
	}
	if err != nil {
		return nil, err
	}
	// With no buffer, a write fails at once while NATS is away, and is not sent late.
	options := append([]nats.Option{
		nats.Name("tickwell " + config.Node), nats.MaxReconnects(-1), nats.ReconnectWait(retryAfter), nats.ReconnectBufSize(-1),
		nats.PingInterval(requestTimeout), nats.FlusherTimeout(requestTimeout), nats.IgnoreAuthErrorAbort(),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			config.Log.Warn("NATS reports an error", "error", err)
		}),
	}, config.Options...)
	if store.conn, err = nats.Connect(config.URL, options...); err != nil {
		if malformed, is := errors.AsType[*url.Error](err); is {
			// It repeats the URL, which may hold a password.
			err = fmt.Errorf("its URL is malformed: %w", malformed.Err)
		}
		return nil, fmt.Errorf("cannot connect to NATS: %w", err)
	}
	if err := store.setUp(); err != nil {
		store.conn.Close()
		return nil, err
	}
	return store, nil
}

// Credentials signs in with a file that holds a JWT and its seed, or an NKey seed alone.
func Credentials(path string) nats.Option {
	return func(options *nats.Options) error {
		text, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if bytes.Contains(text, []byte("JWT-----")) {
			return nats.UserCredentials(path)(options)
		}
		seeded, err := nats.NkeyOptionFromSeed(path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		return seeded(options)
	}
}

var errWrongSecret = errors.New("this node's secret is not the cluster's; give it a copy of the secret file in another node's data folder")

func (s *Store) setUp() (err error) {
	var major, minor int
	if _, _ = fmt.Sscanf(s.conn.ConnectedServerVersion(), "%d.%d", &major, &minor); major == 2 && minor < 11 {
		return fmt.Errorf("the NATS server is version %s; a cluster needs 2.11 or later", s.conn.ConnectedServerVersion())
	}
	if s.js, err = jetstream.New(s.conn, jetstream.WithDefaultTimeout(requestTimeout)); err != nil {
		return err
	}
	if enabled, _ := s.conn.ConnectedServerJetStream(); !enabled && s.conn.ConnectedClusterName() == "" {
		return errors.New("the NATS server has no JetStream; start it with --jetstream")
	}
	for deadline := time.Now().Add(setupTimeout); ; time.Sleep(retryAfter) {
		var identity []byte
		if err = s.makeStreams(); err == nil {
			identity, err = s.identify()
		}
		switch {
		case errors.Is(err, errUnsealed):
			return errWrongSecret
		case err == nil && string(identity) != format:
			return fmt.Errorf("the cluster has format %s and this program has format %s; give it another name", identity, format)
		case err == nil:
			return nil
		case time.Now().After(deadline):
			return fmt.Errorf("cannot set up JetStream: %w", err)
		}
	}
}

// makeStreams leaves those that exist as they are, so that an operator may tune them.
func (s *Store) makeStreams() error {
	replicas := 1
	if s.conn.ConnectedClusterName() != "" {
		replicas = 3
	}
	for name, limits := range map[string]jetstream.StreamConfig{
		keptStream: {}, logStream: {MaxAge: logLife}, replayStream: {MaxBytes: max(s.config.ReplayQuota, 2*maxMessage)},
	} {
		limits.Name, limits.Subjects = s.streamOf(s.subject(name)), []string{s.subject(name, ">")}
		limits.Replicas, limits.AllowDirect = cmp.Or(s.config.Replicas, replicas), true
		stream, err := s.js.Stream(context.Background(), limits.Name)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			stream, err = s.js.CreateStream(context.Background(), limits)
		}
		if err != nil {
			return err
		} else if name == keptStream {
			s.kept = stream
		}
	}
	return nil
}

// identify returns what the cluster's founder wrote, which only its secret opens.
func (s *Store) identify() ([]byte, error) {
	ctx, subject := context.Background(), s.subject(keptStream, "identity")
	found, err := s.last(ctx, subject)
	if err == nil && found.sequence == 0 {
		_, err = s.publish(ctx, subject, []byte(format), jetstream.WithExpectLastSequencePerSubject(0))
		return []byte(format), err
	}
	return found.data, err
}

// LocalHost is this machine's address on the way to NATS.
func (s *Store) LocalHost() string {
	host, _, _ := net.SplitHostPort(s.conn.LocalAddr())
	return host
}

// Announce sends a heartbeat. One that is lost is made up for by the next.
func (s *Store) Announce(heartbeat []byte) {
	subject := s.subject("heartbeat")
	_ = s.conn.Publish(subject, s.seal(subject, heartbeat))
}

// Listen passes on the heartbeats of all nodes that have the secret.
func (s *Store) Listen(hear func(heartbeat []byte)) error {
	_, err := s.conn.Subscribe(s.subject("heartbeat"), func(message *nats.Msg) {
		if heartbeat, err := s.unseal(message.Subject, message.Data); err == nil {
			hear(heartbeat)
		}
	})
	return err
}

// Close ends the connection.
func (s *Store) Close() { s.conn.Close() }
