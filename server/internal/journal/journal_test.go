package journal

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tickwell/tickwell/match/record"
)

func open(t *testing.T, dir string, log io.Writer) (*Journal, []*Record) {
	journal, left, err := Open(Config{Dir: dir, Log: slog.New(slog.NewTextHandler(log, nil)), Lag: func(time.Duration) {}})
	if err != nil {
		t.Fatal(err)
	}
	return journal, left
}

func begin(journal *Journal, name string) *Record {
	begun := journal.Begin(name, record.Start(new(record.Setup)))
	begun.Save()
	return begun
}

// frame is an entry that holds one frame of the log.
func frame(number int) []byte {
	entry := record.NewEntry(nil)
	entry.AddFrames([]byte{2, byte(number), byte(number >> 8)})
	return entry.Close()
}

func whole(t *testing.T, read *Record) []byte {
	data, err := read.From(0)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// commit does not go on without the write, however loaded the machine is.
func commit(writer *Writer) {
	if writer.Commit(); writer.busy {
		<-writer.done
		writer.busy = false
	}
}

// crash returns a copy of a data folder as it is now.
func crash(t *testing.T, dir string) string {
	copied := t.TempDir()
	if err := os.CopyFS(copied, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestAllThatWasCommittedOutlivesACrashAndSegmentsStaySmall(t *testing.T) {
	dir := t.TempDir()
	journal, _ := open(t, dir, io.Discard)
	writer, kept, removed := journal.NewWriter(), begin(journal, "kept.1"), begin(journal, "removed.1")
	go writer.Run()
	defer writer.Stop()
	for number := range 400 {
		writer.Add(kept, frame(number))
		writer.Add(removed, frame(number))
		if commit(writer); number == 3 {
			removed.Remove()
		}
		if number%10 == 9 {
			journal.saveAll(nil)
		}
		if number%23 == 5 {
			if _, left := open(t, crash(t, dir), io.Discard); len(left) != 1 || !bytes.Equal(whole(t, left[0]), whole(t, kept)) {
				t.Fatalf("after %d frames, %d records are left, or the wrong bytes", number, len(left))
			}
		}
	}
	for _, segment := range journal.segments {
		if info, _ := os.Stat(segment.path); info.Size() > int64(50*len(appendPiece(nil, "removed.1", 1000, frame(0)))) {
			t.Errorf("a segment has grown to %d bytes", info.Size())
		}
	}
}

func TestTornTailsAreCut(t *testing.T) {
	dir := t.TempDir()
	journal, _ := open(t, dir, io.Discard)
	writer, written := journal.NewWriter(), begin(journal, "torn.1")
	go writer.Run()
	defer writer.Stop()
	for number := range 3 {
		writer.Add(written, frame(number))
		commit(writer)
	}
	written.Save()
	want, size := whole(t, written), len(frame(0))
	for cut := 1; cut <= size; cut++ {
		copied := crash(t, dir)
		// The segment has lost part of its last frame, and the record's file of its last two.
		for path, lost := range map[string]int{"journal/0" + segmentExtension: cut, "matches/torn.1" + recordExtension: size + cut} {
			data, _ := os.ReadFile(filepath.Join(copied, path))
			_ = os.WriteFile(filepath.Join(copied, path), append(data[:len(data)-lost], make([]byte, cut%2*100)...), 0o600)
		}
		if _, left := open(t, copied, io.Discard); !bytes.Equal(whole(t, left[0]), want[:len(want)-size]) {
			t.Errorf("with %d bytes cut, %d of %d are left", cut, len(whole(t, left[0])), len(want))
		}
	}
}

// sickDisk blocks until it is told what to answer.
type sickDisk struct {
	answers chan error
	writes  atomic.Int64
}

func (d *sickDisk) WriteAt(data []byte, _ int64) (int, error) {
	d.writes.Add(1)
	return len(data), <-d.answers
}

type lines chan string

func (l lines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestPlayGoesOnWhenTheDiskStallsOrIsFull(t *testing.T) {
	dir, log, disk := t.TempDir(), make(lines, 8), &sickDisk{answers: make(chan error)}
	journal, _ := open(t, dir, log)
	writer, written := journal.newWriter([2]io.WriterAt{disk, disk}), begin(journal, "sick.1")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	journal.complain(ctx)
	go writer.Run()
	defer writer.Stop()
	for number := range 1000 {
		writer.Add(written, frame(number))
		writer.stalled = time.Now()
		writer.Commit()
	}
	if line := <-log; !strings.Contains(line, "level=WARN") || journal.Stalls.Load() != 1000 || disk.writes.Load() > 1 {
		t.Errorf("%d stalls and %d writes, with %s", journal.Stalls.Load(), disk.writes.Load(), line)
	}
	writer.stalled = writer.stalled.Add(-sickAfter)
	writer.Commit()
	if line := <-log; !strings.Contains(line, "level=ERROR") {
		t.Errorf("a long stall gives %s", line)
	}
	disk.answers <- syscall.ENOSPC
	<-writer.done

	// The record's own file is refused too, and is made good once it is not.
	path := written.path
	written.closeFile()
	written.path = filepath.Join(dir, "absent", "sick")
	journal.saveAll(nil)
	written.path = path
	want := whole(t, written)
	if journal.Failures.Load() != 2 || journal.saves.Load() != 0 || len(want) < 1000*len(frame(0)) {
		t.Errorf("%d failures and %d saves, with %d bytes", journal.Failures.Load(), journal.saves.Load(), len(want))
	}
	journal.saveAll(nil)
	if _, left := open(t, crash(t, dir), io.Discard); !bytes.Equal(whole(t, left[0]), want) {
		t.Error("the record has a gap")
	}
}

func TestOldFramesAreReadBackFromAnyOffset(t *testing.T) {
	journal, _ := open(t, t.TempDir(), io.Discard)
	written := begin(journal, "long.1")
	const frames = 30_000
	for number := range frames {
		if written.Append(frame(number)); number == frames-100 {
			written.Save()
		}
	}
	reader := written.Recorder().Reread()
	for _, number := range []int{20_000, frames - 1, 0, 15_000} {
		var log []byte
		for ; len(log) == 0 && !reader.Lost(); time.Sleep(time.Millisecond) {
			log = reader.From(uint64(3 * number))
		}
		if !bytes.HasPrefix(log, []byte{2, byte(number), byte(number >> 8)}) {
			t.Errorf("frame %d is not read back", number)
		}
	}
}

func TestNewerFormatsStopTheStartAndAreLeftAlone(t *testing.T) {
	for path, text := range map[string]string{"journal/0" + segmentExtension: segmentMagic + "\x02\x00?", "matches/new.1" + recordExtension: "TWRECORD\x02\x00?"} {
		dir := t.TempDir()
		open(t, dir, io.Discard)
		_ = os.WriteFile(filepath.Join(dir, path), []byte(text), 0o600)
		_, _, err := Open(Config{Dir: dir})
		if left, _ := os.ReadFile(filepath.Join(dir, path)); !errors.Is(err, record.ErrFormat) || string(left) != text {
			t.Errorf("%s: got %v, and %q is left", path, err, left)
		}
	}
}
