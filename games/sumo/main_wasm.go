// Command sumo, built for WebAssembly, is the game in the player's browser.
package main

import (
	"github.com/tickwell/tickwell/client/shell"
	"github.com/tickwell/tickwell/client/web"
	"github.com/tickwell/tickwell/games/sumo/rules"
	"github.com/tickwell/tickwell/games/sumo/view"
)

func init() { web.Run(shell.Of(rules.Game, view.New)) }

// A WebAssembly reactor never runs main, but Go asks for one.
func main() {}
