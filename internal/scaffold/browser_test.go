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

// awaitDash waits until a page shows that a seat has dashed, which no bump can make it do.
func awaitDash(page *browsertest.Page, seat sim.Seat, after sim.Tick, dash func()) (next sim.Tick) {
	browsertest.Await(page, "a dash", browsertest.Patience, func(now status) bool {
		for _, each := range now.World.Pucks {
			if each.Owner == seat {
				next = each.NextDash
			}
		}
		dash()
		return next > after
	})
	return next
}

func TestTheGamePlaysInChromiumByKeysAndByTouch(t *testing.T) {
	t.Parallel()
	browser := browsertest.Launch(t)
	binary, err := build.Server(t.Context(), build.Options{Game: "../../" + templateFolder, Quick: true, Cache: t.TempDir()}, "")
	must(t, err)
	url, _ := browsertest.Serve(t, binary, "--fill-after", "1ms", "--backfill", "1h")
	playing := func(page *browsertest.Page, query string) status {
		page.Do(chromedp.Navigate(url + query))
		return browsertest.Await(page, "the match", browsertest.Patience, func(now status) bool { return now.Phase == client.Playing })
	}
	desk, phone := browser.NewPage(t, 640, 400), browser.NewPhone(t, 300, 500, 1)
	first := playing(desk, "?mode=state")
	desk.KeyDown("ArrowLeft")
	awaitDash(desk, first.Seat, 0, func() { desk.Tap("Space") })
	desk.SaveScreenshot("sumo-desk")

	second := playing(phone, "?mode=state&join="+first.Match)
	if second.Match != first.Match || second.Seat == first.Seat || second.Mode != match.State {
		t.Fatalf("the players got %+v and %+v", first, second)
	}
	phone.Touch(0, 150, 400)
	phone.Touch(0, 150, 340)
	phone.Touch(1, 250, 400)
	// A bot had the seat, and may have dashed before.
	awaitDash(desk, second.Seat, awaitDash(phone, second.Seat, 0, func() {}), func() {})
	phone.SaveScreenshot("sumo-phone")

	if again := playing(desk, ""); again.Match != first.Match || again.Seat != first.Seat {
		t.Errorf("a reload led from %+v to %+v", first, again)
	}
	if errors := desk.ConsoleErrors() + phone.ConsoleErrors(); errors != "" {
		t.Errorf("the consoles have:\n%s", errors)
	}
}
