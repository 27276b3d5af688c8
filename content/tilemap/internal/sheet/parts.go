package sheet

import (
	"encoding/xml"
	"io/fs"
	"path"
	"strings"
)

// sheetParts gives the path in the archive of each worksheet, by the sheet's name.
// excelize knows these, but does not tell.
func sheetParts(archive fs.FS) (map[string]string, error) {
	var book struct {
		Sheets []struct {
			Name string `xml:"name,attr"`
			Link string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := decodePart(archive, "xl/workbook.xml", &book); err != nil {
		return nil, err
	}
	if err := decodePart(archive, "xl/_rels/workbook.xml.rels", &links); err != nil {
		return nil, err
	}
	pathByLink := map[string]string{}
	for _, link := range links.All {
		if path.Base(link.Type) != "worksheet" {
			continue
		}
		target, fromRoot := strings.CutPrefix(link.Target, "/")
		if !fromRoot {
			target = path.Join("xl", target)
		}
		pathByLink[link.ID] = target
	}
	parts := map[string]string{}
	for _, entry := range book.Sheets {
		if target, isWorksheet := pathByLink[entry.Link]; isWorksheet {
			parts[entry.Name] = target
		}
	}
	return parts, nil
}

func decodePart(archive fs.FS, name string, into any) error {
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		return err
	}
	return xml.Unmarshal(data, into)
}
