// Package workbook opens .xlsx files under size limits, and names their cells in errors.
package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/tickwell/tickwell/internal/files"
)

const (
	mebibyte = 1 << 20

	// MaxFileBytes limits a file as it is saved. A 100,000 x 20 sheet takes about 12 MiB.
	MaxFileBytes = 64 * mebibyte
	// MaxUnzippedBytes limits all of a workbook's parts together. That same sheet unzips to about 80 MiB.
	MaxUnzippedBytes = 256 * mebibyte
	// MaxLoadedBytes limits each XML part that excelize decodes whole, at many times its size: everything
	// except sheets and shared strings, which it streams.
	MaxLoadedBytes = 16 * mebibyte
	// MaxCompression limits how far a part of over a mebibyte may have shrunk. Real sheets reach about 30 to 1.
	MaxCompression = 200
)

// Open reads the workbook at a path. Errors name the file. The caller closes the result.
//
// Rows streams a sheet. Most of excelize's other methods load it whole, at about ten times its unzipped size.
func Open(path string) (*excelize.File, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, data)
}

// ReadFile returns a file's bytes, unless there are more than [MaxFileBytes].
func ReadFile(path string) ([]byte, error) { return files.Read(path, MaxFileBytes/mebibyte) }

// Decode is [Open] for bytes that are already in memory. The name is used in errors.
func Decode(name string, data []byte) (*excelize.File, error) {
	place := Place{File: name}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, place.Errorf("not an .xlsx workbook; save it as one, without a password")
	}
	if err := checkSizes(archive); err != nil {
		return nil, place.Errorf("%w", err)
	}
	if err := checkShapes(archive); err != nil {
		return nil, place.Errorf("%w", err)
	}
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnzippedBytes})
	if err == nil && len(file.GetSheetList()) == 0 {
		err = errors.New("it has no sheets")
	}
	if err != nil {
		if file != nil {
			file.Close()
		}
		return nil, place.Errorf("the workbook is damaged: %w", err)
	}
	return file, nil
}

// checkSizes trusts the sizes that the archive declares, because archive/zip refuses to read past them.
func checkSizes(archive *zip.Reader) error {
	remaining := uint64(MaxUnzippedBytes)
	for _, part := range archive.File {
		size := part.UncompressedSize64
		switch {
		case size > remaining:
			return fmt.Errorf("it unzips to over the limit of %d MiB; delete formatted empty rows, or split it",
				MaxUnzippedBytes/mebibyte)
		case size > MaxLoadedBytes && isDecodedWhole(part.Name):
			return fmt.Errorf("%s unzips to over the limit of %d MiB", part.Name, MaxLoadedBytes/mebibyte)
		case size > mebibyte && size/MaxCompression > part.CompressedSize64:
			return fmt.Errorf("%s is compressed past the limit of %d to 1, like a zip bomb", part.Name, MaxCompression)
		}
		remaining -= size
	}
	return nil
}

func isDecodedWhole(part string) bool {
	part = strings.ToLower(part)
	streamed := strings.HasPrefix(part, "xl/worksheets/sheet") || part == "xl/sharedstrings.xml"
	return !streamed && (path.Ext(part) == ".xml" || path.Ext(part) == ".rels")
}

// IsLockFile reports whether a file name is one that Excel or LibreOffice puts beside an open workbook.
func IsLockFile(name string) bool {
	return strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".~")
}
