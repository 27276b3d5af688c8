package release

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/content/internal/staging"
	"github.com/tickwell/tickwell/internal/files"
)

// resolve gives one name to a path, whose end need not exist yet.
func resolve(name string) string {
	name, _ = filepath.Abs(name)
	if resolved, err := filepath.EvalSymlinks(name); err == nil || filepath.Dir(name) == name {
		return resolved
	}
	return filepath.Join(resolve(filepath.Dir(name)), filepath.Base(name))
}

func inside(name, folder string) bool {
	below, err := filepath.Rel(resolve(folder), resolve(name))
	return err == nil && filepath.IsLocal(below)
}

// checkFolders refuses every arrangement in which something secret would become public.
func (o *Options) checkFolders() error {
	if filepath.Base(resolve(o.Folder)) == ServerFolder {
		return fmt.Errorf("%s has the server's tables, which players must not get; publish %q, and add --private-to", o.Folder, ClientFolder)
	}
	secrets := slices.Concat([]string{o.Key}, o.PrivateMirrors)
	if _, err := os.Stat(o.ServerFolder); err == nil || len(o.PrivateMirrors) > 0 {
		secrets = append(secrets, o.ServerFolder)
	}
	for _, public := range slices.Concat([]string{o.Folder}, o.Mirrors) {
		for _, secret := range secrets {
			if inside(secret, public) {
				return fmt.Errorf("%s must stay secret, but players get all of %s; move it", secret, public)
			}
		}
	}
	for _, folder := range slices.Concat(o.Mirrors, o.PrivateMirrors) {
		if folder == "" || strings.Contains(folder, "://") {
			return fmt.Errorf("%q is not a folder; publish to a folder, and copy that to the bucket", folder)
		}
		if inside(folder, o.Folder) {
			return fmt.Errorf("the mirror %s is inside %s, and would be published too", folder, o.Folder)
		}
	}
	if isPrivate(o.Channel) {
		return fmt.Errorf("the channel %q has the name of a private release; leave out %q, and add --private-to", o.Channel, PrivateChannel(""))
	}
	return errors.Join(
		lacksChannels(o.Mirrors, true, "is a private mirror, and cannot be a public one"),
		lacksChannels(o.PrivateMirrors, false, "is a public mirror, and cannot take the server's tables"))
}

// checkPublic refuses tables that were converted with their server-only columns.
func checkPublic(folder string, paths []string) error {
	checked := map[string]bool{}
	for _, released := range paths {
		parent := path.Dir(released)
		if checked[parent] {
			continue
		}
		checked[parent] = true
		for _, name := range staging.PrivateFiles(filepath.Join(folder, parent), "table") {
			if name = path.Join(parent, name); slices.Contains(paths, name) {
				return fmt.Errorf("%s holds server-only data, which players must not get; convert it with --group client", filepath.Join(folder, name))
			}
		}
	}
	return nil
}

func isPrivate(channel string) bool { return strings.HasSuffix(channel, PrivateChannel("")) }

// lacksChannels looks at every channel of a mirror, since they all share its files.
func lacksChannels(folders []string, private bool, complaint string) error {
	for _, folder := range folders {
		// A folder that is not there yet has none.
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if channel, found := strings.CutSuffix(entry.Name(), asset.ManifestPath("")); found && isPrivate(channel) == private {
				return fmt.Errorf("%s %s", folder, complaint)
			}
		}
	}
	return nil
}

// mirrorsOf drops repeats, and sorts so that locks are always taken in one order.
func mirrorsOf(folders ...[]string) (mirrors []mirror) {
	for _, folder := range slices.Concat(folders...) {
		mirrors = append(mirrors, mirror(resolve(folder)))
	}
	slices.Sort(mirrors)
	return slices.Compact(mirrors)
}

// lock makes a folder if need be, and keeps other runs out of it.
func lock(folder string) (unlock func(), err error) {
	if err := os.MkdirAll(folder, files.FolderMode); err != nil {
		return nil, err
	}
	return lockedfile.MutexAt(filepath.Join(folder, ".lock")).Lock()
}
