//go:build !wasm

// Command tanks is a 3v3 tank battle. Built for a server it hosts matches, and
// built for WebAssembly it is the game in the player's browser.
package main

import (
	"github.com/tickwell/tickwell/app"
	"github.com/tickwell/tickwell/games/tanks/content"
	"github.com/tickwell/tickwell/games/tanks/rules"
)

func main() {
	app.Main(app.Config{Games: []app.Game{rules.Game}, Content: content.Files})
}
