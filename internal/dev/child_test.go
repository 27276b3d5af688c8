package dev

import (
	"slices"
	"strings"
	"testing"
)

func TestAServersOutputIsSorted(t *testing.T) {
	const printed = `the game's own line
Play at http://127.0.0.1:4000
time=1 level=WARN msg="the journal is late" stalls=1 unsaved_bytes=0
time=2 level=ERROR msg="a match was aborted" match=abc failure="oops\n\trules.go:7"
fatal error: stack overflow
main.step()`
	var server child
	var terminal strings.Builder
	var shown []string
	lastWords := server.read(strings.NewReader(printed), &terminal, make(chan struct{}), func(_ *child, text string) { shown = append(shown, text) })
	if server.url.Host != "127.0.0.1:4000" || lastWords != "fatal error: stack overflow\nmain.step()" {
		t.Errorf("the server is at %s, and its last words are %q", server.url, lastWords)
	}
	if !slices.Equal(shown, []string{"msg=\"a match was aborted\" match=abc failure=\"oops\n\trules.go:7\"\n"}) {
		t.Errorf("the page got %q", shown)
	}
	if text := terminal.String(); !strings.Contains(text, "own line") || strings.Contains(text, "journal") || strings.Contains(text, greeting) {
		t.Errorf("the terminal got %q", text)
	}
}
