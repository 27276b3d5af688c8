// Package web carries the TypeScript host and its page inside the tickwell
// tool, which bundles them with each game, so that users need no Node.js. The same
// folder is the npm package that docs/typescript.md describes.
package web

import "embed"

// Source holds the host's TypeScript under src, and the page under page.
//
//go:embed src page
var Source embed.FS

// The entry points in [Source].
const (
	// Script starts a game in a browser.
	Script = "src/browser/main.ts"
	// WeChatScript starts a mini-game. It reads the global tickwellSettings: the
	// page's Settings, and as "wasm" the module's path in the package.
	WeChatScript = "src/wechat/main.ts"
	// Style is the page's style sheet.
	Style = "page/page.css"
	// Page is an html/template. It takes a Title, the URLs Style, Script and
	// Wasm, WasmSize, the uncompressed size that loading counts up to, Prefetch,
	// a list of URLs, and Settings, the JSON that tells the core of its server and mirrors.
	Page = "page/index.html"
)

// The entry points that only `tickwell dev` and `tickwell demo` use.
const (
	// PlayerScript is Script for a page that can be one of the lab's players.
	PlayerScript = "src/lab/player.ts"
	// LabPage is an html/template that takes a Title and the URLs Style and Script.
	LabPage   = "page/lab.html"
	LabScript = "src/lab/main.ts"
	LabStyle  = "page/lab.css"
	// NoticeScript shows a build's problems in a page, and reloads it after a build.
	NoticeScript = "src/lab/notice.ts"
	NoticeStyle  = "page/notice.css"
)
