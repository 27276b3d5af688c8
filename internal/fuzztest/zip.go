package fuzztest

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
)

// Unzip turns a workbook into a script of its parts, each a name, a newline and its
// XML, so that changes land in the XML. It leaves out the parts that hold no cells.
func Unzip(t testing.TB, workbook []byte) []byte {
	archive, err := zip.NewReader(bytes.NewReader(workbook), int64(len(workbook)))
	if err != nil {
		t.Fatal(err)
	}
	var parts [][]byte
	for _, part := range archive.File {
		text, err := fs.ReadFile(archive, part.Name)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(part.Name, "theme") && !strings.HasPrefix(part.Name, "docProps") && !strings.HasPrefix(part.Name, "[") {
			parts = append(parts, append([]byte(part.Name+"\n"), text...))
		}
	}
	return Script(parts...)
}

// Zip makes a workbook of such a script.
func Zip(script []byte) []byte {
	var workbook bytes.Buffer
	archive := zip.NewWriter(&workbook)
	for part := range bytes.SplitSeq(script, separator) {
		name, text, _ := bytes.Cut(part, []byte("\n"))
		// A part that cannot be written is one more kind of damage.
		if file, err := archive.CreateHeader(&zip.FileHeader{Name: string(name)}); err == nil {
			_, _ = file.Write(text)
		}
	}
	_ = archive.Close()
	return workbook.Bytes()
}
