package jetstore

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A read is answered in batches of at most so many messages and bytes.
const (
	batchMessages = 1000
	batchBytes    = 4 << 20
)

var errUnsealed = errors.New("a message was not sealed with this cluster's secret")

type message struct {
	// sequence is 0 if there is no such message.
	sequence uint64
	time     time.Time
	data     []byte
}

func (s *Store) seal(subject string, data []byte) []byte {
	nonce := make([]byte, s.cipher.NonceSize(), s.cipher.NonceSize()+len(data)+s.cipher.Overhead())
	// Read never fails.
	_, _ = rand.Read(nonce)
	return s.cipher.Seal(nonce, nonce, data, []byte(subject))
}

func (s *Store) unseal(subject string, sealed []byte) ([]byte, error) {
	size := min(len(sealed), s.cipher.NonceSize())
	if size == s.cipher.NonceSize() {
		if data, err := s.cipher.Open(nil, sealed[:size], sealed[size:], []byte(subject)); err == nil {
			return data, nil
		}
	}
	return nil, errUnsealed
}

// partSize is how much of a record, a file or the log goes in one message.
func (s *Store) partSize() int {
	const leftForHeaders = 2 << 10
	return max(leftForHeaders, min(maxMessage, int(s.conn.MaxPayload())-leftForHeaders))
}

func (s *Store) publish(ctx context.Context, subject string, data []byte, options ...jetstream.PublishOpt) (sequence uint64, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	ack, err := s.js.Publish(ctx, subject, s.seal(subject, data), append(options, jetstream.WithRetryAttempts(0))...)
	if err != nil {
		s.Failures.Add(1)
		return 0, err
	}
	return ack.Sequence, nil
}

// last asks the stream's leader, and so is never stale. The library would ask any replica.
func (s *Store) last(ctx context.Context, subject string) (message, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	reply, err := s.conn.RequestWithContext(ctx, jetstream.DefaultAPIPrefix+"STREAM.MSG.GET."+s.streamOf(subject), fmt.Appendf(nil, `{"last_by_subj":%q}`, subject))
	if err != nil {
		return message{}, err
	}
	var answer struct {
		Error   *jetstream.APIError
		Message struct {
			Seq  uint64
			Time time.Time
			Data []byte
		}
	}
	switch err := json.Unmarshal(reply.Data, &answer); {
	case err != nil:
		return message{}, err
	case answer.Error != nil && answer.Error.ErrorCode == jetstream.JSErrCodeMessageNotFound:
		return message{}, nil
	case answer.Error != nil:
		return message{}, answer.Error
	}
	data, err := s.unseal(subject, answer.Message.Data)
	return message{sequence: answer.Message.Seq, time: answer.Message.Time, data: data}, err
}

// read passes on a subject's messages from a sequence on. It asks for batches, which
// need no consumer and so no Raft proposal. Any replica answers, and may lag.
func (s *Store) read(ctx context.Context, subject string, from uint64, take func(message)) error {
	replies, err := s.conn.SubscribeSync(s.conn.NewInbox())
	if err != nil {
		return err
	}
	defer func() { _ = replies.Unsubscribe() }()
	for from = max(from, 1); from > 0 && err == nil; {
		request := fmt.Appendf(nil, `{"seq":%d,"next_by_subj":%q,"batch":%d,"max_bytes":%d}`, from, subject, batchMessages, batchBytes)
		if err = s.conn.PublishRequest(jetstream.DefaultAPIPrefix+"DIRECT.GET."+s.streamOf(subject), replies.Subject, request); err == nil {
			from, err = s.readBatch(ctx, subject, replies, take)
		}
	}
	return err
}

// readBatch returns the sequence to go on from, or 0 at the end.
func (s *Store) readBatch(ctx context.Context, subject string, replies *nats.Subscription, take func(message)) (next uint64, err error) {
	const endOfBatch, notFound = "204", "404"
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	for {
		reply, err := replies.NextMsgWithContext(ctx)
		if err != nil {
			return 0, err
		}
		switch status := reply.Header.Get("Status"); {
		case status == notFound || (status == endOfBatch && reply.Header.Get("Nats-Num-Pending") == "0"):
			return 0, nil
		case status == endOfBatch:
			return next, nil
		case status != "":
			return 0, fmt.Errorf("JetStream answered a read with %s %s", status, reply.Header.Get("Description"))
		}
		sequence, _ := strconv.ParseUint(reply.Header.Get(jetstream.SequenceHeader), 10, 64)
		data, err := s.unseal(subject, reply.Data)
		if err != nil {
			return 0, err
		}
		take(message{sequence: sequence, data: data})
		next = sequence + 1
	}
}

// count returns the number of messages in each of the kept stream's subjects of a
// kind, by their last token.
func (s *Store) count(ctx context.Context, kind string) (map[string]int, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	// A handle caches what it is told, and so cannot be shared.
	stream, err := s.js.Stream(ctx, s.streamOf(s.subject(keptStream)))
	if err != nil {
		return nil, err
	}
	prefix := s.subject(keptStream, kind, "")
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(prefix+"*"))
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for subject, count := range info.State.Subjects {
		counts[strings.TrimPrefix(subject, prefix)] = int(count)
	}
	return counts, nil
}

// Purge deletes a match, and the notes of who took its result.
func (s *Store) Purge(ctx context.Context, matchID string) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return s.kept.Purge(ctx, jetstream.WithPurgeSubject(s.subject(keptStream, "*", matchID)))
}
