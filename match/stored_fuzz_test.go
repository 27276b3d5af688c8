package match_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"testing"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/match/replay"
	"github.com/tickwell/tickwell/match/room"
	"github.com/tickwell/tickwell/sim"
)

// A script's steps are the blocks of a replay and the parts of a record. They get
// their right lengths and checksums, so that what is behind those is reached.
const (
	asReplay = iota
	asRecord
	asBytes
)

func storedSeeds(f *testing.F) (seeds [][]byte) {
	for _, chosen := range []setting{0, 3} {
		scene := newScene(f, chosen)
		scene.run(4, func() {})
		_, _ = scene.room.Admit(sim.Player{ID: "b", Name: "Bo"}, scene.now)
		scene.restart(0)
		scene.run(52, func() {})
		running := len(scene.record)
		summary := scene.room.Close(scene.now)
		scene.record = scene.room.AppendChanges(scene.record)
		var parts [][]byte
		for at := record.StartSize; at < len(scene.record); {
			if at == running {
				seeds = append(seeds, script(asRecord, parts...))
			}
			entry, size := record.CutEntry(scene.record[at:])
			for at += size; len(entry) > 0; {
				length, prefix := binary.Uvarint(entry[1:])
				end := 1 + prefix + int(length)
				parts, entry = append(parts, fuzztest.Step(entry[0], entry[1+prefix:end]...)), entry[end:]
			}
		}
		recorded := scene.rebuild().Replay()
		header, _ := json.Marshal(recorded.Header)
		end, _ := json.Marshal(summary)
		seeds = append(seeds, script(asRecord, parts...), script(asRecord, parts[:6]...), script(asBytes, scene.record[:600]), script(asBytes, recorded.Append(nil)),
			script(asReplay, fuzztest.Step(1, header...), fuzztest.Step(2, recorded.Log...), fuzztest.Step(3, end...)))
	}
	return seeds
}

// FuzzReplaysAndRecords opens files that no room wrote.
func FuzzReplaysAndRecords(f *testing.F) {
	fuzztest.Target{Seeds: storedSeeds(f), Mutations: 600, Memory: 2 << 20, MemoryPerByte: 2 << 10, Check: func(t *testing.T, data []byte) {
		choice, file := fuzztest.First(data)
		steps := fuzztest.Steps(file, 8, 1000)
		switch choice % 3 {
		case asReplay:
			file = []byte("TWREPLAY\x01\x00")
			for kind, body := range steps {
				block := append(binary.LittleEndian.AppendUint32([]byte{kind}, uint32(len(body))), body...)
				file = binary.LittleEndian.AppendUint32(append(file, block...), crc32.ChecksumIEEE(block))
			}
		case asRecord:
			file = []byte("TWRECORD\x01\x00")
			for kind, body := range steps {
				part := append(binary.AppendUvarint([]byte{kind}, uint64(len(body))), body...)
				file = append(binary.LittleEndian.AppendUint32(file, uint32(len(part))), part...)
				file = binary.LittleEndian.AppendUint32(file, uint32(xxh3.Hash(part)))
			}
		}
		if recorded, err := replay.Parse(file); err == nil {
			checkReplay(t, recorded)
		}
		if recorded, err := record.Parse(file); err == nil {
			checkRecord(t, recorded)
		}
	}}.Run(f)
}

func checkReplay(t *testing.T, recorded *replay.Replay) {
	file := recorded.Append(nil)
	if again, err := replay.Parse(file); err != nil || !bytes.Equal(again.Append(nil), file) {
		t.Fatalf("a replay does not survive being written: %v", err)
	}
	recorded.AppendRoster(recorded.Players(), 5)
	verified, failure := recorded.Verify(rules)
	playback, err := recorded.Play(rules)
	if err != nil {
		return
	}
	for _, target := range []sim.Tick{playback.Length(), 1, playback.Length()} {
		for left := 2*int(target) + 2; playback.Tick() != min(target, playback.Length()); left-- {
			if playback.Step(target, true); left < 0 {
				t.Fatalf("seeking tick %d stops at %d", target, playback.Tick())
			}
		}
	}
	if failure != nil {
		return
	}
	shown := verified.Clone()
	if shown.Filter(verified, sim.NoSeat); playback.Picture(1).Checksum() != shown.Checksum() {
		t.Error("playing and verifying end in different worlds")
	}
}

// checkRecord takes the match up again, and has a player return to it.
func checkRecord(t *testing.T, recorded *record.Record) {
	if log, _ := record.AppendLog(nil, recorded.Bytes[record.StartSize:]); !bytes.Equal(log, recorded.Log) {
		t.Fatal("the two readers of a record find different frames")
	}
	config := room.Config{Rules: rules, Recorder: recorded.Replay(), Counters: new(match.Counters)}
	if recorded.Header.Mode == match.Relay {
		config.Rules = nil
	}
	rebuilt, err := room.Rebuild(recorded, config.Rules, func() {})
	if err != nil {
		return
	}
	rebuilt.BeginEpoch(77)
	restored, now := room.Restore(config, rebuilt, 0), time.Duration(0)
	before, written := restored.Failure(), rebuilt.Bytes
	if link := restored.Join(room.Pass{Tenure: recorded.Seats[0].Tenure}, &pipe{reliable: true, deliver: func([]byte) {}}, now); link != nil {
		link.Receive([]byte{0}, now)
	}
	for range 5 {
		now += recorded.Header.TurnLength()
		turns := restored.Play(now)
		written = restored.AppendChanges(written)
		restored.Send(turns, now)
	}
	if restored.Close(now); restored.Failure() != before {
		t.Fatalf("the restored room panicked: %s", restored.Failure())
	}
	if again, err := record.Parse(written); err != nil || again.Tick != restored.Tick() {
		t.Errorf("the record cannot be carried on to tick %d: %v", restored.Tick(), err)
	}
}
