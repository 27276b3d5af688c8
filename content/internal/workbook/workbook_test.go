package workbook

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestOpenReadsCells(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tanks.xlsx")
	saved := excelize.NewFile()
	if err := saved.SetCellValue("Sheet1", "B2", "Scout"); err != nil {
		t.Fatal(err)
	}
	if err := saved.SaveAs(path); err != nil {
		t.Fatal(err)
	}
	opened, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	if got, err := opened.GetCellValue("Sheet1", "B2"); got != "Scout" {
		t.Errorf("B2 = %q, %v", got, err)
	}
}

// declaring returns an archive of one part that claims to unzip to a size.
func declaring(t *testing.T, part string, size uint64) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: part, Method: zip.Deflate, UncompressedSize64: size}); err != nil {
		t.Fatal(err)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestDecodeRefuses(t *testing.T) {
	const sheet = "xl/worksheets/sheet1.xml"
	for want, data := range map[string][]byte{
		"not an .xlsx workbook":    []byte("id,name\n"),
		"the workbook is damaged":  declaring(t, "notes.txt", 1),
		"over the limit of 256 Mi": declaring(t, sheet, 1<<40),
		"over the limit of 16 MiB": declaring(t, "xl/styles.xml", MaxLoadedBytes+1),
		"like a zip bomb":          declaring(t, sheet, 2*mebibyte),
	} {
		_, err := Decode("bad.xlsx", data)
		if err == nil || !strings.HasPrefix(err.Error(), "bad.xlsx: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestReadFileRefusesHugeFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.xlsx")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Truncate(path, MaxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadFile(path); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestPlaceNames(t *testing.T) {
	sheet := Place{File: "tanks.xlsx", Sheet: "Tanks"}
	for want, place := range map[string]Place{
		"tanks.xlsx":           {File: "tanks.xlsx"},
		"tanks.xlsx: Tanks":    sheet,
		"tanks.xlsx: Tanks!D7": sheet.At(4, 7),
		"tanks.csv: AA2":       {File: "tanks.csv", Column: 27, Row: 2},
	} {
		if got := place.Errorf("wrong").Error(); got != want+": wrong" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
