package client

import (
	"time"

	"github.com/tickwell/tickwell/client/fetch"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
)

// maxReplay is three hours of 100 seats at 60 Hz.
const maxReplay = 256 << 20

// Replay returns the match as a replay file, once the session has stopped. Call it
// for every picture until it returns the file or an error: online, it is fetched
// from the server, which gives it to the match's players once the match is over.
func (s *Session) Replay() ([]byte, error) {
	if s.closed && s.recording == nil && s.recordingErr == nil {
		s.recording, s.recordingErr = s.driver.replay(s.client.host.Now())
	}
	return s.recording, s.recordingErr
}

func (o *online) replay(now time.Duration) ([]byte, error) {
	if o.ticket == nil || o.isOpenRoom() {
		return nil, match.Refuse(match.CodeNoReplay, "the session played no match")
	}
	if o.download.due(now) {
		request := fetch.Request{URL: o.client.url + api.PathReplays + o.ticket.Match, Token: o.token()}
		o.download.begin(o.client.host.Fetch(request), maxReplay, now+longRequest)
	}
	file, refusal := o.download.poll(o.client, now, giveUpSearching)
	if refusal != nil {
		return nil, refusal
	}
	return file, nil
}
