package release

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/internal/files"
)

// mirror is a mirror's folder.
type mirror string

func openFile(path string) opener {
	return func() (io.ReadCloser, error) { return os.Open(path) }
}

func (m mirror) path(name string) string { return filepath.Join(string(m), name) }

func (m mirror) blob(blob asset.Blob) opener { return openFile(m.path(blob.MirrorPath())) }

// holds reads the blob, so that publishing mends a damaged one.
func (m mirror) holds(blob asset.Blob) bool {
	found, err := m.blob(blob).digest()
	return err == nil && found.sum() == blob.Hash
}

// place gives a blob to each mirror that lacks it, by copying where it can. It
// reports whether the blob had to be made.
func place(mirrors []mirror, blob asset.Blob, plain opener) (made bool, err error) {
	var good opener
	lacking := slices.DeleteFunc(slices.Clone(mirrors), func(each mirror) bool {
		held := each.holds(blob)
		if held {
			good = each.blob(blob)
		}
		return held
	})
	made = good == nil
	for _, each := range lacking {
		err := files.Write(each.path(blob.MirrorPath()), func(to io.Writer) error {
			if good == nil {
				return plain.store(to, blob)
			}
			return writeChecked(to, blob, good.copyTo)
		})
		if err != nil {
			return false, err
		}
		good = each.blob(blob)
	}
	return made, nil
}

// history is what the mirrors were last given in a channel.
type history struct {
	version int64
	blobs   map[string]asset.Blob
}

// recall adds a mirror's last release. It asks for no signature, which may be by
// a key that is lost, and a damaged manifest is as good as none.
func (h *history) recall(from mirror, game, channel string) error {
	file, err := os.ReadFile(from.path(asset.ManifestPath(channel)))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	manifest, err := asset.ParseManifest(file)
	if errors.Is(err, asset.ErrFormat) {
		return fmt.Errorf("%s: %w", from, err)
	} else if err != nil {
		return nil
	}
	if manifest.Game != game {
		return fmt.Errorf("%s has the game %q, not %q; give --game, or use another folder", from, manifest.Game, game)
	}
	var list strings.Builder
	if manifest.Version > h.version && from.blob(manifest.List).unpack(&list, manifest.List) == nil {
		for line := range strings.Lines(list.String()) {
			if listed, err := asset.ParseFile(line); err == nil {
				h.blobs[listed.Path] = listed.Blob
			}
		}
	}
	h.version = max(h.version, manifest.Version)
	return nil
}

// unchanged returns the blob that a path had, if it still has those bytes. So a
// new compressor does not make players download everything again.
func (h *history) unchanged(path string, plain *digest, mirrors []mirror) (asset.Blob, bool) {
	blob, known := h.blobs[path]
	if !known || blob.PlainSize != plain.size {
		return blob, false
	}
	if !blob.Compressed() {
		return blob, blob.Hash == plain.sum()
	}
	for _, each := range mirrors {
		if before := newDigest(); each.blob(blob).unpack(before, blob) == nil {
			return blob, before.sum() == plain.sum()
		}
	}
	return blob, false
}
