// Package shell is the rest of a small game's page. Given the rules and a [Scene],
// it finds a match, says what is going on until that starts, shows the result or
// the error, offers another match, and takes the seat again after a reload.
//
// It reads these launch parameters:
//
//	mode=MODE   offline, lockstep, rollback or state; the default is the server's
//	join=MATCH  take a free seat in that match
//	watch=MATCH spectate it
//
// A game that outgrows it, for a menu or private rooms, implements web.Game and
// calls client.Play itself.
package shell

import (
	"errors"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/client/web"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
)

// Scene is a game's own part of the page. It is called only while the view has a World.
type Scene[World, Input any] interface {
	// Controls turns what the player is doing into the rules' input. It is also
	// where to give commands, with client.Send. The view is as it was last drawn.
	Controls(input *stage.Input, view *client.View[World, Input]) Input
	// Draw draws the world. The top layer is the shell's.
	Draw(screen *stage.Stage, view *client.View[World, Input])
}

// Of returns the function that web.Run takes. NewScene is called once the content is ready.
func Of[World, Input any, S Scene[World, Input]](game sim.Game[World, Input], newScene func(web.Page) S) func(web.Page) web.Game {
	return func(page web.Page) web.Game {
		made := &shell[World, Input]{page: page, words: wordsFor(page.Services.Language()), client: client.New(page.Host, page.Origin)}
		if made.rules, made.err = game.Compile(page.Content); made.err == nil {
			made.scene = newScene(page)
			made.play()
		}
		return made
	}
}

// resultPause keeps the last frantic taps of a match from dismissing its result.
const resultPause = time.Second

type shell[World, Input any] struct {
	page   web.Page
	words  *words
	client *client.Client
	rules  *sim.Rules
	scene  Scene[World, Input]
	// view is nil if the content or the launch is wrong, and err then says how.
	view *client.View[World, Input]
	err  error
	// resuming is set while the session is for a match that a reload interrupted.
	resuming bool
	// lastLive is when the session was last seen running.
	lastLive time.Duration
}

func (s *shell[World, Input]) play() {
	options, err := launchOptions(s.page.Query)
	if s.err = err; err != nil {
		return
	}
	if s.view != nil && s.view.Outcome() != nil {
		// The match that the launch named is over.
		options.Match, options.Spectate = "", false
	}
	interrupted, found := s.client.Interrupted()
	if s.resuming = found && options.Match == "" && (options.Mode == "" || options.Mode == interrupted.Mode); s.resuming {
		options = interrupted
	}
	s.view = client.Play[World, Input](s.client, s.rules, options)
}

func launchOptions(query func(string) string) (client.Options, error) {
	options := client.Options{Mode: match.Mode(query("mode")), Match: query("join")}
	if watched := query("watch"); watched != "" {
		options.Match, options.Spectate = watched, true
	}
	// Games with a menu are asked this way, so the same link serves both.
	if query("play") == string(match.Offline) {
		options.Mode = match.Offline
	}
	if options.Mode != "" && options.Mode != match.Offline && options.Mode.CheckOnline() != nil {
		return options, errors.New("mode=" + string(options.Mode) + " is unknown. Use offline, lockstep, rollback or state")
	}
	return options, nil
}

func (s *shell[World, Input]) Update(input *stage.Input) {
	if s.view == nil {
		return
	}
	var controls Input
	if s.view.World() != nil {
		controls = s.scene.Controls(input, s.view)
	}
	s.view.Update(controls)
	now, phase := s.page.Host.Now(), s.view.Phase()
	switch {
	case phase != client.Ended && phase != client.Failed:
		s.lastLive = now
	case s.resuming && s.view.World() == nil:
		s.play()
	case now-s.lastLive >= resultPause && (input.Pressed("Enter") || input.Pressed(stage.PointerPrimary) || input.Pressed(stage.GamepadA)):
		s.goOn()
	}
}

// goOn starts another match, unless this page is too old for the server.
func (s *shell[World, Input]) goOn() {
	var code match.Code
	if refusal, refused := errors.AsType[*match.Refusal](s.view.Err()); refused {
		code = refusal.Code
	}
	switch code {
	case match.CodeContentDiffers:
		s.page.UpdateContent()
	case match.CodeRulesDiffer, match.CodeProtocol:
		s.page.Services.Reload()
	default:
		s.play()
	}
}

func (s *shell[World, Input]) Draw(screen *stage.Stage) {
	if s.view != nil && s.view.World() != nil {
		s.scene.Draw(screen, s.view)
	} else {
		screen.Clear(night)
	}
	s.notice().draw(screen)
}

func (s *shell[World, Input]) notice() notice {
	if s.view == nil {
		return notice{heading: s.words.failed, detail: s.err.Error()}
	}
	return s.words.notice(s.view.Session)
}

// Status is what scripts read as globalThis.tickwell.
type Status struct {
	Phase client.Phase `json:"phase"`
	// Message is the notice that lies over the scene, if there is one.
	Message string     `json:"message,omitempty"`
	Match   string     `json:"match,omitempty"`
	Mode    match.Mode `json:"mode,omitempty"`
	Seat    sim.Seat   `json:"seat"`
	// Tick is the last confirmed one, and Checksum is of its state.
	Tick     sim.Tick       `json:"tick"`
	Checksum uint32         `json:"checksum"`
	Desyncs  int            `json:"desyncs"`
	Outcome  *match.Outcome `json:"outcome,omitempty"`
	// World is the world as it is drawn.
	World any `json:"world,omitempty"`
}

func (s *shell[World, Input]) Status() any {
	status := Status{Phase: client.Failed, Message: s.notice().String()}
	if s.view == nil {
		return status
	}
	stats := s.view.Stats()
	status.Phase, status.Outcome, status.World = s.view.Phase(), s.view.Outcome(), s.view.World()
	status.Tick, status.Checksum, status.Desyncs = stats.Confirmed, stats.Checksum, stats.Desyncs
	if header := s.view.Header(); header != nil {
		status.Match, status.Mode, status.Seat = header.ID, header.Mode, s.view.Seat()
	}
	return status
}
