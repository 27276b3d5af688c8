package build

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/tickwell/tickwell/sdk/web"
)

// bundles holds a function for each entry point, which bundles it once.
var bundles sync.Map

// Bundle returns an entry point of package web, minified and with all that it imports.
func Bundle(entry string) ([]byte, error) {
	once, _ := bundles.LoadOrStore(entry, sync.OnceValues(func() ([]byte, error) { return bundle(entry) }))
	return once.(func() ([]byte, error))()
}

// bundle minifies an entry point of the embedded host, with all that it imports.
func bundle(entry string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2020,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Plugins:           []api.Plugin{{Name: "embedded", Setup: readFromEmbedded}},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{})
		return nil, fmt.Errorf("bundling %s: %s", entry, strings.Join(messages, ""))
	}
	return result.OutputFiles[0].Contents, nil
}

func readFromEmbedded(plugin api.PluginBuild) {
	plugin.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name := path.Join(path.Dir(args.Importer), args.Path)
		if path.Ext(name) == "" {
			name += ".ts"
		}
		return api.OnResolveResult{Path: name, Namespace: "embedded"}, nil
	})
	plugin.OnLoad(api.OnLoadOptions{Filter: ".*"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := fs.ReadFile(web.Source, args.Path)
		loader := api.LoaderTS
		if path.Ext(args.Path) == ".css" {
			loader = api.LoaderCSS
		}
		return api.OnLoadResult{Contents: new(string(data)), Loader: loader}, err
	})
}
