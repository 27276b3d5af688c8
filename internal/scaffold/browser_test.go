package scaffold

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/internal/browsertest"
	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

type puck struct {
	Owner    sim.Seat
	NextDash sim.Tick
}

type status struct {
	Phase client.Phase
	Match string
	Mode  match.Mode
	Seat  sim.Seat
	World struct{ Pucks map[string]puck }
}

// awaitDash repeats a gesture until the player's puck has dashed, which no bump can make it do.
func awaitDash(page *browsertest.Page, gesture func()) {
	browsertest.Await(page, "a dash", browsertest.Patience, func(now status) bool {
		gesture()
		for _, each := range now.World.Pucks {
			if each.Owner == now.Seat && each.NextDash > 0 {
				return true
			}
		}
		return false
	})
}

func TestTheGamePlaysInChromiumByKeysAndByTouch(t *testing.T) {
	t.Parallel()
	browser := browsertest.Launch(t)
	binary, err := build.Server(t.Context(), build.Options{Game: "../../" + templateFolder, Quick: true, Cache: t.TempDir()}, "")
	must(t, err)
	url, _ := browsertest.Serve(t, binary, "--fill-after", "1ms")
	playing := func(page *browsertest.Page, query string) status {
		page.Do(chromedp.Navigate(url + query))
		return browsertest.Await(page, "the match", browsertest.Patience, func(now status) bool { return now.Phase == client.Playing })
	}
	desk := browser.NewPage(t, 480, 300)
	first := playing(desk, "?mode=state")
	desk.KeyDown("ArrowLeft")
	awaitDash(desk, func() { desk.Tap("Space") })
	desk.SaveScreenshot("sumo-desk")
	if again := playing(desk, ""); again.Match != first.Match || again.Seat != first.Seat || again.Mode != match.State {
		t.Errorf("a reload led from %+v to %+v", first, again)
	}
	desk.Do(chromedp.Navigate("about:blank"))

	phone := browser.NewPhone(t, 300, 500, 1)
	playing(phone, "?mode=offline")
	phone.Touch(0, 150, 400)
	phone.Touch(0, 150, 340)
	awaitDash(phone, func() { phone.Touch(1, 250, 400) })
	phone.SaveScreenshot("sumo-phone")
	if errors := desk.ConsoleErrors() + phone.ConsoleErrors(); errors != "" {
		t.Errorf("the consoles have:\n%s", errors)
	}
}
