package update

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/tickwell/tickwell/asset"
)

// mostInMemory is far more than a phone gives a game, and ends in an error where there would be a crash.
const mostInMemory = 1 << 30

var errSuperseded = errors.New("another window has saved a newer version")

// install obtains and verifies an edition, and then records it. Whenever it
// fails or is cut short, the cache's current edition is still whole.
func (r *run) install(t *task, wanted edition) (*Release, error) {
	r.cache.unsaved = r.cache.broken
	if !r.config.Unsigned && r.cache.isAhead(wanted.manifest) {
		r.cache.unsaved = errSuperseded
	}
	listed, err := r.list(t, wanted.manifest)
	if err != nil {
		return nil, err
	}
	switching := !wanted.equals(r.cache.current)
	if switching && r.cache.unsaved == nil {
		r.makeRoom(t, listing{wanted, listed})
	}
	if err := r.mustSave(); err != nil {
		return nil, err
	}
	release, err := r.gather(t, listing{wanted, listed})
	if err == nil && r.config.Accept != nil {
		err = r.config.Accept(release)
	}
	if err != nil || !switching {
		return release, err
	}
	if r.cache.write(t, r.cache.recordName(wanted), wanted.manifest.Encode()); r.cache.unsaved == nil {
		r.cache.current = wanted
		r.cache.sweep(t, r.worthKeeping(t, release.listing))
		r.mend(t, release.listing)
	}
	return release, r.mustSave()
}

// mend fetches again what another program swept away before the record was
// there to stop it. If that fails, the next start will.
func (r *run) mend(t *task, saved listing) {
	names, err := r.cache.list(t)
	if err != nil {
		return
	}
	r.cache.names = names
	for _, file := range saved.listed {
		if t.pace(); saved.wants(file) && !r.cache.holds(file.Blob) && err == nil {
			r.status.Total += file.Blob.Size
			_, err = r.obtain(t, file.Blob, saved.manifest.Version, false)
		}
	}
}

// listing is an edition with its version's files, those of other tiers too.
type listing struct {
	edition
	listed []asset.File
}

func (e edition) wants(file asset.File) bool {
	tier := asset.TierOf(file.Path)
	return tier == "" || e.tier == "" || tier == e.tier
}

func (r *run) list(t *task, manifest *asset.Manifest) (listed []asset.File, err error) {
	var text []byte
	if len(manifest.Attached) > 0 {
		text, err = unpack(t, manifest.List, manifest.Attached)
	} else {
		r.status.Done, r.status.Total = 0, manifest.List.Size
		text, err = r.obtain(t, manifest.List, manifest.Version, true)
	}
	if err != nil {
		return nil, fmt.Errorf("the list of files: %w", err)
	}
	const shortestLine = 71
	listed = make([]asset.File, 0, len(text)/shortestLine)
	for line := range bytes.Lines(text) {
		file, err := asset.ParseFile(string(line))
		if err != nil {
			return nil, err
		}
		if len(listed) > 0 && listed[len(listed)-1].Path >= file.Path {
			return nil, fmt.Errorf("the list of files has %q twice or out of order", file.Path)
		}
		listed = append(listed, file)
		t.pace()
	}
	return listed, nil
}

// gather obtains each distinct blob that the edition wants and memory does not have.
func (r *run) gather(t *task, wanted listing) (*Release, error) {
	release := &Release{Version: wanted.manifest.Version, Tier: wanted.tier, listing: wanted, prefix: r.cache.prefix, data: map[asset.Blob][]byte{}}
	var missing []asset.File
	var total, memory int64
	for _, file := range wanted.listed {
		t.pace()
		if _, seen := release.data[file.Blob]; seen || !wanted.wants(file) {
			continue
		}
		if memory += file.Blob.PlainSize; memory > mostInMemory && !r.config.OnDisk {
			return nil, fmt.Errorf("the content is over the limit of %d MiB in memory", mostInMemory>>20)
		}
		if release.data[file.Blob] = r.inMemory(file.Blob); release.data[file.Blob] == nil {
			missing, total = append(missing, file), total+file.Blob.Size
		}
	}
	r.status.Done, r.status.Total = 0, total
	return release, t.each(len(missing), func(t *task, index int) error {
		file := missing[index]
		data, err := r.obtain(t, file.Blob, release.Version, !r.config.OnDisk)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
		release.data[file.Blob] = data
		return nil
	})
}

// inMemory returns what the release in use has of a blob, unless the cache needs it again.
func (r *run) inMemory(blob asset.Blob) []byte {
	if r.release == nil || r.cache.unsaved == nil && !r.cache.holds(blob) {
		return nil
	}
	return r.release.data[blob]
}
