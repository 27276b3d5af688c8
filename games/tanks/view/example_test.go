package view_test

import (
	"fmt"
	"net/url"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/view"
)

// clock is all of a host that offline play uses.
type clock struct {
	client.Host
	now time.Duration
}

func (c *clock) Now() time.Duration { return c.now }

func Example() {
	host, screen := &clock{}, stage.New(&stage.Headless{})
	query := url.Values{"play": {"offline"}}
	game := view.New(view.Options{Host: host, Stage: screen, Query: query.Get, Content: content.Files})

	var input stage.Input
	for ; host.now < time.Second; host.now += time.Second / 60 {
		game.Update(&input)
		input.EndFrame()
		screen.Begin(stage.Point{X: 1280, Y: 720}, 1)
		game.Draw(screen)
	}
	fmt.Println(game.Status().(view.Status).Screen, "in", len(screen.List().Batches), "draw calls")
	// Output: battle in 3 draw calls
}
