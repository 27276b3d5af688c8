package web

import (
	"encoding/json"
	"runtime"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
)

// Game is what a page runs.
type Game interface {
	// Update is called before each Draw, and from a slow timer while the page
	// is hidden and nothing is drawn.
	Update(input *stage.Input)
	// Draw draws one frame.
	Draw(screen *stage.Stage)
}

// Reporter is a Game that shows tests and developers how it is doing.
type Reporter interface {
	// Status returns a small value that scripts read, by way of JSON, as
	// globalThis.tickwell. It is called only when one does.
	Status() any
}

// Page is what a game gets from the page that it runs in.
type Page struct {
	// Host is the clock and the network.
	Host client.Host
	// Stage is the one that Draw will be given, for loading sprites.
	Stage *stage.Stage
	// Origin is the page's scheme, host and port, such as https://example.com.
	Origin string
	// Query returns a parameter of the page's URL, or "" if it is absent.
	Query func(name string) string
}

// Run registers the function that makes the game once the page is ready, and
// returns at once. Call it from an init function.
func Run(newGame func(Page) Game) { core.newGame = newGame }

// core is global because WebAssembly exports are plain functions.
var core struct {
	newGame func(Page) Game
	game    Game
	screen  *stage.Stage
	input   stage.Input
}

// Only the host calls the exports, so linters would take them for dead code.
var _ = []any{start, update, draw, key, pointer, blur, status}

//go:wasmexport start
func start() {
	if core.newGame == nil {
		panic("web: no game is registered; call web.Run from init, since a reactor never runs main")
	}
	core.screen = stage.New(device{})
	hostOfferOrigin()
	core.game = core.newGame(Page{Host: host{}, Stage: core.screen, Origin: takeString(), Query: query})
}

func query(name string) string {
	hostOfferQuery(name)
	return takeString()
}

//go:wasmexport update
func update() {
	core.game.Update(&core.input)
	core.input.EndFrame()
	// Other goroutines, the garbage collector's among them, run only while the
	// host is calling in and this one lets them.
	runtime.Gosched()
}

//go:wasmexport draw
func draw(width, height, pixelRatio float32) {
	core.screen.Begin(stage.Point{X: width, Y: height}, pixelRatio)
	core.game.Draw(core.screen)
	present(core.screen.List())
}

//go:wasmexport key
func key(down bool) {
	name := stage.Key(takeString())
	if down {
		core.input.Press(name)
	} else {
		core.input.Release(name)
	}
}

//go:wasmexport pointer
func pointer(x, y float32) { core.input.Pointer = stage.Point{X: x, Y: y} }

//go:wasmexport blur
func blur() { core.input.ReleaseAll() }

//go:wasmexport status
func status() {
	reporter, ok := core.game.(Reporter)
	if !ok {
		return
	}
	encoded, err := json.Marshal(reporter.Status())
	if err != nil {
		panic("web: the game's Status must be encodable as JSON: " + err.Error())
	}
	hostPublishStatus(string(encoded))
}
