package main

import (
	"bytes"
	"fmt"
	"image/png"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
)

type original struct {
	name string
	data []byte
}

// readCorpus leaves out, and names, the files that are not valid PNGs.
func readCorpus(folder string) ([]original, error) {
	var images []original
	tree := os.DirFS(folder)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.EqualFold(filepath.Ext(name), ".png") {
			return err
		}
		data, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		if _, err := png.Decode(bytes.NewReader(data)); err != nil {
			log.Printf("leaving out %s: %v", name, err)
			return nil
		}
		images = append(images, original{name: name, data: data})
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	if len(images) == 0 {
		return nil, fmt.Errorf("%s holds no PNG files", folder)
	}
	return images, nil
}
