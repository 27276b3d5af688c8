//go:build !wasm

// Command sumo is the game's server, which also serves its page.
package main

import (
	"github.com/tickwell/tickwell/app"
	"github.com/tickwell/tickwell/games/sumo/content"
	"github.com/tickwell/tickwell/games/sumo/rules"
)

func main() { app.Main(app.Config{Games: []app.Game{rules.Game}, Content: content.Files}) }
