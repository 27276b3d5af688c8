package journal

import (
	"io"
	"os"
	"testing"

	"github.com/tickwell/tickwell/match/record"
)

func TestOneJournalHasAMatchWhereverItsHandOverIsCut(t *testing.T) {
	data := record.Start(new(record.Setup))
	// unfinished puts back the mark that Accept takes away last.
	unfinished := func(taken *Record, token string) { _ = taken.writeMark(accepted, []byte(token)) }
	for name, scene := range map[string]struct {
		cut   func(given, taken *Record, token string)
		moved bool
	}{
		"before the taker heard": {func(*Record, *Record, string) {}, false},
		"before the token was taken": {func(_, taken *Record, token string) {
			_ = taken.Accept(token, data)
			_ = os.Rename(token+takenExtension, token)
			unfinished(taken, token)
		}, false},
		"when the taker came too late": {func(given, taken *Record, token string) {
			if given.Withdraw() || taken.Accept(token, data) == nil {
				t.Error("an offer was taken after it was withdrawn")
			}
		}, false},
		"just after the token was taken": {func(_, taken *Record, token string) {
			_ = taken.Accept(token, data)
			unfinished(taken, token)
		}, true},
		"before the giver heard": {func(_, taken *Record, token string) { _ = taken.Accept(token, data) }, true},
		"at its end": {func(given, taken *Record, token string) {
			_ = taken.Accept(token, data)
			given.Relinquish(token)
		}, true},
	} {
		for first := range 2 {
			dirs := []string{t.TempDir(), t.TempDir()}
			giver, _ := open(t, dirs[0], io.Discard)
			taker, _ := open(t, dirs[1], io.Discard)
			given := begin(giver, "match.1")
			token, err := given.Offer()
			if err != nil {
				t.Fatal(err)
			}
			scene.cut(given, taker.Begin("match.2", nil), token)
			for _, side := range []int{first, 1 - first, first} {
				if _, left := open(t, dirs[side], io.Discard); (len(left) == 1) != (scene.moved == (side == 1)) {
					t.Errorf("cut %s, with journal %d opened first: journal %d has %d records", name, first, side, len(left))
				}
			}
		}
	}
}
