// Package journal keeps the record of every match that a node has not finished
// with, so that it outlives the process.
//
// Each match has a file, which is brought up to date every few seconds. What is
// newer lies in its loop's segment, where all the rooms of a slot share one write.
package journal

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// saveEvery sets how much of each match is in memory, and a segment's size.
	saveEvery = 4 * time.Second
	// maxUnsaved is the memory that records may take while the disk refuses them,
	// before the journal is Full.
	maxUnsaved = 256 << 20
)

// Config describes a journal.
type Config struct {
	// Dir is the data folder.
	Dir string
	Log *slog.Logger
	// Lag is told how long each grouped write took.
	Lag func(time.Duration)
	// Tap, if set, is shown each group of pieces on the loop that made it.
	Tap func(pieces []byte)
}

// Journal is safe for concurrent use.
type Journal struct {
	config Config
	// Stalls counts the writes that play did not wait for, and Failures those that
	// the disk refused.
	Stalls, Failures atomic.Int64
	// saves counts the times that every record's file was brought up to date.
	saves   atomic.Int64
	unsaved atomic.Int64
	// Each of these holds the next complaint of its kind.
	failures, stalls chan error
	segments         []*segmentFile

	mutex   sync.Mutex
	records map[*Record]struct{}
}

// Open returns the journal and the records that an earlier process left in it.
func Open(config Config) (*Journal, []*Record, error) {
	journal := &Journal{config: config, failures: make(chan error, 1), stalls: make(chan error, 1), records: map[*Record]struct{}{}}
	err := errors.Join(os.MkdirAll(journal.recordDir(), 0o700), os.MkdirAll(journal.segmentDir(), 0o700))
	if err == nil {
		err = journal.recover()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the journal: %w", err)
	}
	return journal, slices.Collect(maps.Keys(journal.records)), nil
}

func (j *Journal) recordDir() string  { return filepath.Join(j.config.Dir, "matches") }
func (j *Journal) segmentDir() string { return filepath.Join(j.config.Dir, "journal") }

// Full reports whether the disk has refused so much that no match should start.
func (j *Journal) Full() bool { return j.unsaved.Load() > maxUnsaved }

// Run saves the records until the context ends, and then once more. The loops
// must have stopped by then.
func (j *Journal) Run(ctx context.Context) {
	j.complain(ctx)
	var records []*Record
	for due := time.Tick(saveEvery); ctx.Err() == nil; {
		select {
		case <-due:
		case <-ctx.Done():
		}
		records = j.saveAll(records[:0])
	}
	// Nothing is pending now, so this closes the files.
	before := j.saves.Load()
	j.saveAll(nil)
	for _, segment := range j.segments {
		segment.close(j.saves.Load() > before)
	}
}

func (j *Journal) saveAll(records []*Record) []*Record {
	j.mutex.Lock()
	for record := range j.records {
		records = append(records, record)
	}
	j.mutex.Unlock()
	unsaved := 0
	for _, record := range records {
		unsaved += record.save()
		// On one core, a loop's slot must not wait for all of them.
		runtime.Gosched()
	}
	if j.unsaved.Store(int64(unsaved)); unsaved == 0 {
		j.saves.Add(1)
	}
	clear(records)
	return records
}
