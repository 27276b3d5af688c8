//go:build !wasm

package browsertest

import (
	"context"
	"encoding/json"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

const pollInterval = 50 * time.Millisecond

// Run runs an action in a page and returns its result.
func Run[Result any](page *Page, action chromedp.Action[Result]) Result {
	page.test.Helper()
	ctx, cancel := context.WithTimeout(page.ctx, Patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		page.test.Fatalf("driving the page: %v", err)
	}
	return result
}

// Call sends one DevTools command to a page.
func Call[Params, Result any](page *Page, command cdp.Command[Params, Result], params Params) Result {
	page.test.Helper()
	return Run(page, func(ctx context.Context, target *chromedp.Target) (Result, error) {
		return cdp.Call(ctx, target, command, params)
	})
}

// Await reads globalThis.tickwell until it satisfies a condition, and returns
// it. It ends the test if the time runs out or the page reports a failure.
func Await[Status any](page *Page, what string, limit time.Duration, done func(Status) bool) Status {
	page.test.Helper()
	deadline := time.Now().Add(limit)
	for {
		encoded := Run(page, chromedp.Evaluate[[]byte]("globalThis.tickwell ?? null"))
		var status *Status
		var host struct{ Failure string }
		for _, into := range []any{&status, &host} {
			if err := json.Unmarshal(encoded, into); err != nil {
				page.test.Fatalf("reading the status %s: %v", encoded, err)
			}
		}
		if status != nil && done(*status) {
			return *status
		}
		if host.Failure != "" || time.Now().After(deadline) {
			page.test.Fatalf("gave up waiting for %s; the status is %s", what, encoded)
		}
		time.Sleep(pollInterval)
	}
}
