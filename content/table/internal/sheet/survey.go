package sheet

import (
	"archive/zip"
	"bufio"
	"bytes"
	"regexp"

	"github.com/xuri/excelize/v2"
)

const (
	// maxCellBytes is room for the XML of Excel's longest text, 32,767 characters.
	maxCellBytes = 512 << 10
	// maxUncalculated bounds memory; this many is more than a run reports.
	maxUncalculated = 100_000
)

var (
	cellStart     = []byte("<c ")
	cellEnd       = []byte("</c>")
	valueEnds     = [][]byte{[]byte("/v>"), []byte("/is>"), []byte("/f>")}
	cellReference = regexp.MustCompile(`^<c [^>]*?\br="(\w+)"`)
	mergedArea    = regexp.MustCompile(`<mergeCell ref="(\w+):(\w+)"`)
)

// survey holds what excelize's row stream does not tell, and its other methods tell only by loading the whole
// sheet. Searching the XML as bytes costs far less than parsing it.
type survey struct {
	merges            merges
	uncalculated      map[int][]int // columns by row
	uncalculatedCount int
	// lastRow is the last that holds a value, so that formatted empty rows below it are never parsed.
	// It is 0 when the XML does not say.
	lastRow int
}

func surveySheet(zipped *zip.File) (*survey, error) {
	part, err := zipped.Open()
	if err != nil {
		return nil, err
	}
	defer part.Close()
	found := &survey{merges: merges{byTop: map[int][]area{}}, uncalculated: map[int][]int{}}
	scanner := bufio.NewScanner(part)
	scanner.Buffer(make([]byte, bufio.MaxScanTokenSize), 2*maxCellBytes)
	scanner.Split(wholeCells)
	for scanner.Scan() {
		found.noteFormulas(scanner.Bytes())
		found.noteMerges(scanner.Bytes())
		found.noteLastValue(scanner.Bytes())
	}
	return found, scanner.Err()
}

// wholeCells splits XML into pieces that cut through no cell and no tag.
func wholeCells(data []byte, atEOF bool) (int, []byte, error) {
	cut := bytes.LastIndex(data, cellStart)
	if atEOF {
		cut = len(data)
	} else if cut <= 0 && len(data) > maxCellBytes {
		cut = bytes.LastIndexByte(data, '<')
	}
	if cut <= 0 {
		return 0, nil, nil
	}
	return cut, data[:cut], nil
}

func (s *survey) noteFormulas(piece []byte) {
	for s.uncalculatedCount < maxUncalculated {
		before, after, found := bytes.Cut(piece, []byte("<f"))
		start := bytes.LastIndex(before, cellStart)
		if !found || start < 0 {
			return
		}
		var inside []byte
		if inside, piece, found = bytes.Cut(after, cellEnd); !found || hasResult(before[start:], inside) {
			continue
		}
		if column, row, ok := coordinates(before[start:]); ok && column <= MaxColumns {
			s.uncalculated[row] = append(s.uncalculated[row], column)
			s.uncalculatedCount++
		}
	}
}

// hasResult reports whether a formula's cell holds a value. Only a text result can be empty.
func hasResult(openingTag, inside []byte) bool {
	if inlineText := []byte("<is>"); bytes.Contains(openingTag, inlineText) || bytes.Contains(inside, inlineText) {
		return true
	}
	_, value, found := bytes.Cut(inside, []byte("<v"))
	if !found {
		return false
	}
	empty := bytes.HasPrefix(value, []byte("><")) || !bytes.Contains(value, []byte("</v>"))
	return !empty || bytes.Contains(openingTag, []byte(`t="str"`))
}

func (s *survey) noteMerges(piece []byte) {
	for _, match := range mergedArea.FindAllSubmatch(piece, -1) {
		left, top, startErr := excelize.CellNameToCoordinates(string(match[1]))
		right, bottom, endErr := excelize.CellNameToCoordinates(string(match[2]))
		if startErr == nil && endErr == nil && len(s.merges.byTop[top]) < MaxColumns {
			s.merges.byTop[top] = append(s.merges.byTop[top], area{left: left, top: top, right: right, bottom: bottom})
		}
	}
}

func (s *survey) noteLastValue(piece []byte) {
	end := -1
	for _, valueEnd := range valueEnds {
		// Searching forward is many times faster, and usually settles it.
		if rest := piece[end+1:]; bytes.Contains(rest, valueEnd) {
			end += 1 + bytes.LastIndex(rest, valueEnd)
		}
	}
	if end < 0 {
		return
	}
	start := max(bytes.LastIndex(piece[:end], cellStart), 0)
	_, s.lastRow, _ = coordinates(piece[start:])
	if bytes.Contains(piece[start:end], cellEnd) {
		s.lastRow = 0 // The value is in a later cell, which has no attributes.
	}
}

func coordinates(cellXML []byte) (column, row int, ok bool) {
	match := cellReference.FindSubmatch(cellXML)
	if match == nil {
		return 0, 0, false
	}
	column, row, err := excelize.CellNameToCoordinates(string(match[1]))
	return column, row, err == nil
}
