//go:build !wasm

package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/games/tanks/view"
	"github.com/tickwell/tickwell/internal/browsertest"
	"github.com/tickwell/tickwell/internal/build"
	"github.com/tickwell/tickwell/match"
)

// longestMatch is beyond the real clock.
const longestMatch = 4 * time.Minute

func TestInChromium(t *testing.T) {
	browser := browsertest.Launch(t)
	binary := buildGame(t, gameFolder(t))
	for _, mode := range []match.Mode{match.Lockstep, match.Rollback} {
		t.Run("two pages and four UDP bots agree in "+string(mode), func(t *testing.T) {
			playOnline(t, browser, binary, mode)
		})
	}
	t.Run("a page comes back to a match in state sync, and others join and watch", func(t *testing.T) {
		comeAndGo(t, browser, buildGame(t, "."))
	})
	t.Run("offline play needs no server", func(t *testing.T) { playOffline(t, browser, binary) })
}

func buildGame(t *testing.T, folder string) (binary string) {
	t.Helper()
	binary, err := build.Server(t.Context(), build.Options{Game: folder, Quick: true, Cache: t.TempDir()}, "")
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

func playOnline(t *testing.T, browser browsertest.Browser, binary string, mode match.Mode) {
	// The match starts when its sixth player comes, however slowly the pages load.
	server := serve(t, binary, time.Minute)
	pages := []*browsertest.Page{newPage(t, browser), newPage(t, browser)}
	// Like an older browser, this page has only WebSocket.
	pages[1].RunBeforeEachLoad("delete globalThis.WebTransport")
	for _, page := range pages {
		page.Do(chromedp.Navigate(server.url + "/?play=quick&mode=" + string(mode)))
		await(t, page, "the search", onScreen("waiting"))
	}
	pages[0].SaveScreenshot("waiting")
	awaitBots := startBots(t, binary, server.url, mode)

	for _, page := range pages {
		await(t, page, "the battle", onScreen("battle"))
		driveAndFire(t, page)
	}
	watch(pages[0], string(mode))

	var endings []view.Status
	for _, page := range pages {
		endings = append(endings, browsertest.Await(page, "the result", longestMatch, onScreen("result")))
	}
	pages[0].SaveScreenshot(string(mode) + "-result")
	checkAgreement(t, mode, endings, awaitBots())
	for _, page := range pages {
		if errors := page.ConsoleErrors(); errors != "" {
			t.Errorf("the console has errors:\n%s", errors)
		}
	}

	pages[0].Tap("Enter")
	await(t, pages[0], "the search for the next match", onScreen("waiting"))
}

func checkAgreement(t *testing.T, mode match.Mode, pages []view.Status, bots botsReport) {
	t.Helper()
	if len(bots.Results) != 1 || bots.Results[0].Players != 4 || bots.Desyncs != 0 || bots.Dropped != 0 {
		t.Fatalf("the four bots should end one match alike, but report %+v", bots)
	}
	want := bots.Results[0]
	if want.Ending != match.Finished || want.Checksum == 0 {
		t.Errorf("the match did not reach a result: %+v", want)
	}
	for _, got := range pages {
		sameEnd := got.Match == want.Match && *got.Outcome == want.Outcome && got.Checksum == want.Checksum
		if !sameEnd || got.Mode != mode || got.Desyncs != 0 {
			t.Errorf("a page ended with %+v and %+v, but the bots with %+v", got, *got.Outcome, want)
		}
	}
	if pages[0].Transport != client.WebTransport || pages[1].Transport != client.WebSocket {
		t.Errorf("the pages used %s and %s", pages[0].Transport, pages[1].Transport)
	}
	t.Logf("the match ended at tick %d with the checksum %08x", want.Tick, want.Checksum)
}

func playOffline(t *testing.T, browser browsertest.Browser, binary string) {
	server := serve(t, binary, time.Second)
	page := newPage(t, browser)
	page.Do(chromedp.Navigate(server.url))
	await(t, page, "the menu", onScreen("menu"))
	page.SaveScreenshot("menu")
	server.stop()

	page.Tap("ArrowDown")
	page.Tap("Enter")
	if failure := await(t, page, "a quick match to fail", onScreen("error")); !strings.Contains(failure.Message, "No connection") {
		t.Errorf("the error reads %q", failure.Message)
	}
	page.SaveScreenshot("error")
	page.Tap("ArrowDown")
	page.Tap("Enter")
	await(t, page, "the way back to the menu", onScreen("menu"))

	page.Tap("Enter")
	if started := await(t, page, "the battle", onScreen("battle")); started.Mode != match.Offline {
		t.Fatalf("the mode is %q", started.Mode)
	}
	driveAndFire(t, page)
	await(t, page, "the match to go on", func(now view.Status) bool { return now.Tick > 3*rules.TickRate })
	page.SaveScreenshot("offline")
}

// driveAndFire checks that keys reach the rules. Every spawn has open ground
// toward the middle of the map.
func driveAndFire(t *testing.T, page *browsertest.Page) {
	t.Helper()
	start := await(t, page, "the battle", onScreen("battle"))
	key, direction, class := "KeyD", 1.0, (start.NextClass+1)%3
	if rules.TeamOf(start.Seat) == 1 {
		key, direction = "ArrowLeft", -1
	}
	page.KeyDown(key)
	page.Tap("Space")
	page.Tap(fmt.Sprint("Digit", class+1))
	await(t, page, "the tank to move, fire and choose a class", func(now view.Status) bool {
		moved := direction*float64(now.X-start.X) >= 0.5
		return moved && now.Shots > start.Shots && now.NextClass == class
	})
	page.KeyUp(key)
}

// watch plays a full match after a fashion, for the sake of its screenshots.
func watch(page *browsertest.Page, name string) {
	page.SaveScreenshot(name + "-start")
	if !fullMatches() {
		return
	}
	page.KeyDown("Space")
	defer page.KeyUp("Space")
	for shot := 0; ; shot++ {
		now := browsertest.Await(page, "the status", browsertest.Patience, func(view.Status) bool { return true })
		if now.Outcome != nil {
			return
		}
		if shot%3 == 0 {
			page.SaveScreenshot(fmt.Sprintf("%s-%04d", name, now.Tick))
		}
		key := [...]string{"KeyD", "KeyA"}[rules.TeamOf(now.Seat)]
		if shot%2 == 1 {
			key = [...]string{"KeyW", "KeyS"}[shot/2%2]
		}
		page.KeyDown(key)
		time.Sleep(2 * time.Second)
		page.KeyUp(key)
	}
}
