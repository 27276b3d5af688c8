package rules

import (
	"testing"

	"github.com/tickwell/tickwell/games/sumo/content"
	"github.com/tickwell/tickwell/simtest"
)

// Bots play matches over a bad network in each mode, on a virtual clock. This fails
// if any player's world comes to differ from the server's.
func TestPlayersStayInSync(t *testing.T) {
	compiled, err := Game.Compile(content.Files)
	if err != nil {
		t.Fatal(err)
	}
	simtest.Check(t, compiled)
}
