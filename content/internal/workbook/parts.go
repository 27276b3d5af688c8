package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// SheetPart finds a sheet's XML in the bytes that a workbook was decoded from.
// excelize knows where it is, but does not tell. A chart's sheet is no worksheet.
func SheetPart(file *excelize.File, data []byte, sheet string) (part *zip.File, isWorksheet bool, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, false, err
	}
	links, err := readLinks(archive)
	if err != nil {
		return nil, false, err
	}
	for _, listed := range file.WorkBook.Sheets.Sheet {
		for _, link := range links {
			if listed.Name != sheet || listed.ID != link.ID {
				continue
			}
			target, fromRoot := strings.CutPrefix(link.Target, "/")
			if !fromRoot {
				target = path.Join("xl", target)
			}
			part, err = findPart(archive, target)
			return part, path.Base(link.Type) == "worksheet", err
		}
	}
	return nil, false, errors.New("the workbook does not say where it is")
}

type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func readLinks(archive *zip.Reader) ([]link, error) {
	part, err := findPart(archive, "xl/_rels/workbook.xml.rels")
	if err != nil {
		return nil, err
	}
	listing, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer listing.Close()
	var links struct{ Relationship []link }
	err = xml.NewDecoder(listing).Decode(&links)
	return links.Relationship, err
}

// findPart ignores letter case and the direction of slashes, as Excel does.
func findPart(archive *zip.Reader, name string) (*zip.File, error) {
	for _, part := range archive.File {
		if strings.EqualFold(strings.ReplaceAll(part.Name, `\`, "/"), name) {
			return part, nil
		}
	}
	return nil, errors.New(name + " is missing")
}
