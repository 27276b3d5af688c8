package limit

import (
	"errors"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"
)

var start = time.Unix(1e9, 0)

func TestOneFlooderLeavesTheAddressToTheNeighbours(t *testing.T) {
	rule, address := NewRule("things", Rate{2, 2 * time.Second}, Rate{4, time.Minute}), netip.MustParseAddr("2001:db8::1")
	passed := 0
	for range 100 {
		if rule.Take("flooder", address, start) == nil {
			passed++
		}
	}
	if refusal := rule.Take("flooder", address, start); passed != 2 || refusal.RetryAfter != 1000 {
		t.Errorf("%d passed, and then came %+v", passed, refusal)
	}
	if rule.Take("neighbour", address, start) != nil || rule.Take("flooder", address, start.Add(time.Second)) != nil {
		t.Error("a neighbour, or one who has waited as told, was refused")
	}
	if rule.Take("third", netip.MustParseAddr("2001:db8::2"), start.Add(time.Second)) == nil {
		t.Error("another address in the same /64 has a limit of its own")
	}
}

func TestMemoryIsBoundedAndEntriesExpire(t *testing.T) {
	recent := Recent[int, bool]{Life: time.Minute}
	for key := range 5 * generation {
		recent.Put(key, true, start)
	}
	_, fresh := recent.Get(4*generation-1, start.Add(time.Minute))
	_, stale := recent.Get(4*generation-1, start.Add(time.Minute+1))
	if held := len(recent.young) + len(recent.old); held > 2*generation || !fresh || stale {
		t.Errorf("it holds %d; within its life an entry is found: %v; after it: %v", held, fresh, stale)
	}
}

func TestShelfSharesAFileAndRefusesOneTooMany(t *testing.T) {
	shelf, reads := NewShelf(10, 1), 0
	borrow := func(name string, size int) (func(), error) {
		_, giveBack, err := shelf.Borrow(t.Context(), name, func() ([]byte, error) {
			reads++
			return make([]byte, size), nil
		})
		return giveBack, err
	}
	first, _ := borrow("long", 12)
	second, _ := borrow("long", 12)
	first()
	if _, err := borrow("short", 1); reads != 2 || !errors.Is(err, ErrShelfFull) {
		t.Errorf("%d reads, and %v", reads, err)
	}
	second()
	_, _ = borrow("short", 1)
	if _, err := borrow("fitting", 9); err != nil {
		t.Error(err)
	}
}

func TestRepeatedWarningsAreLeftOutAndCounted(t *testing.T) {
	var written strings.Builder
	log := Log(slog.New(slog.NewTextHandler(&written, nil)))
	warn := func(message string, at time.Time) {
		_ = log.With("match", 1).Handler().Handle(t.Context(), slog.NewRecord(at, slog.LevelWarn, message, 0))
	}
	for range logRate.Burst + 50 {
		warn("again", start)
	}
	warn("other", start)
	warn("again", start.Add(time.Second))
	if text := written.String(); strings.Count(text, "\n") != logRate.Burst+2 || !strings.HasSuffix(text, "msg=again match=1 left_out=50\n") {
		t.Errorf("the log ends with %q", text[len(text)-200:])
	}
}
