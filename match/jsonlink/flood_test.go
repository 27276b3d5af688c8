package jsonlink_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/match"
)

func TestPaddingCountsAgainstTheRate(t *testing.T) {
	const turns = 200
	padded := `{"type": "input", "data": "aGk=", "x": "` + strings.Repeat("x", 4000) + `"}`
	for message, mostParsed := range map[string]uint64{`{"type": "input", "data": "aGk="}`: 4 * turns, padded: turns * 2 / 3} {
		player := newClient()
		for range turns {
			player.turn(slices.Repeat([]string{message}, 4)...)
		}
		if parsed := 4*turns - player.room.Counters.Get(match.TooFrequent); parsed > mostParsed || parsed < mostParsed/2 {
			t.Errorf("%d messages of %d bytes were parsed", parsed, len(message))
		}
	}
}
