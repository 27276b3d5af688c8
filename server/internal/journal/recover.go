package journal

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/match/record"
)

// HasRecords reports whether Open would find any in a data folder.
func HasRecords(dir string) bool {
	// A folder that cannot be read is left for Open to report.
	files, _ := os.ReadDir((&Journal{config: Config{Dir: dir}}).recordDir())
	return slices.ContainsFunc(files, func(file os.DirEntry) bool { return strings.HasSuffix(file.Name(), recordExtension) })
}

// recover moves what the segments hold into the records' files.
func (j *Journal) recover() error {
	files, err := os.ReadDir(j.recordDir())
	if err != nil {
		return err
	}
	gathered := Gathered{}
	for _, file := range files {
		if name, isRecord := strings.CutSuffix(file.Name(), recordExtension); isRecord {
			gathered[name] = nil
		}
	}
	segments, err := j.gather(gathered)
	if err != nil {
		return err
	}
	for name := range gathered {
		if err := j.recoverRecord(j.Begin(name, nil), gathered); err != nil {
			return err
		}
	}
	for _, segment := range segments {
		err = errors.Join(err, os.Remove(segment))
	}
	return err
}

func (j *Journal) gather(gathered Gathered) (segments []string, err error) {
	files, err := os.ReadDir(j.segmentDir())
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), segmentExtension) {
			continue
		}
		path := filepath.Join(j.segmentDir(), file.Name())
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		pieces, current := bytes.CutPrefix(data, []byte(segmentStart))
		if !current && len(data) >= len(segmentStart) && bytes.HasPrefix(data, []byte(segmentMagic)) {
			return nil, fmt.Errorf("%s has another format; %w until its matches have ended", path, record.ErrFormat)
		}
		gathered.Add(pieces)
		segments = append(segments, path)
	}
	return segments, nil
}

func (j *Journal) recoverRecord(found *Record, gathered Gathered) error {
	data, err := os.ReadFile(found.path)
	if err != nil {
		return err
	}
	if _, err := record.Parse(data[:min(len(data), record.StartSize)]); errors.Is(err, record.ErrFormat) {
		return fmt.Errorf("%s: %w until its matches have ended", found.path, err)
	}
	if !found.isOurs() {
		found.Remove()
		return nil
	}
	extended, kept := gathered.Extend(found.Name, data)
	if kept < len(data) {
		j.config.Log.Warn("cut a record's torn tail", "file", found.path, "bytes", len(data)-kept)
		if err := os.Truncate(found.path, int64(kept)); err != nil {
			return err
		}
	}
	found.saved, found.pending = int64(kept), bytes.Clone(extended[kept:])
	// The second closes the file, of which there may be many thousands.
	_, _ = found.save(), found.save()
	return nil
}
