package view

import (
	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// Status is a summary of the game for tests and debugging.
type Status struct {
	// Screen is menu, error, waiting, battle or result.
	Screen string `json:"screen"`
	// Message is the text of a dialog.
	Message string `json:"message,omitempty"`

	Match string     `json:"match,omitempty"`
	Mode  match.Mode `json:"mode,omitempty"`
	Seat  sim.Seat   `json:"seat"`
	// Transport is empty offline.
	Transport client.Transport `json:"transport,omitempty"`
	// Tick is the last confirmed one, and Checksum is of its state.
	Tick     sim.Tick       `json:"tick"`
	Checksum uint32         `json:"checksum"`
	Desyncs  int            `json:"desyncs"`
	Outcome  *match.Outcome `json:"outcome,omitempty"`

	// The rest is the player's own tank, as drawn.
	X         float32 `json:"x"`
	Y         float32 `json:"y"`
	Shots     uint16  `json:"shots"`
	NextClass uint8   `json:"next_class"`
}

func (b *battle) status() Status {
	if b.field == nil {
		return b.waiting.status()
	}
	header, stats := b.session.Header(), b.session.Stats()
	status := Status{
		Screen: "battle", Match: header.ID, Mode: header.Mode, Seat: b.session.Seat(), Transport: b.session.Transport(),
		Tick: stats.Confirmed, Checksum: stats.Checksum, Desyncs: stats.Desyncs, Outcome: b.session.Outcome(),
	}
	if b.showsResult() {
		status.Screen = "result"
	}
	if tank := b.field.ownTank(); tank != nil {
		at := toPoint(tank.Pos)
		status.X, status.Y, status.Shots, status.NextClass = at.X, at.Y, tank.Shots, tank.NextClass
	}
	return status
}
