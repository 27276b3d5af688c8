package build

import (
	"context"
	"fmt"
	gobuild "go/build"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

const (
	simPackage     = Toolkit + "/sim"
	stampsVariable = simPackage + ".stamps"
)

// rulesStamps returns "PACKAGE=HASH,PACKAGE=HASH" for the rules in a game.
func rulesStamps(ctx context.Context, game string, serverTarget []string) (string, error) {
	listed, err := listBuilds(ctx, game, serverTarget)
	if err != nil {
		return "", err
	}
	return listed.stamps(ctx, game)
}

// listing is the packages in a game's two builds.
type listing struct{ inWasm, inServer []goPackage }

func listBuilds(ctx context.Context, game string, serverTarget []string) (listed listing, err error) {
	var lists errgroup.Group
	lists.Go(func() (err error) {
		if hasPage(game) {
			listed.inWasm, err = listGame(ctx, game, wasmTarget)
		}
		return err
	})
	lists.Go(func() (err error) {
		listed.inServer, err = listGame(ctx, game, serverTarget)
		return err
	})
	err = lists.Wait()
	return listed, err
}

func (l listing) all() []goPackage { return slices.Concat(l.inWasm, l.inServer) }

func (l listing) stamps(ctx context.Context, game string) (string, error) {
	if err := checkNothingPrivate(l.inWasm); err != nil {
		return "", err
	}
	sources := newSourceTree(game, l.inWasm)
	var stamps []string
	for _, candidate := range l.all() {
		if !holdsRules(candidate) {
			continue
		}
		hash, err := sources.hash(ctx, candidate.ImportPath)
		if err != nil {
			return "", fmt.Errorf("hashing the rules in %s: %w", candidate.ImportPath, err)
		}
		stamps = append(stamps, candidate.ImportPath+"="+hash)
	}
	slices.Sort(stamps)
	return strings.Join(slices.Compact(stamps), ","), nil
}

// hasPage is false for a game that is played only through another engine, and so
// has no file that is for the web alone.
func hasPage(game string) bool {
	web, server := gobuild.Default, gobuild.Default
	web.GOOS, web.GOARCH, server.GOOS, server.GOARCH = "wasip1", "wasm", "linux", "amd64"
	entries, _ := os.ReadDir(game)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		inWeb, _ := web.MatchFile(game, entry.Name())
		inServer, _ := server.MatchFile(game, entry.Name())
		return inWeb && !inServer && isSource(entry.Name())
	})
}

// listGame lists the packages in one of a game's two builds.
func listGame(ctx context.Context, game string, environment []string) ([]goPackage, error) {
	packages, err := listPackages(ctx, game, environment, ".")
	if err != nil {
		return nil, err
	}
	if len(packages) == 0 || packages[len(packages)-1].Name != "main" {
		return nil, fmt.Errorf("%s is not a game: it needs a main package with main.go, and main_wasm.go for a page", game)
	}
	return packages, nil
}

// holdsRules tells rules from the toolkit, which is not a game, and from views
// and mains, which may change without splitting the players.
func holdsRules(candidate goPackage) bool {
	return !inToolkit(candidate.ImportPath) && slices.Contains(candidate.Imports, simPackage) &&
		!slices.ContainsFunc(candidate.Deps, isRuntimeWing)
}

func inToolkit(importPath string) bool {
	return within(importPath, Toolkit) && !within(importPath, Toolkit+"/games")
}

func isRuntimeWing(importPath string) bool {
	return within(importPath, Toolkit+"/client") ||
		within(importPath, Toolkit+"/server") ||
		within(importPath, Toolkit+"/app")
}

func within(importPath, root string) bool {
	return importPath == root || strings.HasPrefix(importPath, root+"/")
}
