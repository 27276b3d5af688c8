package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/internal/arena"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/simtest"
)

var rules = arena.Rules(arena.Game(600))

func record() []byte {
	return simtest.Play(simtest.Match{Rules: rules, Mode: match.Lockstep, Seed: 3}).Replay.Append(nil)
}

func Example() {
	recorded, err := replay.Parse(record())
	if err != nil {
		panic(err)
	}
	state, err := recorded.Verify(rules)
	fmt.Println(recorded.Header.Name, recorded.Summary.Ending, state.Tick(), err)
	// Output: arena finished 600 <nil>
}

func TestCutOrDamagedFilePlaysUpToThere(t *testing.T) {
	file := record()
	whole, _ := replay.Parse(file)
	headerEnd := len(replay.AppendStart(nil, &whole.Header))
	for at := 0; at < len(file); at += 37 {
		flipped := append([]byte{}, file...)
		flipped[at] ^= 0x10
		for _, damaged := range [][]byte{file[:at], flipped} {
			recorded, err := replay.Parse(damaged)
			if (err != nil) != (at < headerEnd) {
				t.Fatalf("damage at byte %d gives %v", at, err)
			}
			if err != nil {
				continue
			}
			if _, err := recorded.Verify(rules); err != nil || recorded.Summary != nil || len(recorded.Log) < at-headerEnd-2*replay.ChunkSize {
				t.Fatalf("damage at byte %d leaves %d bytes of frames, the summary %v and %v", at, len(recorded.Log), recorded.Summary, err)
			}
		}
	}
}

func TestOtherRulesAndNewerFormatsAreNamed(t *testing.T) {
	file := record()
	recorded, _ := replay.Parse(file)
	other := *rules
	other.Version = "0123abcd"
	if _, err := recorded.Verify(&other); !strings.Contains(fmt.Sprint(err), rules.Version) || !strings.Contains(fmt.Sprint(err), "0123abcd") {
		t.Errorf("other rules give %v", err)
	}
	file[8] = 9
	if _, err := replay.Parse(file); !strings.Contains(fmt.Sprint(err), "format 9") {
		t.Errorf("a newer format gives %v", err)
	}
}
