//go:build !wasm

package browsertest

import (
	"context"
	"time"

	"github.com/chromedp/chromedp"
)

// Until waits for an expression to be truthy. Unlike [Await], it outlasts reloads and
// failures of the page. It ends the test if the time runs out.
func (p *Page) Until(limit time.Duration, expression string) {
	p.test.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, limit)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(pollInterval) {
		// It fails while the page is between two loads, or lacks what the expression reads.
		if met, _ := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")")); met {
			return
		}
	}
	p.test.Fatalf("gave up waiting for %s; the page says:\n%s", expression, Run(p, chromedp.Evaluate[string]("document.body.innerText")))
}
