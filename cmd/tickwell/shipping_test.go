package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/chromedp/chromedp"

	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/browsertest"
	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/internal/files"
)

const (
	vault   = "testdata/vault"
	planted = "planted-7f3a9c"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func runRelease(t *testing.T, arguments ...string) {
	t.Helper()
	command := releaseCommand()
	command.SetArgs(arguments)
	command.SetErr(t.Output())
	must(t, command.ExecuteContext(t.Context()))
}

// serveGame returns a game's URL, and what it printed before that.
func serveGame(t *testing.T, binary string, flags ...string) (address, printed string) {
	t.Helper()
	process := exec.CommandContext(t.Context(), binary, append([]string{"serve", "--addr", "127.0.0.1:0", "--data", t.TempDir()}, flags...)...)
	output, err := process.StdoutPipe()
	must(t, err)
	must(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() })
	for lines := bufio.NewScanner(output); address == "" && lines.Scan(); printed += lines.Text() {
		address = regexp.MustCompile(`http://\S+[^/]`).FindString(lines.Text())
	}
	if address == "" {
		t.Fatalf("the server printed %q and no URL", printed)
	}
	return address, printed
}

// plain returns the bytes, followed by whatever gzip or Brotli makes of them.
func plain(data []byte) string {
	fromBrotli, _ := io.ReadAll(brotli.NewReader(bytes.NewReader(data)))
	var fromGzip []byte
	if reader, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		fromGzip, _ = io.ReadAll(reader)
	}
	return string(data) + string(fromBrotli) + string(fromGzip)
}

// everything returns the paths in a folder, and all that they hold.
func everything(t *testing.T, folder string) (paths []string, text string) {
	var all strings.Builder
	must(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		if data, err := os.ReadFile(filepath.Join(folder, path)); err == nil {
			paths = append(paths, path)
			all.WriteString(plain(data))
		}
		return err
	}))
	return paths, all.String()
}

// tap passes requests on, and notes each path and all of each response.
type tap struct {
	mutex sync.Mutex
	paths []string
	text  strings.Builder
}

func (p *tap) around(next http.Handler) http.Handler {
	return http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		if request.Header.Get("Upgrade") != "" {
			next.ServeHTTP(response, request)
			return
		}
		recorded := httptest.NewRecorder()
		next.ServeHTTP(recorded, request)
		p.mutex.Lock()
		p.paths = append(p.paths, request.URL.Path)
		p.text.WriteString(plain(recorded.Body.Bytes()))
		p.mutex.Unlock()
		maps.Copy(response.Header(), recorded.Header())
		response.Header().Set("Access-Control-Allow-Origin", "*")
		response.WriteHeader(recorded.Code)
		_, _ = recorded.Body.WriteTo(response)
	})
}

// socket is for a proxy's ModifyResponse. It notes all that a WebSocket brings.
func (p *tap) socket(response *http.Response) error {
	if conn, upgraded := response.Body.(io.ReadWriteCloser); upgraded {
		response.Body = struct {
			io.Reader
			io.WriteCloser
		}{io.TeeReader(conn, p), conn}
	}
	return nil
}

func (p *tap) Write(data []byte) (int, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.text.Write(data)
}

func (p *tap) take() (paths []string, text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	paths, text, p.paths = p.paths, p.text.String(), nil
	return paths, text
}

func TestAServerOnlyValueReachesNoPlayer(t *testing.T) {
	t.Parallel()
	root, options := t.TempDir(), build.Options{Game: vault, Quick: true, Cache: t.TempDir()}
	in := func(name string) string { return filepath.Join(root, name) }
	binary, err := build.Server(t.Context(), options, "")
	must(t, err)
	must(t, build.Web(t.Context(), options, in("site")))
	must(t, build.WeChat(t.Context(), options, in("minigame")))
	runRelease(t, "keygen", "-o", in("key"))
	runRelease(t, "publish", vault+"/content/built", "--key", in("key"), "--to", in("cdn"), "--private-to", in("private"), "--cocos-url", "https://cdn.test")
	runRelease(t, "sync", "--pubkey", in("key.pub"), "--from", in("cdn"), "-o", in("synced"))

	// Each place must show something else, or the search could be blind.
	expect := func(place, text, public string) {
		if !strings.Contains(text, public) || strings.Contains(text, planted) {
			t.Errorf("%s has %s: %v, and the planted value: %v", place, public, strings.Contains(text, public), strings.Contains(text, planted))
		}
	}
	for folder, public := range map[string]string{"site": `"range"`, "minigame": "guns.json", "cdn": `"range"`, "synced": `"range"`} {
		_, text := everything(t, in(folder))
		expect(folder, text, public)
	}
	sitePaths, _ := everything(t, in("site"))
	privatePaths, private := everything(t, in("private"))
	following := []string{"--private-release", in("private"), "--pubkey", in("key.pub")}
	for mode, flags := range map[string][]string{"lockstep": nil, "rollback": following, "state": following} {
		address, printed := serveGame(t, binary, append(flags, "--fill-after", "10ms", "--mode", mode)...)
		if !strings.Contains(printed, planted) || !strings.Contains(private, planted) {
			t.Fatalf("the server itself has only %s", printed)
		}
		var seen tap
		target, _ := url.Parse(address)
		proxy := httputil.NewSingleHostReverseProxy(target)
		proxy.ModifyResponse = seen.socket
		front := httptest.NewServer(seen.around(proxy))
		defer front.Close()
		bots := exec.CommandContext(t.Context(), binary, "bots", "--url", front.URL, "--players", "1", "--matches", "1", "--json")
		bots.Stderr = t.Output()
		report, err := bots.Output()
		must(t, err)
		paths := append(sitePaths, "v1/replays/"+regexp.MustCompile(`"match":"(\w+)"`).FindStringSubmatch(string(report))[1])
		for _, path := range append(privatePaths, "built-server/guns.json", "guns.json") {
			paths = append(paths, path, "content/"+path)
		}
		for _, path := range paths {
			response, err := http.Get(front.URL + "/" + path)
			must(t, err)
			_, _ = io.Copy(io.Discard, response.Body)
			response.Body.Close()
		}
		_, text := seen.take()
		expect("the server's responses", text, `"range"`)
		expect("the socket's frames", text, `"mode":"`+mode+`","tick_rate"`)
	}
}

func TestABrowserTakesSignedReleasesFromAnotherOrigin(t *testing.T) {
	t.Parallel()
	page, root := browsertest.Launch(t).NewPage(t, 320, 200), t.TempDir()
	in := func(name string) string { return filepath.Join(root, name) }
	must(t, os.CopyFS(in("content"), os.DirFS(vault+"/content")))
	var seen tap
	cdn := httptest.NewServer(seen.around(http.FileServer(http.Dir(in("cdn")))))
	defer cdn.Close()
	runRelease(t, "keygen", "-o", in("main"))
	runRelease(t, "keygen", "-o", in("spare"))
	keys, err := release.ReadPublicKeys([]string{in("main.pub"), in("spare.pub")})
	must(t, err)
	binary, err := build.Server(t.Context(), build.Options{
		Game: vault, Quick: true, Cache: t.TempDir(), Releases: update.Source{Mirrors: []string{cdn.URL}, Keys: keys},
	}, "")
	must(t, err)
	runRelease(t, "publish", in("content/built"), "--key", in("main"), "--to", in("cdn"), "--private-to", in("private"))
	address, _ := serveGame(t, binary, "--private-release", in("private"))
	visit := func(wantRange string, wantRequests int) {
		t.Helper()
		page.Do(chromedp.Navigate(address))
		status := browsertest.Await(page, "the game", browsertest.Patience, func(status struct{ Guns string }) bool { return status.Guns != "" })
		if paths, _ := seen.take(); !strings.Contains(status.Guns, `"range": `+wantRange) || len(paths) != wantRequests {
			t.Errorf("the game has %s, after asking for %q", status.Guns, paths)
		}
	}
	visit("9", 3)
	visit("9", 1)

	must(t, files.WriteWhole(in("content/tables/guns.csv"), []byte("id,range,odds\nint,int,string#group=s\n1,12,even\n")))
	must(t, build.Content(t.Context(), build.Options{Game: root, Cache: t.TempDir()}))
	runRelease(t, "publish", in("content/built"), "--key", in("spare"), "--to", in("cdn"))
	visit("12", 2)
	cdn.Close()
	visit("12", 0)
}
