package journal

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	recordExtension = ".twrecord"
	// keptCapacity is the largest buffer that a record keeps between saves.
	keptCapacity = 32 << 10
)

// Record is one match's bytes, on disk and on their way there.
type Record struct {
	// Name is the match's id, a dot, and what tells this copy from earlier ones.
	Name    string
	journal *Journal
	path    string

	// The file holds the first saved bytes, and pending the rest. A loop takes this
	// mutex, so it is never held while the disk is used.
	mutex   sync.Mutex
	saved   int64
	pending []byte

	disk    sync.Mutex
	file    *os.File
	removed bool
}

// Begin starts a record with these bytes. It does not touch the disk, and until
// it is saved the record does not outlive a crash.
func (j *Journal) Begin(name string, data []byte) *Record {
	begun := &Record{Name: name, journal: j, path: filepath.Join(j.recordDir(), name+recordExtension), pending: data}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.records[begun] = struct{}{}
	return begun
}

// Match is the id of the record's match.
func (r *Record) Match() string {
	id, _, _ := strings.Cut(r.Name, ".")
	return id
}

// Continues reports whether the record is the one of that name, or a copy of it that
// was named after it.
func (r *Record) Continues(name string) bool { return strings.HasPrefix(r.Name+".", name+".") }

// Append adds whole entries, and returns where they start.
func (r *Record) Append(entries []byte) (offset int64) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	offset, r.pending = r.saved+int64(len(r.pending)), append(r.pending, entries...)
	return offset
}

// Save brings the file up to date now. If it cannot, that is reported and tried again.
func (r *Record) Save() (saved bool) { return r.save() == 0 }

// save returns the bytes that it could not write. It closes a file that is idle.
func (r *Record) save() (unsaved int) {
	r.disk.Lock()
	defer r.disk.Unlock()
	r.mutex.Lock()
	offset, data := r.saved, r.pending
	if len(data) == 0 {
		r.pending = nil
	}
	r.mutex.Unlock()
	if len(data) == 0 || r.removed {
		r.closeFile()
		return 0
	}
	err := r.openFile()
	if err == nil {
		_, err = r.file.WriteAt(data, offset)
	}
	if err != nil {
		r.journal.fail(err)
		return len(data)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	reused := r.pending[:0]
	if cap(reused) > max(keptCapacity, 2*len(data)) || offset == 0 {
		reused = nil
	}
	r.saved, r.pending = offset+int64(len(data)), append(reused, r.pending[len(data):]...)
	return 0
}

func (r *Record) openFile() (err error) {
	if r.file == nil {
		r.file, err = os.OpenFile(r.path, os.O_RDWR|os.O_CREATE, 0o600)
	}
	return err
}

func (r *Record) closeFile() {
	if r.file != nil {
		// Every write was checked.
		_ = r.file.Close()
		r.file = nil
	}
}

// Sync makes the record outlive a power cut too.
func (r *Record) Sync() {
	r.save()
	r.disk.Lock()
	defer r.disk.Unlock()
	if r.removed || r.openFile() != nil {
		return
	}
	if err := r.file.Sync(); err != nil {
		r.journal.fail(err)
	}
}

// From returns the record from an offset on, saved or not.
func (r *Record) From(offset int64) ([]byte, error) { return r.read(offset, math.MaxInt32) }

func (r *Record) read(offset, limit int64) ([]byte, error) {
	r.disk.Lock()
	defer r.disk.Unlock()
	if r.removed {
		return nil, fs.ErrNotExist
	}
	data := make([]byte, min(max(0, r.saved-offset), limit))
	if len(data) > 0 {
		if err := r.openFile(); err != nil {
			return nil, err
		}
		if _, err := r.file.ReadAt(data, offset); err != nil {
			return nil, err
		}
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	rest := r.pending[min(max(0, offset-r.saved), int64(len(r.pending))):]
	return append(data, rest[:min(int64(len(rest)), limit-int64(len(data)))]...), nil
}

// Changed is when the file was last written.
func (r *Record) Changed() time.Time {
	if info, err := os.Stat(r.path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

// Remove forgets the match. Its pieces in the segments are void without the file.
func (r *Record) Remove() {
	r.disk.Lock()
	r.closeFile()
	r.removed = true
	// The file goes first, since without its marks it would mean something else.
	r.journal.remove(r.path)
	for _, mark := range allMarks {
		r.Unmark(mark)
	}
	r.disk.Unlock()
	r.journal.mutex.Lock()
	defer r.journal.mutex.Unlock()
	delete(r.journal.records, r)
}

func (j *Journal) remove(path string) {
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		j.fail(err)
	}
}
