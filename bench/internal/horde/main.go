// Command horde is a game of 5,000 moving units, which the SDKs' benchmarks build beside tanks.
package main

import (
	"github.com/tickwell/tickwell/app"
	"github.com/tickwell/tickwell/bench/internal/horde/rules"
)

func main() { app.Main(app.Config{Games: []app.Game{rules.Game}}) }
