package update_test

import (
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/internal/fuzztest"
)

const (
	// addBlob puts its bytes on the mirror. In a list, @0 stands for the first one's hash and size.
	addBlob byte = iota
	// publishList signs its bytes as the next version's list, and publishBytes offers them as the manifest.
	publishList
	publishBytes
	// spoilValue and spoilName change the value in the cache that their first byte picks.
	spoilValue
	spoilName
	// launchGame starts the game, with no network if its first byte is odd.
	launchGame
	updaterActions
)

// FuzzUpdater checks that whatever is signed and whatever is in the cache, a release
// has the right bytes in each file, and starts again with no network.
func FuzzUpdater(f *testing.F) {
	step := fuzztest.Step
	text := strings.Repeat("a few words ", 20)
	_, packed := pack(text)
	first := fuzztest.Script(step(addBlob, packed...), step(addBlob, 'h', 'i'),
		fmt.Appendf([]byte{publishList}, "@1 2 a\n@0 %d b/high/c\n@1 2 b/low/c\n", len(text)), step(launchGame))
	seeds := [][]byte{
		fuzztest.Script(first, step(spoilValue, 0, 1), step(launchGame, 1), step(launchGame, 2)),
		fuzztest.Script(first, step(spoilName, 2, '-', '1'), step(addBlob, 'x'), step(publishList, []byte("@2 1 a\n@1 2 z\n")...), step(launchGame, 4)),
		fuzztest.Script(first, step(publishBytes, (&cdn{files: map[string][]byte{}}).publish(9, content{"a": "b"}).Encode()...), step(launchGame)),
	}
	fuzztest.Target{Seeds: seeds, Mutations: 150, Memory: 16 << 20, MemoryPerByte: 64 << 10, Check: func(t *testing.T, data []byte) {
		d, version := newDevice(t), int64(0)
		mirror := d.mirrors[0]
		d.mirrors[1], d.mirrors[2] = mirror, mirror
		var places []string
		for action, body := range fuzztest.Steps(data, updaterActions, 12) {
			blob := asset.Blob{Hash: sha256.Sum256(body), Size: int64(len(body))}
			choice, rest := fuzztest.First(body)
			names := append(slices.Sorted(maps.Keys(d.values)), "stray")
			switch name := names[choice%len(names)]; action {
			case addBlob:
				mirror.files[blob.MirrorPath()] = body
				places = append(places, fmt.Sprint("@", len(places)/2), fmt.Sprint(blob.Name(), " ", blob.Size))
			case publishList:
				version++
				manifest := &asset.Manifest{Game: update.DefaultGame, Channel: update.DefaultChannel, Version: version}
				manifest.List, manifest.Attached = pack(strings.NewReplacer(places...).Replace(string(body)))
				mirror.files[manifest.List.MirrorPath()] = manifest.Attached
				manifest.Sign(mainKey)
				mirror.offer(manifest)
			case publishBytes:
				mirror.files["live.manifest"] = body
			case spoilValue:
				d.values[name] = append(bytes.Clone(rest), d.values[name][min(len(rest), len(d.values[name])):]...)
			case spoilName:
				d.values[name[:max(0, len(name)-len(rest))]+string(rest)] = d.values[name]
				delete(d.values, name)
			default:
				d.offline = choice%2 == 1
				checkLaunch(d, []string{"", asset.TierLow, asset.TierHigh}[choice/2%3])
			}
		}
	}}.Run(f)
}

func checkLaunch(d *device, tier string) {
	choose := func(config *update.Config) { config.Mirrors, config.Tier = config.Mirrors[:1], tier }
	updater := d.launch(choose)
	release := updater.Release()
	if release == nil {
		d.expectFailure(updater, "")
		return
	}
	for _, file := range release.Files() {
		want := d.mirrors[0].files[file.Blob.MirrorPath()]
		if file.Blob.Compressed() {
			want, _ = io.ReadAll(flate.NewReader(bytes.NewReader(want[min(10, len(want)):])))
		}
		// The library stops at some faults that our inflater has no need to look for.
		if got, err := fs.ReadFile(release, file.Path); err != nil || (file.Blob.Size > 0 && !bytes.HasPrefix(got, want)) {
			d.Fatalf("%v is %q, want %q: %v", file, got, want, err)
		}
	}
	if updater.Status().Err == nil {
		d.offline = true
		if again := d.launch(choose).Release(); again == nil || again.Version != release.Version || !maps.Equal(contentOf(again), contentOf(release)) {
			d.Fatalf("version %d does not start again from the cache", release.Version)
		}
	}
}
