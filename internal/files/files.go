// Package files writes files whole or not at all.
package files

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// The user's umask narrows these.
const (
	FileMode   = 0o666
	FolderMode = 0o777
)

// HiddenPrefix begins the name of a file that is still being written.
const HiddenPrefix = ".partial-"

// WriteWhole is [Write] for bytes at hand.
func WriteWhole(path string, data []byte) error { return Write(path, Bytes(data)) }

// Bytes returns a function that writes these bytes.
func Bytes(data []byte) func(io.Writer) error {
	return func(file io.Writer) error {
		_, err := file.Write(data)
		return err
	}
}

// Write makes the file's folder if need be. It never leaves half a file under
// the final name, which a later run would find and trust.
func Write(path string, write func(io.Writer) error) error {
	file, err := CreateHidden(filepath.Dir(path))
	if err != nil {
		return err
	}
	return publish(file, path, write)
}

// WritePrivate is [WriteWhole] for a file, and any new folder, that only its owner may read.
func WritePrivate(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), HiddenPrefix)
	if err != nil {
		return err
	}
	return publish(file, path, Bytes(data))
}

func publish(file *os.File, path string, write func(io.Writer) error) (err error) {
	if err = Fill(file, write); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// CreateHidden opens a new file in the folder where it will be renamed, because
// a rename cannot cross file systems. It makes the folder if need be.
func CreateHidden(folder string) (*os.File, error) {
	if err := os.MkdirAll(folder, FolderMode); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(folder, HiddenPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, FileMode)
}

// Fill writes a file through a buffer, and closes it.
func Fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	err := write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	return errors.Join(err, file.Close())
}
