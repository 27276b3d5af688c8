package build

import (
	"bytes"
	"errors"
	"html/template"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/internal/wasmpack"
	"github.com/tickwell/tickwell/sdk/web"
)

const (
	// staticFolder holds the files that are named after their content, and so
	// may be cached for ever.
	staticFolder = "static"
	pageName     = "index.html"
	labName      = "lab.html"
)

type siteFile struct {
	name string
	data []byte
}

func staticFile(stem, extension string, data []byte) siteFile {
	return siteFile{path.Join(staticFolder, stem+"-"+shortHash(data)+extension), data}
}

func (j *job) sitePath(name string) string { return filepath.Join(j.work, "site", name) }

// writeSite brings the cached site up to date. A static file that is already
// there is not compressed again.
func (j *job) writeSite() error {
	made, err := j.assembleSite()
	if err != nil {
		return err
	}
	var writers errgroup.Group
	for _, file := range made {
		for _, form := range storedForms {
			name := file.name + form.suffix
			j.siteFiles = append(j.siteFiles, name)
			if _, err := os.Stat(j.sitePath(name)); err == nil && path.Dir(name) == staticFolder {
				continue
			}
			writers.Go(func() error {
				encoded, err := form.encode(file.data, j.Quick)
				if err != nil {
					return err
				}
				return files.WriteWhole(j.sitePath(name), encoded)
			})
		}
	}
	if err := writers.Wait(); err != nil {
		return err
	}
	return j.removeStaleFiles()
}

func (j *job) assembleSite() ([]siteFile, error) {
	wasmData, err := os.ReadFile(j.wasmPath())
	if err == nil && !j.Quick {
		wasmData, err = wasmpack.Shrink(wasmData)
	}
	if err != nil {
		return nil, err
	}
	wasm, script := staticFile("game", ".wasm", wasmData), web.Script
	if j.Lab {
		script = web.PlayerScript
	}
	title, given := filepath.Base(j.game), j.pageSettings()
	if given.Unsigned {
		given.BuiltWith = j.content.List
	}
	made, err := assemblePage(pageName, web.Page, script, web.Style, map[string]any{
		"Title": title, "Wasm": wasm.name, "WasmSize": len(wasm.data), "Prefetch": j.prefetched(), "Settings": given.text(),
	})
	if made = slices.Insert(made, 0, wasm); err != nil || !j.Lab {
		return made, err
	}
	lab, err := assemblePage(labName, web.LabPage, web.LabScript, web.LabStyle, map[string]any{"Title": title})
	return append(made, lab...), err
}

// assemblePage returns a page's script, its style and then the page.
func assemblePage(name, layoutEntry, scriptEntry, styleEntry string, values map[string]any) ([]siteFile, error) {
	scriptData, scriptErr := Bundle(scriptEntry)
	styleData, styleErr := Bundle(styleEntry)
	layout, err := template.ParseFS(web.Source, layoutEntry)
	if err = errors.Join(scriptErr, styleErr, err); err != nil {
		return nil, err
	}
	script, style := staticFile("host", ".js", scriptData), staticFile("page", ".css", styleData)
	values["Script"], values["Style"] = script.name, style.name
	var page bytes.Buffer
	err = layout.Execute(&page, values)
	return []siteFile{script, style, {name, page.Bytes()}}, err
}

// prefetched lists the files of the site's own mirror that every tier needs. A browser
// gets them beside the wasm, which spares the updater a round trip for every six.
func (j *job) prefetched() (urls []string) {
	// These bound what is fetched in vain if the server has moved on to another release.
	const mostFiles, mostBytes = 48, 256 << 10
	if !j.pageSettings().Unsigned {
		return nil
	}
	var total int64
	for _, file := range j.content.Files {
		if asset.TierOf(file.Path) == "" && len(urls) < mostFiles && total+file.Blob.Size <= mostBytes {
			urls, total = append(urls, path.Join(release.OwnMirror, file.Blob.MirrorPath())), total+file.Blob.Size
		}
	}
	return urls
}

// compressedFiles names the site's files in the form that browsers download.
func (j *job) compressedFiles() []string {
	return slices.DeleteFunc(slices.Clone(j.siteFiles), func(name string) bool { return path.Ext(name) != ".br" })
}

// removeStaleFiles keeps the cache from growing with every edit.
func (j *job) removeStaleFiles() error {
	names, err := fs.Glob(os.DirFS(j.sitePath(".")), staticFolder+"/*")
	if err != nil {
		return err
	}
	for _, name := range names {
		if slices.Contains(j.siteFiles, name) {
			continue
		}
		if err := os.Remove(j.sitePath(name)); err != nil {
			return err
		}
	}
	return nil
}
