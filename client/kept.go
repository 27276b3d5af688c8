package client

import (
	"encoding/json"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
)

const keptFormat = 1

// kept is what a client has its host keep.
type kept struct {
	Format             int
	URL, Token, Player string
	Profile, Accepted  Profile
	Edits              int
	Registered         bool
	// Playing is the match in which the player has a seat, if any.
	Playing string
	Mode    match.Mode
}

func (c *Client) keep() {
	if keeper, keeps := c.host.(KeepingHost); keeps {
		// What a newer program kept stays, for when it is back. Its other fields may not fit.
		var found kept
		if _ = json.Unmarshal([]byte(keeper.Kept()), &found); found.Format > keptFormat {
			return
		}
		// Strings and bytes always marshal.
		text, _ := json.Marshal(kept{
			Format: keptFormat, URL: c.url, Token: c.Token, Player: c.player, Profile: c.profile, Accepted: c.accepted,
			Edits: c.edits, Registered: c.registered, Playing: c.playing.Match, Mode: c.playing.Mode,
		})
		keeper.Keep(string(text))
	}
}

func (c *Client) recall() {
	var found kept
	keeper, keeps := c.host.(KeepingHost)
	if !keeps || json.Unmarshal([]byte(keeper.Kept()), &found) != nil || found.Format != keptFormat {
		return
	}
	// One server's token is not for another to see.
	if c.profile = found.Profile; found.URL == c.url {
		c.Token, c.player, c.accepted, c.edits, c.registered = found.Token, found.Player, found.Accepted, found.Edits, found.Registered
		c.playing = Options{Match: found.Playing, Mode: found.Mode}
		c.interrupted = c.playing
	}
}

// sat notes a new seat. Only one in a match is worth returning to after a restart.
func (c *Client) sat(ticket *api.Ticket, mode match.Mode, inMatch bool) {
	if c.present, c.interrupted = ticket.Match, (Options{}); inMatch {
		c.playing = Options{Match: ticket.Match, Mode: mode}
		c.keep()
	}
}

// stood notes the end of an online session, whose ticket is nil if it got none.
func (c *Client) stood(ticket *api.Ticket, forGood bool) {
	id := c.interrupted.Match
	if c.interrupted = (Options{}); ticket != nil {
		id = ticket.Match
	}
	if id == c.present {
		c.present = ""
	}
	if id != "" && id == c.playing.Match {
		if c.playing = (Options{}); forGood {
			c.left = id
		}
		c.keep()
	}
}

// Interrupted returns the Options that lead back to the match that the player was
// in when the program last stopped. If that match is over by now, the session
// fails with match.CodeRoomGone.
func (c *Client) Interrupted() (options Options, found bool) {
	return labInterrupted(c.interrupted, c.interrupted.Match != "")
}
