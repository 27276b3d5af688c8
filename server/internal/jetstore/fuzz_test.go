package jetstore

import (
	"bytes"
	"log/slog"
	"testing"
	"time"

	"github.com/tickwell/tickwell/internal/fuzztest"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/record"
	"github.com/tickwell/tickwell/server/internal/journal"
)

// FuzzMessages reads its input as each kind of message, once that is unsealed.
func FuzzMessages(f *testing.F) {
	var batch []byte
	disk, _, err := journal.Open(journal.Config{
		Dir: f.TempDir(), Log: slog.New(slog.DiscardHandler), Lag: func(time.Duration) {}, Tap: func(pieces []byte) { batch = append(batch, pieces...) },
	})
	if err != nil {
		f.Fatal(err)
	}
	start := record.Start(new(record.Setup))
	writer, written := disk.NewWriter(), disk.Begin("match.1", bytes.Clone(start))
	for number := range byte(6) {
		entry := record.NewEntry(nil)
		entry.AddFrames([]byte{1, number})
		writer.Add(written, entry.Close())
	}
	writer.Commit()
	truth, _ := written.From(0)
	label := Label{Offset: 5, Size: 9, Node: "node", Name: written.Name, Game: match.Game{Name: "a", Version: "1"}, Log: 3, Ended: true}
	fuzztest.Target{Seeds: [][]byte{batch, encodePart(label, []byte("part"))}, Mutations: 600, MemoryPerByte: 200, Check: func(t *testing.T, data []byte) {
		if label, part, err := decodePart(data); err == nil {
			if again, samePart, err := decodePart(encodePart(label, part)); err != nil || again != label || !bytes.Equal(samePart, part) {
				t.Errorf("%+v comes back as %+v: %v", label, again, err)
			}
		}
		whole, inBatches := journal.Gathered{written.Name: nil}, journal.Gathered{written.Name: nil}
		whole.Add(data)
		for rest := data; ; {
			if _, size := journal.CutPiece(rest); size == 0 {
				break
			}
			size := wholePieces(rest, 60)
			inBatches.Add(rest[:size])
			rest = rest[size:]
		}
		got, _ := whole.Extend(written.Name, bytes.Clone(start))
		if same, _ := inBatches.Extend(written.Name, bytes.Clone(start)); !bytes.HasPrefix(truth, got) || !bytes.Equal(got, same) {
			t.Errorf("the log adds %x, or in batches %x, and the truth is %x", got[len(start):], same[len(start):], truth[len(start):])
		}
	}}.Run(f)
}
