package match

import (
	"fmt"
	"strings"

	"github.com/tickwell/tickwell/sim"
)

// Game names what a client plays. Only clients that name the same meet.
type Game struct {
	Name    string `json:"game"`
	Version string `json:"version"`
	Content string `json:"content,omitempty"`
}

// GameOf names these rules.
func GameOf(rules *sim.Rules) Game {
	return Game{Name: rules.Name, Version: rules.Version, Content: rules.ContentHash}
}

// Check returns a Refusal that names both sides if the other's is another game,
// or has other rules or content.
func (g Game) Check(other Game) *Refusal {
	switch {
	case other.Name != g.Name:
		return Refuse(CodeUnknownGame, "the game is %q on one side and %q on the other", g.Name, other.Name)
	case strings.HasPrefix(other.Version, sim.Unstamped) != strings.HasPrefix(g.Version, sim.Unstamped):
		return Refuse(CodeRulesDiffer, "rules %s cannot play with rules %s; reload the page, or make both with tickwell build, since one is a plain go build", g.Version, other.Version)
	case other.Version != g.Version:
		return Refuse(CodeRulesDiffer, "rules %s cannot play with rules %s; reload the page or update the package", g.Version, other.Version)
	case other.Content != g.Content:
		return Refuse(CodeContentDiffers, "content %s cannot play with content %s; reload the page or update the content", g.Content, other.Content)
	}
	return nil
}

func (g Game) String() string {
	if g.Content == "" {
		return fmt.Sprintf("%q with rules %q", g.Name, g.Version)
	}
	return fmt.Sprintf("%q with rules %q and content %q", g.Name, g.Version, g.Content)
}
