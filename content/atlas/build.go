package atlas

import (
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/content/internal/staging"
)

// Build packs each folder, and writes NAME.png, NAME.json and NAME.plist into
// output for each page. It removes its earlier pages of these sprites, and of
// those that are gone. If any folder fails, output stays as it was.
// packed, unless nil, is told of each page.
func Build(folders []Folder, output string, options Options, packed func(Page)) error {
	var stage staging.Stage
	defer stage.Discard()
	// Keys are in lower case, because Windows and macOS ignore case in file names.
	sourceByPage := map[string]string{}
	made := staging.Run{Tool: "atlas", Folder: output, Made: map[string]string{}}
	for _, folder := range folders {
		for _, file := range folder.Files {
			made.Sources = append(made.Sources, file.Path)
			if root := strings.TrimSuffix(filepath.ToSlash(file.Path), file.Name); !slices.Contains(made.Roots, root) {
				made.Roots = append(made.Roots, root)
			}
		}
		pages, err := folder.Pack(options)
		if err != nil {
			return err
		}
		for _, page := range pages {
			if other, taken := sourceByPage[strings.ToLower(page.Name)]; taken {
				return fmt.Errorf("%s and %s would both make %s.png; rename one folder", other, folder.Path, page.Name)
			}
			sourceByPage[strings.ToLower(page.Name)] = folder.Path
			for _, format := range formats {
				made.Made[page.Name+format.extension] = folder.Files[0].Path
			}
			if err := page.addTo(&stage, output); err != nil {
				return err
			}
			if packed != nil {
				packed(page)
			}
		}
	}
	if _, err := stage.Sweep(made); err != nil {
		return err
	}
	return stage.Commit()
}

// formats lists the files of a page.
var formats = []struct {
	extension string
	write     func(Page, io.Writer) error
}{
	{".png", func(page Page, writer io.Writer) error { return png.Encode(writer, page.Image) }},
	{".json", Page.WriteJSON},
	{".plist", Page.WritePlist},
}

func (p Page) addTo(stage *staging.Stage, output string) error {
	for _, format := range formats {
		write := func(writer io.Writer) error { return format.write(p, writer) }
		if err := stage.Add(filepath.Join(output, p.Name+format.extension), write); err != nil {
			return err
		}
	}
	return nil
}
