package workbook

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"
)

// An XML decoder takes up to a few hundred bytes for each element that it holds, so a limit
// on bytes alone does not bound its memory.
const (
	// maxDepth is several times that of a chart, which is the deepest.
	maxDepth = 64
	// maxChildren is above Excel's rows, and the texts of 100,000 x 20 cells that all differ.
	maxChildren = 3_000_000
	// maxLoadedElements is for a part that is decoded whole. Excel's 65,490 styles take a third of it.
	maxLoadedElements = 1_000_000
	maxTagBytes       = mebibyte
)

// checkShapes refuses XML that is far deeper or wider than a spreadsheet writes. Other
// damage is left to the decoder, which says where it is.
func checkShapes(archive *zip.Reader) error {
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
	for _, part := range archive.File {
		if extension := strings.ToLower(path.Ext(part.Name)); extension != ".xml" && extension != ".rels" {
			continue
		}
		if text, err := part.Open(); err == nil {
			if err = errors.Join(checkShape(text, isDecodedWhole(part.Name)), text.Close()); errors.Is(err, errShape) {
				return fmt.Errorf("%s %w", part.Name, err)
			}
		}
	}
	return nil
}

var errShape = errors.New("is past a limit")

// parent is an element that is open.
type parent struct{ children, most int }

// checkShape reads tags as bytes, which is many times faster than decoding them.
func checkShape(text io.Reader, decodedWhole bool) error {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, bufio.MaxScanTokenSize), maxTagBytes)
	scanner.Split(nextTag)
	open, elements := []parent{{most: maxChildren}}, 0
	for scanner.Scan() {
		tag := scanner.Bytes()
		switch tag[1] {
		case 0:
			// This is UTF-16, as add-ins write. No such part is read.
			return nil
		case '!', '?':
			continue
		case '/':
			open = open[:max(1, len(open)-1)]
			continue
		}
		inside := &open[len(open)-1]
		inside.children++
		switch elements++; {
		case inside.children > inside.most:
			return fmt.Errorf("%w: an element holds over %d others", errShape, inside.most)
		case decodedWhole && elements > maxLoadedElements:
			return fmt.Errorf("%w: it has over %d elements", errShape, maxLoadedElements)
		case len(open) > maxDepth:
			return fmt.Errorf("%w: its elements nest over %d deep", errShape, maxDepth)
		case tag[len(tag)-2] == '/':
		case bytes.HasPrefix(tag, []byte("<row ")) || string(tag) == "<row>":
			open = append(open, parent{most: excelize.MaxColumns + 1})
		default:
			open = append(open, parent{most: maxChildren})
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("%w: a tag has over %d bytes", errShape, maxTagBytes)
	}
	return nil
}

// unparsed are the kinds of markup that may hold what looks like tags.
var unparsed = [...]struct{ start, end string }{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}}

// nextTag is a bufio.SplitFunc that passes over text.
func nextTag(data []byte, _ bool) (advance int, tag []byte, err error) {
	start := bytes.IndexByte(data, '<')
	if start < 0 {
		return len(data), nil, nil
	}
	size := tagSize(data[start:])
	if size == 0 {
		return start, nil, nil
	}
	return start + size, data[start : start+size], nil
}

// tagSize is 0 for a tag that is not yet whole.
func tagSize(data []byte) int {
	if len(data) > 1 && (data[1] == '!' || data[1] == '?') {
		for _, kind := range unparsed {
			if rest, is := bytes.CutPrefix(data, []byte(kind.start)); is {
				if _, after, ended := bytes.Cut(rest, []byte(kind.end)); ended {
					return len(data) - len(after)
				}
				return 0
			}
		}
	}
	var quote byte
	for at, letter := range data {
		switch {
		case quote != 0:
			if letter == quote {
				quote = 0
			}
		case letter == '>':
			return at + 1
		case letter == '"' || letter == '\'':
			quote = letter
		}
	}
	return 0
}
