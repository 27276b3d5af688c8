// Package tickwell carries the toolkit's own source inside the tickwell tool, which
// writes it into each new game. Games do not import it: they begin with package sim.
package tickwell

import (
	"embed"
	"io/fs"
)

// Source holds all that is needed to build the toolkit and its tool, and the manual.
// The SDK's parts are named one by one, which keeps node_modules out.
//
//go:embed go.mod go.sum LICENSE README.md source.go docs/*.md
//go:embed app asset client cmd content internal match server sim simtest
//go:embed sdk/*.go sdk/csharp sdk/web/*.go sdk/web/page sdk/web/src
var Source embed.FS

// Games holds games/tanks and games/sumo. It is nil in a game's copy of the
// toolkit, which has neither them nor the file that sets it.
var Games fs.FS
