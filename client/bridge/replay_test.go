package bridge_test

import (
	"strings"
	"testing"

	"github.com/tickwell/tickwell/client/fetch"
)

// stalling answers no request, and counts those for replays that are open.
type stalling struct {
	island
	replays int
}

type stalled struct{ host *stalling }

func (s *stalling) Fetch(request fetch.Request) fetch.Call {
	if !strings.Contains(request.URL, "/replays/") {
		return unreachable{}
	}
	s.replays++
	return stalled{s}
}

func (stalled) Next() (int, []byte, error) { return 0, nil, nil }
func (s stalled) Close()                   { s.host.replays-- }

func TestClosingASessionEndsTheDownloadOfItsReplay(t *testing.T) {
	t.Parallel()
	host := new(stalling)
	c := newCaller(t, host, nil)
	session := c.open(c.open(0, "client", `{"url": "http://relay.test"}`), "relay", `{"game": "tug", "version": "1", "ticket": {"match": "m"}}`)
	c.call(session, "leave", "")
	c.call(session, "replay", "")
	begun := host.replays
	if c.call(session, "close", ""); begun != 1 || host.replays != 0 {
		t.Errorf("%d downloads began, and %d are left", begun, host.replays)
	}
}
