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

// Worksheet is a sheet's name and its XML.
type Worksheet struct {
	Name string
	Part *zip.File
}

// Worksheets finds each sheet's XML in the bytes that a workbook was decoded from.
// excelize knows where it is, but does not tell. A chart's sheet is no worksheet.
func Worksheets(file *excelize.File, name string, data []byte) (found []Worksheet, err error) {
	parts, links, err := readLinks(data)
	if err != nil {
		return nil, Place{File: name}.Errorf("the workbook is damaged: %w", err)
	}
	for _, listed := range file.WorkBook.Sheets.Sheet {
		link := links[listed.ID]
		target, fromRoot := strings.CutPrefix(link.Target, "/")
		if !fromRoot {
			target = path.Join("xl", target)
		}
		part := parts[partKey(target)]
		if part == nil {
			return nil, Place{File: name, Sheet: listed.Name}.Errorf("the workbook is damaged: it lacks this sheet's cells")
		}
		if path.Base(link.Type) == "worksheet" {
			found = append(found, Worksheet{Name: listed.Name, Part: part})
		}
	}
	return found, nil
}

type link struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

// readLinks returns the parts by [partKey], and the workbook's links to them by id.
func readLinks(data []byte) (parts map[string]*zip.File, links map[string]link, err error) {
	const linksPart = "xl/_rels/workbook.xml.rels"
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}
	parts, links = map[string]*zip.File{}, map[string]link{}
	for _, part := range archive.File {
		parts[partKey(part.Name)] = part
	}
	if parts[linksPart] == nil {
		return nil, nil, errors.New(linksPart + " is missing")
	}
	listing, err := parts[linksPart].Open()
	if err != nil {
		return nil, nil, err
	}
	defer listing.Close()
	var listed struct{ Relationship []link }
	err = xml.NewDecoder(listing).Decode(&listed)
	for _, each := range listed.Relationship {
		links[each.ID] = each
	}
	return parts, links, err
}

// partKey ignores letter case and the direction of slashes, as Excel does.
func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }
