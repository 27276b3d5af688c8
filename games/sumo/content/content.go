// Package content gives the server and the tests what `tickwell dev`, `build` and
// `content` have made of the workbooks in tables/.
package content

import (
	"embed"
	"io/fs"
)

//go:embed built
var built embed.FS

// Files is the converted content. Sub fails only for a malformed name.
var Files, _ = fs.Sub(built, "built")
