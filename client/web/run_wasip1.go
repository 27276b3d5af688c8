package web

import (
	"encoding/json"
	"io/fs"
	"runtime"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/internal/wasmhost"
	"github.com/tickwell/tickwell/client/quality"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/client/update"
)

// Run registers the function that makes the game once the page and the content
// are ready, and returns at once. Call it from an init function.
//
// Each check sees a release before the switch to it, except what a page's own site offers
// at its start. If one fails, as when the rules cannot load the release, the player keeps
// the last version that passed.
func Run(newGame func(Page) Game, checks ...func(content fs.FS) error) {
	core.newGame, core.checks = newGame, checks
}

// core is global because WebAssembly exports are plain functions.
var core struct {
	newGame   func(Page) Game
	checks    []func(fs.FS) error
	page      Page
	launcher  *Launcher
	input     stage.Input
	lastFrame time.Duration
}

// launch is what the host knows at the start.
type launch struct {
	Origin, Language string
	Datagrams        client.Transport
	Device           quality.Device
	// Settings come from `tickwell build`.
	Settings struct {
		Server string
		update.Source
	}
}

// Only the host calls the exports, so linters would take them for dead code.
var _ = []any{start, hurry, updateAlone, frame, maxPixelRatio, insets, restore, status}

//go:wasmexport start
func start() {
	if core.newGame == nil {
		panic("web: no game is registered; call web.Run from init, since a reactor never runs main")
	}
	var given launch
	if err := json.Unmarshal(wasmhost.Take(nil), &given); err != nil {
		panic("web: the page's settings are broken: " + err.Error())
	}
	if given.Settings.Server != "" {
		given.Origin = given.Settings.Server
	}
	core.page = Page{
		Host: wasmhost.NewKeeping(given.Datagrams), Stage: stage.New(device{}), Mixer: stage.NewMixer(speaker{}),
		Services: services{given.Language}, Origin: given.Origin, Query: query, Quality: quality.New(given.Device),
	}
	var err error
	if core.launcher, err = NewLauncher(core.page, given.Settings.Source, wasmhost.NewStorage(), core.newGame, core.checks...); err != nil {
		panic("web: the page's settings are broken: " + err.Error())
	}
	core.launcher.OnRestart = wasmhost.CloseAll
}

func endFrame() {
	core.input.EndFrame()
	editor.follow(core.input.Focused())
	// Other goroutines, the garbage collector's among them, run only while the
	// host is calling in and this one lets them.
	runtime.Gosched()
}

// hurry takes the content's update a step further between two frames. Each file
// needs several steps, and the player would wait a frame for every one.
//
//go:wasmexport hurry
func hurry() (again bool) {
	if core.launcher.Updating() {
		updateAlone()
	}
	return core.launcher.Updating()
}

//go:wasmexport update
func updateAlone() {
	core.launcher.Update(&core.input)
	endFrame()
}

//go:wasmexport frame
func frame(width, height, pixelRatio float32) (drawCalls int32) {
	began, screen := core.page.Host.Now(), core.page.Stage
	core.launcher.Update(&core.input)
	screen.Begin(stage.Point{X: width, Y: height}, pixelRatio)
	core.launcher.Draw(screen)
	present(screen.List())
	endFrame()
	// The update screen is quick on any device.
	if core.launcher.Playing() {
		core.page.Quality.Frame(began-core.lastFrame, core.page.Host.Now()-began)
	}
	core.lastFrame = began
	return int32(screen.DrawCalls())
}

//go:wasmexport maxPixelRatio
func maxPixelRatio() float32 { return core.page.Quality.Tier().MaxPixelRatio() }

//go:wasmexport insets
func insets(left, top, right, bottom float32) {
	core.page.Stage.SetInsets(stage.Insets{Left: left, Top: top, Right: right, Bottom: bottom})
}

//go:wasmexport restore
func restore() { core.page.Stage.Restore() }

//go:wasmexport status
func status() {
	encoded, err := json.Marshal(core.launcher.Status())
	if err != nil {
		panic("web: the game's Status must be encodable as JSON: " + err.Error())
	}
	hostPublishStatus(string(encoded))
}
