package sim

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// Unstamped begins the version of rules that `tickwell build` did not build.
const Unstamped = "dev-"

// stamps is set by `tickwell build`: "PACKAGE=HASH,PACKAGE=HASH".
var stamps string

// version finds the stamp of the package that holds the game's Step.
func (r *Rules) version(step any, worldSignature uint64) string {
	function := runtime.FuncForPC(reflect.ValueOf(step).Pointer()).Name()
	// A symbol reads PACKAGE.Name, with any dot after PACKAGE's last slash escaped.
	folder := strings.LastIndexByte(function, '/') + 1
	last, _, _ := strings.Cut(function[folder:], ".")
	home, _ := url.PathUnescape(function[:folder] + last)
	for stamp := range strings.SplitSeq(stamps, ",") {
		if hash, found := strings.CutPrefix(stamp, home+"="); found {
			return hash
		}
	}
	types := fmt.Append(nil, r.Teams, r.TickRate, worldSignature, r.input.signature())
	for _, kind := range slices.Concat(r.events, r.commands) {
		types = fmt.Appendln(types, kind.signature())
	}
	return fmt.Sprintf("%s%016x", Unstamped, xxh3.Hash(types))
}

func (r *Rules) loadContent(load func(fs.FS) (any, error), files fs.FS) (err error) {
	if load == nil {
		return nil
	}
	if files == nil {
		return errors.New("it has a Load, so Compile needs the content's files")
	}
	watched := watchedFiles{files: files, opened: map[string]bool{}}
	if r.content, err = load(watched); err != nil {
		return err
	}
	var listing []byte
	r.ContentFiles = map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(watched.opened)) {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		r.ContentFiles[name] = data
		listing = fmt.Appendln(listing, name, xxh3.Hash(data))
	}
	r.ContentHash = fmt.Sprintf("%016x", xxh3.Hash(listing))
	return nil
}

// watchedFiles notes which files are opened, so that art and other files that
// the rules never read stay out of the content hash.
type watchedFiles struct {
	files  fs.FS
	opened map[string]bool
}

func (w watchedFiles) Open(name string) (fs.File, error) {
	if info, err := fs.Stat(w.files, name); err == nil && !info.IsDir() {
		w.opened[name] = true
	}
	return w.files.Open(name)
}
