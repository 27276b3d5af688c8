// Package release signs a game's built content and writes it to mirrors, and
// copies a release from mirrors to a folder. Package client/update is the
// player's side.
package release

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/internal/files"
)

// Options say what to publish. Folder, Key and Mirrors are needed.
type Options struct {
	// Folder holds the players' files.
	Folder string
	// Key is the private key's file.
	Key string
	// Game and Channel have the defaults of package update.
	Game, Channel string
	// Mirrors are folders, which are made if need be.
	Mirrors []string
	// PrivateMirrors are folders for servers, which get ServerFolder as well.
	PrivateMirrors []string
	// ServerFolder is by default built-server, beside Folder.
	ServerFolder string
	// After is a version that the new one must be above.
	After int64
	// CocosURL, if set, is the URL at which Cocos clients find a mirror.
	CocosURL string
}

// Result tells what was published.
type Result struct {
	Version int64
	Files   int
	// NewBytes is the stored size of the files that no mirror had.
	NewBytes int64
}

// publication is one Publish.
type publication struct {
	Options
	key      ed25519.PrivateKey
	earlier  history
	version  int64
	newBytes atomic.Int64
}

// Publish writes the files that the mirrors lack, and then the manifests. If it
// fails or is killed, each mirror still offers a whole release.
func Publish(ctx context.Context, options Options) (Result, error) {
	job := &publication{Options: options, earlier: history{blobs: map[string]asset.Blob{}}}
	paths, serverPaths, err := job.check()
	if err != nil {
		return Result{}, err
	}
	public, private, all := mirrorsOf(job.Mirrors), mirrorsOf(job.PrivateMirrors), mirrorsOf(job.Mirrors, job.PrivateMirrors)
	for _, each := range all {
		unlock, err := lock(string(each))
		if err != nil {
			return Result{}, err
		}
		defer unlock()
	}
	if err := job.chooseVersion(public, private); err != nil {
		return Result{}, err
	}
	listed, err := job.pack(ctx, job.Folder, paths, all)
	if err != nil {
		return Result{}, err
	}
	serverListed, err := job.pack(ctx, job.ServerFolder, serverPaths, private)
	if err == nil && job.CocosURL != "" {
		err = job.writeCocos(ctx, public, listed)
	}
	if err == nil {
		// Servers go first, so that they are ready for the first player who updates.
		// Their list is in order, because "-" sorts before "/".
		both := slices.Concat(below(ServerFolder, serverListed), below(ClientFolder, listed))
		err = job.announce(private, PrivateChannel(job.Channel), both)
	}
	if err == nil {
		err = job.announce(public, job.Channel, listed)
	}
	return Result{Version: job.version, Files: len(listed), NewBytes: job.newBytes.Load()}, err
}

func (p *publication) check() (paths, serverPaths []string, err error) {
	p.Game, p.Channel = cmp.Or(p.Game, update.DefaultGame), cmp.Or(p.Channel, update.DefaultChannel)
	p.ServerFolder = cmp.Or(p.ServerFolder, filepath.Join(filepath.Dir(resolve(p.Folder)), ServerFolder))
	if len(p.Mirrors) == 0 {
		return nil, nil, errors.New("there is no mirror to publish to")
	}
	if p.key, err = readPrivateKey(p.Key); err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(asset.CheckName(p.Game), asset.CheckName(p.Channel), p.checkFolders()); err != nil {
		return nil, nil, err
	}
	if paths, err = listFolder(p.Folder); err == nil && len(p.PrivateMirrors) > 0 {
		serverPaths, err = listFolder(p.ServerFolder)
		err = cmp.Or(err, asset.CheckName(PrivateChannel(p.Channel)))
	}
	if err == nil {
		err = checkPublic(p.Folder, paths)
	}
	if err == nil && p.CocosURL != "" {
		err = checkCocos(p.CocosURL, paths)
	}
	return paths, serverPaths, err
}

func listFolder(folder string) ([]string, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", folder)
	}
	paths, err := listPaths(os.DirFS(folder))
	if err == nil && len(paths) == 0 {
		err = errors.New("it has no files, and players would lose theirs")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", folder, err)
	}
	return paths, nil
}

// chooseVersion takes the time in milliseconds, which rises even if every mirror
// is lost or stale, unless a mirror is already past it.
func (p *publication) chooseVersion(public, private []mirror) (err error) {
	for _, each := range public {
		err = errors.Join(err, p.earlier.recall(each, p.Game, p.Channel))
	}
	for _, each := range private {
		err = errors.Join(err, p.earlier.recall(each, p.Game, PrivateChannel(p.Channel)))
	}
	highest := max(p.earlier.version, p.After)
	if highest >= asset.MaxVersion {
		return fmt.Errorf("no version is above %d", highest)
	}
	p.version = max(highest+1, time.Now().UnixMilli())
	// No later run may see the same time.
	time.Sleep(time.Millisecond)
	return err
}

func below(folder string, listed []asset.File) (moved []asset.File) {
	for _, file := range listed {
		moved = append(moved, asset.File{Path: folder + "/" + file.Path, Blob: file.Blob})
	}
	return moved
}

func (p *publication) announce(mirrors []mirror, channel string, listed []asset.File) error {
	if len(mirrors) == 0 {
		return nil
	}
	manifest, err := newManifest(p.Game, channel, p.version, listed)
	if err != nil {
		return err
	}
	manifest.Sign(p.key)
	for _, each := range mirrors {
		err = cmp.Or(err, files.WriteWhole(each.path(manifest.List.MirrorPath()), manifest.Attached))
	}
	for _, each := range mirrors {
		if err == nil {
			err = files.WriteWhole(each.path(asset.ManifestPath(channel)), manifest.Encode())
		}
	}
	return err
}
