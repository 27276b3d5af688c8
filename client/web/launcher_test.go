//go:build !wasm

package web_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/fetch"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/client/quality"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/client/update"
	"github.com/tickwell/tickwell/client/web"
	"github.com/tickwell/tickwell/content/release"
	"github.com/tickwell/tickwell/internal/browsertest"
)

// mirrorHost reads a mirror's folder, on a clock that runs ten times too fast.
type mirrorHost struct {
	client.Host
	mirrors update.Host
}

func (h mirrorHost) Now() time.Duration                     { return 10 * h.mirrors.Now() }
func (h mirrorHost) Fetch(request fetch.Request) fetch.Call { return h.mirrors.Fetch(request) }

// launch is a studio with one mirror, and a player's launcher.
type launch struct {
	*testing.T
	*web.Launcher
	folder string
	page   web.Page
	input  stage.Input
	// games holds the version that each game was made with.
	games []string
}

func newLaunch(t *testing.T, language string) *launch {
	t.Parallel()
	l := &launch{T: t, folder: t.TempDir(), page: web.HeadlessPage(mirrorHost{mirrors: native.NewMirrors()}, nil)}
	l.page.Services.(*stage.Headless).Locale = language
	l.must(release.GenerateKey(l.path("key")))
	keys, err := release.ReadPublicKeys([]string{l.path("key.pub")})
	l.must(err)
	source := update.Source{Mirrors: []string{l.path("mirror")}, Keys: keys}
	l.Launcher, err = web.NewLauncher(l.page, source, native.NewStorage(l.path("cache")), func(page web.Page) web.Game {
		l.page = page
		l.games = append(l.games, l.read("version.txt"))
		page.Stage.NewSheet(1, 1)
		return blank{}
	}, func(content fs.FS) error {
		if version, _ := fs.ReadFile(content, "version.txt"); string(version) == "broken." {
			return errors.New("the rules cannot load it")
		}
		return nil
	})
	l.must(err)
	return l
}

func (l *launch) path(name string) string { return filepath.Join(l.folder, name) }

func (l *launch) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *launch) read(name string) string {
	data, _ := fs.ReadFile(l.page.Content, name)
	return string(data)
}

func (l *launch) publish(version string) {
	for _, name := range []string{"version.txt", "high/art.txt", "low/art.txt"} {
		path := l.path("built/" + name)
		l.must(os.MkdirAll(filepath.Dir(path), 0o755))
		l.must(os.WriteFile(path, []byte(version+filepath.Dir(name)), 0o644))
	}
	_, err := release.Publish(l.Context(), release.Options{Folder: l.path("built"), Key: l.path("key"), Mirrors: []string{l.path("mirror")}})
	l.must(err)
}

func (l *launch) playUntil(what string, done func() bool) {
	l.Helper()
	for deadline := time.Now().Add(browsertest.Patience); ; time.Sleep(time.Millisecond) {
		l.Update(&l.input)
		l.page.Stage.Begin(stage.Point{X: 400, Y: 300}, 1)
		l.Draw(l.page.Stage)
		l.input.ReleaseAll()
		l.input.EndFrame()
		if done() {
			return
		}
		if time.Now().After(deadline) {
			l.Fatalf("gave up waiting for %s; the status is %+v", what, l.Status())
		}
	}
}

func (l *launch) showsError() bool {
	shown, _ := l.Status().(web.UpdateStatus)
	return shown.Error != ""
}

func TestGameWaitsForContentThroughAFailureAndARetry(t *testing.T) {
	l := newLaunch(t, "zh-CN")
	l.playUntil("an error", l.showsError)
	if shown := l.Status().(web.UpdateStatus); shown.Heading != "游戏更新失败" || len(l.games) != 0 {
		t.Errorf("the screen shows %+v, after %d games", shown, len(l.games))
	}
	l.publish("1")
	l.input.Press("Enter")
	l.playUntil("the game", l.Playing)
	if l.read("high/art.txt") != "1high" || l.read("low/art.txt") != "" {
		t.Error("the content should have the high tier alone")
	}
}

func TestAReleaseThatFailsTheGamesCheckLeavesThePlayerOnTheLastGoodOne(t *testing.T) {
	l := newLaunch(t, "en")
	l.publish("1")
	l.playUntil("the game", l.Playing)
	l.publish("broken")
	l.page.UpdateContent()
	l.playUntil("an error", l.showsError)
	if got := l.read("version.txt"); got != "1." {
		t.Errorf("the content is %q", got)
	}
	l.publish("3")
	l.input.Press("Enter")
	l.playUntil("the mended game", func() bool { return l.Playing() && l.read("version.txt") == "3." })
}

func TestTierChangesUnderARunningGameButTheVersionDoesNot(t *testing.T) {
	l := newLaunch(t, "en")
	l.publish("1")
	l.playUntil("the game", l.Playing)
	l.publish("2")
	l.page.Quality.Override(quality.Low)
	l.playUntil("the low tier", func() bool {
		if tier := string(l.page.Tier()); l.read(tier+"/art.txt") != "1"+tier {
			t.Fatalf("the tier is %s, but its file holds %q", tier, l.read(tier+"/art.txt"))
		}
		return l.page.Tier() == quality.Low
	})
	if len(l.games) != 1 || l.page.Services.Setting("quality") != "low" {
		t.Errorf("the games were %q, and the setting is %q", l.games, l.page.Services.Setting("quality"))
	}
}

func TestOutdatedGameIsMadeAnewOrTheFailureIsShown(t *testing.T) {
	l := newLaunch(t, "en")
	restarts := 0
	l.OnRestart = func() { restarts++ }
	l.publish("1")
	l.playUntil("the game", l.Playing)
	l.publish("2")
	l.page.UpdateContent()
	l.playUntil("the second game", l.Playing)

	l.must(os.RemoveAll(l.path("mirror")))
	l.page.UpdateContent()
	l.playUntil("an error", l.showsError)
	l.input.Press("Escape")
	l.playUntil("the third game", l.Playing)
	textures := l.page.Services.(*stage.Headless).Textures
	if !slices.Equal(l.games, []string{"1.", "2.", "2."}) || restarts != 2 || textures != 2 {
		t.Errorf("the games were %q, with %d restarts, and %d textures are left", l.games, restarts, textures)
	}
}

func TestAPageNeverStartsOnAnotherBuildsCachedContent(t *testing.T) {
	l := newLaunch(t, "en")
	visit := func() {
		var err error
		source := update.Source{Mirrors: []string{l.path("mirror")}, Unsigned: true, BuiltWith: "files/of-version-2"}
		l.Launcher, err = web.NewLauncher(l.page, source, native.NewStorage(l.path("cache")), func(page web.Page) web.Game {
			l.page = page
			return blank{}
		})
		l.must(err)
	}
	l.publish("1")
	visit()
	l.playUntil("the game", l.Playing)
	l.publish("2")
	l.must(os.Rename(l.path("mirror"), l.path("away")))
	visit()
	l.playUntil("an error", l.showsError)
	l.must(os.Rename(l.path("away"), l.path("mirror")))
	l.input.Press("Enter")
	if l.playUntil("the game", l.Playing); l.read("version.txt") != "2." {
		t.Errorf("the content is %q", l.read("version.txt"))
	}
}
