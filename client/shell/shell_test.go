package shell_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/shell"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/client/web"
	"github.com/tickwell/tickwell/sim"
)

type (
	World    struct{}
	Controls struct{ Press bool }
)

// The first to press Space wins.
var race = sim.Game[World, Controls]{
	Name: "race", Teams: []int{1}, TickRate: 30,
	Init: func(*World, *sim.Setup) {},
	Step: func(_ *World, frame *sim.Frame, controls []Controls) {
		if controls[0].Press {
			frame.Finish(sim.Result{Winner: 0})
		}
	},
}

type scene struct{}

func newScene(web.Page) scene { return scene{} }

func (scene) Controls(input *stage.Input, _ *client.View[World, Controls]) Controls {
	return Controls{Press: input.Held("Space")}
}

func (scene) Draw(screen *stage.Stage, _ *client.View[World, Controls]) {
	screen.Text("Press Space", screen.SafeArea().Center(), stage.TextStyle{Size: 20})
}

// device plays the browser's part. It has a clock, and no network.
type device struct {
	client.Host
	now  time.Duration
	page web.Page
	game web.Game
}

func (d *device) Now() time.Duration { return d.now }

func open(newGame func(web.Page) web.Game, mode string) *device {
	d := &device{}
	d.page = web.HeadlessPage(d, nil)
	d.page.Query = func(name string) string { return map[string]string{"mode": mode}[name] }
	d.game = newGame(d.page)
	return d
}

// hold presses a key, and keeps it down for a while.
func (d *device) hold(key stage.Key, length time.Duration) shell.Status {
	var input stage.Input
	input.Press(key)
	for end := d.now + length; d.now < end; d.now += time.Second / 60 {
		d.game.Update(&input)
		d.page.Stage.Begin(stage.Point{X: 800, Y: 600}, 1)
		d.game.Draw(d.page.Stage)
		input.EndFrame()
	}
	return d.game.(web.Reporter).Status().(shell.Status)
}

func ExampleOf() {
	// In main_wasm.go, web.Run takes this.
	newGame := shell.Of(race, newScene)

	browser := open(newGame, "offline")
	fmt.Println(browser.hold("Space", 2*time.Second).Message)
	fmt.Println(browser.hold("Enter", time.Second).Phase)
	// Output:
	// You win!
	// playing
}

func TestATapJustAfterTheEndLeavesTheResultOnShow(t *testing.T) {
	browser := open(shell.Of(race, newScene), "offline")
	browser.hold("Space", time.Second/2)
	if status := browser.hold(stage.PointerPrimary, time.Second); status.Phase != client.Ended {
		t.Errorf("the status is %+v", status)
	}
}

func TestMistakesAreShownInThePage(t *testing.T) {
	broken := race
	broken.TickRate = 0
	for want, browser := range map[string]*device{
		"mode=turbo is unknown": open(shell.Of(race, newScene), "turbo"),
		"the tick rate is 0":    open(shell.Of(broken, newScene), "offline"),
	} {
		if status := browser.hold("Enter", time.Second); status.Phase != client.Failed || !strings.Contains(status.Message, want) {
			t.Errorf("the status is %+v, want %q", status, want)
		}
	}
}
