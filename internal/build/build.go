// Package build turns a game's folder into a static site, a WeChat mini-game, one
// server binary with the site inside, or a core for another engine. It needs nothing
// but the go command, and a C compiler for a C library.
//
// It keeps what it generates in the user's cache. Only the converted content goes
// in the game's folder, where the game's server embeds it.
package build

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/files"
)

// Options says what to build and how.
type Options struct {
	// Game is the folder of the game's main package.
	Game string
	// Quick compresses lightly and does not vet, for a build that is played at once and not shipped.
	Quick bool
	// Lab adds the lab page, and to the wasm what that needs. It is not for shipping.
	Lab bool
	// Cache is where work is kept between builds. The default is in the user's cache.
	Cache string
	// Progress gets a line for each step. It may be nil.
	Progress io.Writer

	// Server is the URL of the game's server, if that does not serve the page.
	Server string
	// Releases says where players get content. With no mirrors, they get it
	// unsigned from where they get the game.
	Releases update.Source
	// OS and Arch are a server's or a library's GOOS and GOARCH, if not the go command's own.
	OS, Arch string
}

// Web writes the game's static site into a folder. Files already there stay,
// so pages that are open on an older build go on loading.
func Web(ctx context.Context, options Options, output string) error {
	return withSite(ctx, options, func(job *job) error {
		if err := job.writeOwnMirror(output); err != nil {
			return err
		}
		for _, name := range job.siteFiles {
			data, err := os.ReadFile(job.sitePath(name))
			if err != nil {
				return err
			}
			if err := files.WriteWhole(filepath.Join(output, name), data); err != nil {
				return err
			}
		}
		return job.printFirstDownload()
	})
}

// Server builds the game's binary with any site inside, and returns its path.
// With no output, the binary stays in the cache.
func Server(ctx context.Context, options Options, output string) (binary string, err error) {
	prepare, paged := withNoPage, hasPage(options.Game)
	if paged {
		prepare = withSite
	}
	err = prepare(ctx, options, func(job *job) error {
		binary = filepath.Join(job.work, "bin", job.binaryName())
		if output != "" {
			if binary, err = filepath.Abs(output); err != nil {
				return err
			}
		}
		if err := job.step(ctx, "Compiling the server", func() error { return job.compileServer(ctx, binary) }); err != nil || !paged {
			return err
		}
		return job.printFirstDownload()
	})
	return binary, err
}

func (j *job) binaryName() string {
	if cmp.Or(j.OS, runtime.GOOS) == "windows" {
		return filepath.Base(j.game) + ".exe"
	}
	return filepath.Base(j.game)
}

// job is one build of one game.
type job struct {
	Options
	// game is the absolute path of Game, and work is its folder in the cache.
	game, work string
	// stamps is the value of the linker variable that holds the rules hashes.
	stamps string
	// siteFiles names the site's files, with the page after what it refers to.
	siteFiles []string
	// content is nil for a game that has none.
	content *release.Unsigned
	// vetted waits for the check of the rules that runs beside the build.
	vetted func() error
	// These are set by a Workshop.
	draft         bool
	compilerFlags []string
}

// Content only converts the game's content.
func Content(ctx context.Context, options Options) error {
	return withContent(ctx, options, func(*job) error { return nil })
}

// withContent converts the content, and calls finish while no other build can run.
func withContent(ctx context.Context, options Options, finish func(*job) error) error {
	job, err := newJob(options)
	if err != nil {
		return err
	}
	return job.withContent(ctx, finish)
}

func (j *job) withContent(ctx context.Context, finish func(*job) error) error {
	unlock, err := lockedfile.MutexAt(j.work + ".lock").Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := j.convertContent(ctx); err != nil {
		return err
	}
	stop := j.startVet(ctx)
	defer stop()
	return finish(j)
}

// withSite is withContent, with the site built too.
func withSite(ctx context.Context, options Options, finish func(*job) error) error {
	return withContent(ctx, options, func(job *job) error {
		if !hasPage(job.game) {
			return fmt.Errorf("%s has no page: that needs a main package with both main.go and main_wasm.go", job.game)
		}
		if err := job.hashRules(ctx, job.serverTarget()); err != nil {
			return err
		}
		if err := job.step(ctx, "Compiling the game to WebAssembly", func() error { return job.compileWasm(ctx) }); err != nil {
			return err
		}
		if err := job.step(ctx, "Bundling and compressing the site", job.writeSite); err != nil {
			return err
		}
		return finish(job)
	})
}

// withNoPage is withSite for a server whose site is only its content.
func withNoPage(ctx context.Context, options Options, finish func(*job) error) error {
	return withContent(ctx, options, func(job *job) error {
		job.say("  the game has no main_wasm.go, so its server will have no page\n")
		// A folder must hold something to be embedded.
		job.siteFiles = []string{"empty"}
		if err := cmp.Or(job.hashRules(ctx, job.serverTarget()), files.WriteWhole(job.sitePath("empty"), nil)); err != nil {
			return err
		}
		return finish(job)
	})
}

func (j *job) hashRules(ctx context.Context, serverTarget []string) error {
	return j.step(ctx, "Hashing the rules", func() (err error) {
		j.stamps, err = rulesStamps(ctx, j.game, serverTarget)
		return err
	})
}

func newJob(options Options) (*job, error) {
	game, err := filepath.Abs(options.Game)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(game); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; name the folder of the game's main package", options.Game)
	}
	if err := options.checkAddresses(); err != nil {
		return nil, err
	}
	if options.Progress == nil {
		options.Progress = io.Discard
	}
	if options.Cache == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("finding a folder for the build cache: %w", err)
		}
		options.Cache = filepath.Join(userCache, "tickwell")
	}
	// The kinds of build keep apart, since their files have the same names.
	work, err := filepath.Abs(filepath.Join(options.Cache, shortHash(fmt.Appendln(nil, game, options.Quick, options.Lab))))
	if err != nil {
		return nil, err
	}
	job := &job{Options: options, game: game, work: work}
	return job, os.MkdirAll(job.sitePath(staticFolder), files.FolderMode)
}
