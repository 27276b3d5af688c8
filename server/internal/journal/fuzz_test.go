package journal

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/match/record"
)

// FuzzRecovery opens a record that was cut anywhere, beside a segment that may hold
// anything. What comes back must be the true record up to some entry.
func FuzzRecovery(f *testing.F) {
	const name = "match.1"
	truth := record.Start(new(record.Setup))
	setupSize, segment := len(truth), []byte(segmentStart)
	for number := range 8 {
		segment = appendPiece(appendPiece(segment, name, int64(len(truth)), frame(number)), "match.2", int64(len(truth)), frame(100+number))
		truth = append(truth, frame(number)...)
	}
	seeds := [][]byte{append([]byte{0}, segment...), append([]byte{30}, segment...), append([]byte{200}, segment[:100]...)}
	config := Config{Dir: f.TempDir(), Log: slog.New(slog.DiscardHandler)}
	if _, _, err := Open(config); err != nil {
		f.Fatal(err)
	}
	fuzztest.Target{Seeds: seeds, Mutations: 600, MemoryPerByte: 100, Check: func(t *testing.T, data []byte) {
		cut, segment := fuzztest.First(data)
		saved := truth[:min(len(truth), setupSize+cut)]
		recordPath, segmentPath := filepath.Join(config.Dir, "matches", name+recordExtension), filepath.Join(config.Dir, "journal", "0"+segmentExtension)
		if err := errors.Join(os.WriteFile(recordPath, saved, 0o600), os.WriteFile(segmentPath, segment, 0o600)); err != nil {
			t.Fatal(err)
		}
		_, left, err := Open(config)
		onDisk, _ := os.ReadFile(recordPath)
		if err != nil {
			if kept, _ := os.ReadFile(segmentPath); !errors.Is(err, record.ErrFormat) || !bytes.Equal(kept, segment) || !bytes.Equal(onDisk, saved) {
				t.Fatalf("it failed, for no newer format or with a change to the files: %v", err)
			}
			return
		}
		got := whole(t, left[0])
		left[0].closeFile()
		if !bytes.HasPrefix(truth, got) || len(got) <= len(saved)-len(frame(0)) || !bytes.Equal(got, onDisk) {
			t.Errorf("after the setup it has %x, and the truth is %x", got[min(len(got), setupSize):], truth[setupSize:])
		}
	}}.Run(f)
}
