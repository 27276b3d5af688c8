package jetstore

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server/internal/journal"
)

// appendEvery bounds how much of a node's log its heirs must read, and how long a
// node that is cut off can go on without learning that it has lost a match.
const appendEvery = 5 * time.Second

// ErrFenced means that another node has taken the match.
var ErrFenced = errors.New("another node has taken the match")

// Position is how far a match's subject has got.
type Position struct {
	// Sequence is the last message's, and Size the bytes of the record up to there.
	Sequence uint64
	Size     int64
}

// Claim is this node's hold on a match. It appends by itself from its first Append
// until it has stored the end, is fenced, or is dropped.
type Claim struct {
	store  *Store
	record *journal.Record
	game   match.Game
	fenced func()
	timer  *time.Timer
	// resting is a claim that does not append by itself.
	resting atomic.Bool
	// reached is the position, for those who cannot wait for an append.
	reached atomic.Pointer[Position]

	mutex               sync.Mutex
	position            Position
	marked, ended, lost bool
}

// Claim prepares to hold a match whose subject is at a position, which is zero for
// a new one. Fenced is called if a later append finds that the match is lost.
func (s *Store) Claim(record *journal.Record, game match.Game, at Position, fenced func()) *Claim {
	claim := &Claim{store: s, record: record, game: game, fenced: fenced}
	claim.moveTo(at)
	claim.timer = time.AfterFunc(appendEvery, claim.appendByItself)
	claim.timer.Stop()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.claims[claim] = struct{}{}
	return claim
}

func (c *Claim) appendByItself() {
	c.store.appends <- struct{}{}
	defer func() { <-c.store.appends }()
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !c.resting.Load() {
		// A failure is counted, and tried again.
		_ = c.append(context.Background())
	}
}

// Append stores the record as it is now. If it succeeds, this node held the match then.
func (c *Claim) Append(ctx context.Context) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.resting.Store(false)
	return c.append(ctx)
}

// End is Append for a record that has its end. Once it has succeeded, no node can
// ever give the match another.
func (c *Claim) End(ctx context.Context) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.ended = true
	c.resting.Store(true)
	return c.append(ctx)
}

// Offer is Append, after which the claim rests so that another node can go on from
// the position.
func (c *Claim) Offer(ctx context.Context) (Position, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	err := c.append(ctx)
	c.resting.Store(err == nil)
	return c.position, err
}

// Reached is the last position that is known. It does not wait.
func (c *Claim) Reached() Position { return *c.reached.Load() }

func (c *Claim) moveTo(position Position) {
	c.position = position
	c.reached.Store(&position)
}

// Drop lets go of the match, and leaves it in JetStream.
func (c *Claim) Drop() {
	c.resting.Store(true)
	c.timer.Stop()
	c.store.mutex.Lock()
	defer c.store.mutex.Unlock()
	delete(c.store.claims, c)
}

func (c *Claim) append(ctx context.Context) error {
	if c.lost {
		return ErrFenced
	}
	err := c.send(ctx)
	if err != nil {
		// A conflict may be with this node's own write, whose answer was lost.
		if err = c.catchUp(ctx, err); err == nil {
			err = c.send(ctx)
		}
	}
	switch {
	case errors.Is(err, ErrFenced):
		c.lost = true
		go c.fenced()
	case err != nil:
		c.timer.Reset(time.Second/2 + rand.N(time.Second))
	default:
		// The spread keeps matches that were taken over together from staying in step.
		c.timer.Reset(appendEvery*3/4 + rand.N(appendEvery/2))
	}
	return err
}

func (c *Claim) subject() string { return c.store.subject(keptStream, "match", c.record.Match()) }

func (c *Claim) put(ctx context.Context, label Label, part []byte) error {
	sequence, err := c.store.publish(ctx, c.subject(), encodePart(label, part), jetstream.WithExpectLastSequencePerSubject(c.position.Sequence))
	if err == nil {
		c.moveTo(Position{Sequence: sequence, Size: label.Offset + int64(len(part))})
	}
	return err
}

func (c *Claim) send(ctx context.Context) error {
	// A purged subject takes a first message again. So that one is an empty reservation,
	// which no other node acts on, and a match that was finished elsewhere stays so.
	if c.position.Sequence == 0 {
		if err := c.put(ctx, Label{}, nil); err != nil {
			return err
		}
	}
	if !c.marked {
		// On a full disk, the cluster's copy matters all the more.
		c.marked = c.record.Mark(journal.Shared) == nil
	}
	label := Label{Node: c.store.config.Node, Name: c.record.Name, Game: c.game, Log: c.store.log.sequence.Load()}
	rest, err := c.record.From(c.position.Size)
	label.Size = c.position.Size + int64(len(rest))
	for first := true; err == nil && (first || len(rest) > 0); first = false {
		part := rest[:min(len(rest), c.store.partSize())]
		label.Offset, label.Ended = c.position.Size, c.ended && len(part) == len(rest)
		rest, err = rest[len(part):], c.put(ctx, label, part)
	}
	return err
}

// catchUp returns nil if a failed append is worth another try at once.
func (c *Claim) catchUp(ctx context.Context, cause error) error {
	last, err := c.store.last(ctx, c.subject())
	if err != nil || last.sequence == c.position.Sequence {
		return cause
	}
	label, part, err := decodePart(last.data)
	reserved := c.position.Sequence == 0 && label.Name == ""
	own := label.Node == c.store.config.Node && label.Name == c.record.Name
	// A copy of an ended record goes on from wherever its original had got.
	copied := c.ended && !label.Ended && c.record.Continues(label.Name)
	if err != nil || !(reserved || own || copied) {
		return ErrFenced
	}
	c.moveTo(Position{Sequence: last.sequence, Size: label.Offset + int64(len(part))})
	return nil
}

// hurry has every claim append now.
func (s *Store) hurry() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for claim := range s.claims {
		if !claim.resting.Load() && claim.timer.Stop() {
			claim.timer.Reset(0)
		}
	}
}
