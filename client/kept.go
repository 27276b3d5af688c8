package client

import (
	"encoding/json"

	"github.com/tickwell/tickwell/match"
)

// kept is what a client has its host keep.
type kept struct {
	URL, Token, Name string
	// Playing is the match in which the player has a seat, if any.
	Playing string
	Mode    match.Mode
}

func (c *Client) keep(playing string, mode match.Mode) {
	c.interrupted = Options{}
	if keeper, keeps := c.host.(KeepingHost); keeps {
		// Strings always marshal.
		text, _ := json.Marshal(kept{URL: c.url, Token: c.Token, Name: c.Name, Playing: playing, Mode: mode})
		keeper.Keep(string(text))
	}
}

func (c *Client) recall() {
	var found kept
	// One server's token is not for another to see.
	if keeper, keeps := c.host.(KeepingHost); keeps && json.Unmarshal([]byte(keeper.Kept()), &found) == nil && found.URL == c.url {
		c.Token, c.Name, c.interrupted = found.Token, found.Name, Options{Match: found.Playing, Mode: found.Mode}
	}
}

// Interrupted returns the Options that lead back to the match that the player was
// in when the program last stopped. If that match is over by now, the session
// fails with match.CodeRoomGone.
func (c *Client) Interrupted() (options Options, found bool) {
	return c.interrupted, c.interrupted.Match != ""
}
