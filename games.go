package tickwell

import "embed"

// A game's own folder is not embedded whole, since binaries and a server's secrets
// are apt to be left in it.
//
//go:embed games/tanks/*.go games/tanks/content games/tanks/content/.built games/tanks/hangar games/tanks/internal
//go:embed games/tanks/outfit games/tanks/portraits games/tanks/rules games/tanks/view
//go:embed games/sumo/*.go games/sumo/README.md games/sumo/.gitignore games/sumo/content games/sumo/content/.built
//go:embed games/sumo/rules games/sumo/view .gitattributes
var games embed.FS

func init() { Games = games }
