package picture

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// File is a PNG file that Find found.
type File struct {
	// Path opens the file.
	Path string
	// Name is the path below the input folder, with forward slashes, or the base
	// name of a file that was given directly.
	Name string
}

// Find lists the files among inputs and the .png files below the folders among
// them, in a fixed order. Inside a folder it skips names that begin with a dot,
// and the folder output, so that a second run does not read what the first one
// wrote; output may be empty. A folder with no PNG files is an error.
func Find(inputs []string, output string) ([]File, error) {
	// An output that does not exist yet is nil, which is the same as no folder.
	skip, _ := os.Stat(output)
	var files []File
	for _, input := range inputs {
		info, err := os.Stat(input)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, File{Path: input, Name: filepath.Base(input)})
			continue
		}
		found, err := findBelow(input, skip)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", input, err)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s: the folder holds no .png files", input)
		}
		files = append(files, found...)
	}
	return files, nil
}

func findBelow(folder string, skip fs.FileInfo) ([]File, error) {
	var files []File
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() {
			info, err := entry.Info()
			if err == nil && (hidden || os.SameFile(info, skip)) {
				return fs.SkipDir
			}
			return err
		}
		if !hidden && strings.EqualFold(filepath.Ext(name), ".png") {
			files = append(files, File{Path: filepath.Join(folder, name), Name: name})
		}
		return nil
	})
	return files, err
}
