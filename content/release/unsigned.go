package release

import (
	"fmt"
	"io/fs"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/client/update"
)

// Unsigned is a mirror in memory, for serving content from the same place as
// the game's code. See update.Source.
type Unsigned struct {
	Files []asset.File
	// Blobs are by their paths in a mirror.
	Blobs    map[string][]byte
	Manifest []byte
	// List is the path of the list of files, which differs if any file does.
	List string
}

// OwnMirror is the folder of a site in which it has its unsigned mirror.
const OwnMirror = "content"

// UnsignedManifest is where an unsigned mirror has its manifest.
var UnsignedManifest = asset.ManifestPath(update.DefaultChannel)

// PackUnsigned makes a mirror of these files. The same files give the same bytes.
func PackUnsigned(files fs.FS, version int64) (*Unsigned, error) {
	paths, err := listPaths(files)
	if err != nil {
		return nil, err
	}
	mirror := &Unsigned{Blobs: map[string][]byte{}}
	for _, path := range paths {
		data, err := fs.ReadFile(files, path)
		if err != nil {
			return nil, err
		}
		blob, stored, err := packBytes(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		mirror.Files, mirror.Blobs[blob.MirrorPath()] = append(mirror.Files, asset.File{Path: path, Blob: blob}), stored
	}
	manifest, err := newManifest(update.DefaultGame, update.DefaultChannel, version, mirror.Files)
	if err != nil {
		return nil, err
	}
	mirror.List, mirror.Manifest = manifest.List.MirrorPath(), manifest.Encode()
	mirror.Blobs[mirror.List] = manifest.Attached
	return mirror, nil
}
