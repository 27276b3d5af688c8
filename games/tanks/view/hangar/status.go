package hangar

import (
	"github.com/tickwell/tickwell/client/loader"
	"github.com/tickwell/tickwell/client/stage"
	rules "github.com/tickwell/tickwell/games/tanks/hangar"
	"github.com/tickwell/tickwell/games/tanks/outfit"
	"github.com/tickwell/tickwell/sim"
)

// Status is a summary of the hangar for tests and debugging.
type Status struct {
	// Here counts the players and bots whose profiles are known.
	Here int      `json:"here"`
	Seat sim.Seat `json:"seat"`
	// InView lists those on the screen, as drawn.
	InView []Seen `json:"in_view"`
	// Chat has the newest line first.
	Chat   []Said       `json:"chat"`
	Loader loader.Stats `json:"loader"`
}

// Seen is a tank on the screen.
type Seen struct {
	Seat   sim.Seat      `json:"seat"`
	Name   string        `json:"name"`
	Bot    bool          `json:"bot"`
	X      float32       `json:"x"`
	Y      float32       `json:"y"`
	Outfit outfit.Outfit `json:"outfit"`
	// Portrait is its URL once it is ready.
	Portrait string `json:"portrait"`
	Bubble   string `json:"bubble"`
	// Plate is where its name is, and is empty while that is hidden.
	Plate stage.Rect `json:"plate"`
}

// Said is a line of the chat.
type Said struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Status returns the summary.
func (s *Scene) Status() Status {
	status := Status{Here: s.crowd.count, Seat: s.session.Seat(), Loader: s.config.Faces.Stats()}
	for seat := range sim.Seat(rules.SeatCount) {
		shown := &s.crowd.visitors[seat]
		if !shown.inView {
			continue
		}
		seen := Seen{
			Seat: seat, Name: shown.profile.Name, Bot: shown.bot, X: shown.pose.Center.X, Y: shown.pose.Center.Y,
			Outfit: s.config.Catalog.Parse(shown.profile.Outfit), Plate: shown.plate,
		}
		if s.config.Faces.State(face(seat)) == loader.Ready {
			seen.Portrait = shown.profile.Portrait
		}
		if s.ui.Now < shown.saidUntil {
			seen.Bubble = shown.said
		}
		status.InView = append(status.InView, seen)
	}
	for _, heard := range s.chat.log {
		status.Chat = append(status.Chat, Said{heard.name, heard.text})
	}
	return status
}
