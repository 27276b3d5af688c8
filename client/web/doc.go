// Package web runs a game as WebAssembly under the TypeScript host in sdk/web.
// It builds for GOOS=wasip1 as a reactor, which `tickwell build` sees to.
//
// A reactor never runs main, so a game's main_wasm.go registers it in init:
//
//	func init() {
//		web.Run(func(page web.Page) web.Game { return view.New(page.Host, page.Stage) })
//	}
//
//	func main() {}
//
// The host calls in on one goroutine, and nothing may block. A panic is shown
// on the page and in the browser's console.
package web
