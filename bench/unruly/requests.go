package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/match/replay"
)

// askers is how many requests are in flight at once.
const askers = 200

func (r *rogue) keepAsking(ask func()) {
	r.repeat(0, func() error {
		ask()
		return nil
	})
}

func signIns(r *rogue) { r.many(askers, func() { r.keepAsking(func() { r.guest() }) }) }

func joinsAndResumes(r *rogue) {
	id := r.seat(relayGame, match.Relay).Match
	r.many(askers/4, func() {
		token := r.guest().Token
		r.keepAsking(func() {
			post[api.Ticket](r, api.PathJoin, token, api.Join{Game: relayGame, Match: id})
			post[api.Ticket](r, api.PathResume, token, api.Resume{Match: id})
			post[api.Ticket](r, api.PathResume, token, api.Resume{Match: "none"})
		})
	})
}

// newRooms starts a private match for each new guest, and plays in none.
func newRooms(r *rogue) {
	game := match.GameOf(sound.rules())
	r.many(askers, func() {
		r.keepAsking(func() {
			token := r.guest().Token
			code := post[api.Waiting](r, api.PathGather, token, api.Gather{Game: game}).Code
			post[struct{}](r, api.PathArrange, token, api.Arrange{Game: game, Code: code, Start: true})
		})
	})
}

// downloads asks for the replay of a long match, as its players and as strangers, and never reads it.
func downloads(r *rogue) {
	const players, size = 4, 32 << 20
	long := replay.Replay{Header: match.NewHeader(honestGame, match.Lockstep, 1), Log: make([]byte, size), Summary: new(match.Summary)}
	var tokens []string
	for seat := range 2 * players {
		guest := r.guest()
		if tokens = append(tokens, guest.Token); seat < players {
			long.Header.Players[seat].ID, long.Header.Players[seat].Name = guest.Player, guest.Name
		}
	}
	if err := os.WriteFile(filepath.Join(r.dataDir, "replays", "long.twreplay"), long.Append(nil), 0o600); err != nil {
		log.Print(err)
	}
	for _, token := range tokens {
		r.times(100, func() {
			r.sendAndWait(fmt.Appendf(nil, "GET %slong HTTP/1.1\r\nHost: game\r\nAuthorization: Bearer %s\r\n\r\n", api.PathReplays, token))
		})
	}
}
