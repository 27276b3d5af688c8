// Package vet finds what would make a game's rules give different results on
// different machines. It follows Init, Step, Visible and Load through all that
// they call, and so passes over bots and views in the same packages.
package vet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

const toolkit = "github.com/tickwell/tickwell"

// Check analyses the games among the packages that patterns name in a folder, and
// among their imports. Each finding is a line that starts with its position.
func Check(ctx context.Context, folder string, patterns ...string) (findings []string, err error) {
	return CheckAfterBuild(ctx, folder, nil, patterns...)
}

// CheckAfterBuild is [Check] with the flags of a build, whose work it then need not repeat.
func CheckAfterBuild(ctx context.Context, folder string, buildFlags []string, patterns ...string) (findings []string, err error) {
	loaded, err := load(ctx, folder, buildFlags, patterns)
	if err != nil || len(loaded) == 0 {
		return nil, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{Analyzer}, loaded, nil)
	if err != nil {
		return nil, err
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return nil, action.Err
		}
		for _, diagnostic := range action.Diagnostics {
			findings = append(findings, diagnostic.Message)
		}
	}
	slices.Sort(findings)
	return slices.Compact(findings), nil
}

// load parses only the packages that are neither Go's nor the toolkit's. What
// those do is known by name, and parsing them would take seconds.
func load(ctx context.Context, folder string, buildFlags, patterns []string) ([]*packages.Package, error) {
	config := &packages.Config{
		Context: ctx, Dir: folder, BuildFlags: buildFlags, Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
	}
	listed, err := packages.Load(config, patterns...)
	if err = errors.Join(err, firstError(listed)); err != nil {
		return nil, err
	}
	wanted := map[string]bool{}
	packages.Visit(listed, func(each *packages.Package) bool {
		if each.Module == nil || inToolkit(each.PkgPath) {
			return false
		}
		wanted[each.PkgPath] = true
		return true
	}, nil)
	if len(wanted) == 0 {
		return nil, nil
	}
	config.Mode = packages.LoadSyntax | packages.NeedModule
	loaded, err := packages.Load(config, slices.Sorted(maps.Keys(wanted))...)
	if err = errors.Join(err, firstError(loaded)); err != nil {
		return nil, err
	}
	for _, each := range loaded {
		maps.DeleteFunc(each.Imports, func(_ string, imported *packages.Package) bool { return !slices.Contains(loaded, imported) })
	}
	return loaded, nil
}

func firstError(loaded []*packages.Package) error {
	for _, each := range loaded {
		if len(each.Errors) > 0 {
			return fmt.Errorf("%s does not compile: %s", each.ID, each.Errors[0].Msg)
		}
	}
	return nil
}

func inToolkit(path string) bool {
	inside, found := strings.CutPrefix(path, toolkit+"/")
	return found && !strings.HasPrefix(inside, "games/") && !strings.Contains(inside, "/testdata/")
}
