// Command tanks, built for WebAssembly, is the game in the player's browser.
package main

import (
	"github.com/tickwell/tickwell/client/web"
	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/view"
)

func init() {
	web.Run(func(page web.Page) web.Game {
		return view.New(view.Options{
			Host: page.Host, Stage: page.Stage, Server: page.Origin, Query: page.Query, Content: content.Files,
		})
	})
}

// A WebAssembly reactor never runs main, but Go asks for one.
func main() {}
