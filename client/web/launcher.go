package web

import (
	"io/fs"

	"github.com/tickwell/tickwell/client/quality"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/client/update"
)

// qualitySetting holds the player's override, and is a launch parameter too.
const qualitySetting = "quality"

// Launcher is the Game that a host runs. It shows the update screen until the
// content is ready, and then makes and runs the real one. [Run] uses it; it is
// public for other hosts.
type Launcher struct {
	// OnRestart, if set, is called when a game ends, to close its sockets.
	OnRestart func()

	page    Page
	newGame func(Page) Game
	game    Game
	// updater and release are nil in a game with no content.
	updater  *update.Updater
	release  *update.Release
	screen   updateScreen
	outdated bool
	// override is the last that was stored, or that the launch asked for.
	override quality.Tier
}

// NewLauncher returns a launcher for a page, whose Content, Tier and
// UpdateContent it fills in. A source with no mirrors is a game with no content.
// The checks are as for [Run].
func NewLauncher(
	page Page, source update.Source, storage update.Storage, newGame func(Page) Game, checks ...func(fs.FS) error,
) (*Launcher, error) {
	l := &Launcher{page: page, newGame: newGame, screen: newUpdateScreen(page.Services.Language())}
	page.Quality.Override(quality.Tier(page.Services.Setting(qualitySetting)))
	if asked := page.Query(qualitySetting); asked != "" {
		page.Quality.Override(quality.Tier(asked))
	}
	l.override = page.Quality.Overridden()
	l.page.Tier, l.page.UpdateContent = page.Quality.Tier, page.Services.Reload
	if len(source.Mirrors) == 0 {
		l.game = newGame(l.page)
		return l, nil
	}
	l.page.Content = content{l}
	l.page.Tier = func() quality.Tier { return quality.Tier(l.release.Tier) }
	l.page.UpdateContent = func() { l.outdated = true }
	// What a page's own site offers as it starts was built with it, or has passed its
	// server's check. What is cached, or comes later, may be another build's.
	ownSite := source.BuiltWith != ""
	accept := func(files fs.FS) error {
		if ownSite && (l.release == nil || l.game != nil) {
			return nil
		}
		for _, check := range checks {
			if err := check(files); err != nil {
				return err
			}
		}
		return nil
	}
	var err error
	l.updater, err = update.New(update.Config{
		Source: source, Host: page.Host, Storage: storage, Tier: string(page.Quality.Tier()),
		Accept: accept, Patient: ownSite,
	})
	return l, err
}

// content reads whichever release is in use.
type content struct{ launcher *Launcher }

func (c content) Open(name string) (fs.File, error) { return c.launcher.release.Open(name) }

// Playing reports whether the game is running, and not the update screen.
func (l *Launcher) Playing() bool { return l.game != nil }

// Updating reports whether the update screen is at work. A host may then call
// Update more often than it draws, to finish sooner.
func (l *Launcher) Updating() bool { return l.game == nil && l.screen.status.Error == "" }

// Update carries on with the update, or with the game.
func (l *Launcher) Update(input *stage.Input) {
	if l.outdated {
		l.endGame(input)
	}
	if l.game == nil {
		l.awaitContent(input)
		return
	}
	l.followQuality()
	l.game.Update(input)
}

// Draw draws the update screen or the game.
func (l *Launcher) Draw(screen *stage.Stage) {
	if l.game == nil {
		l.screen.draw(screen, l.page.Host.Now())
	} else {
		l.game.Draw(screen)
	}
}

// Status returns an [UpdateStatus] until the game runs, and then the game's.
func (l *Launcher) Status() any {
	if l.game == nil {
		return l.screen.status
	}
	if reporter, reports := l.game.(Reporter); reports {
		return reporter.Status()
	}
	return nil
}

func (l *Launcher) awaitContent(input *stage.Input) {
	l.updater.Update()
	status, release := l.updater.Status(), l.updater.Release()
	// An update that the player asked for must not fail in silence.
	fruitless := status.Phase == update.Ready && status.Err != nil && l.release != nil && release.Version == l.release.Version
	failed := status.Phase == update.Failed || fruitless
	l.screen.show(status, failed, release != nil)
	choice := l.screen.choice(input)
	switch {
	case choice == retry:
		l.updater.Check()
	case choice == playOn || status.Phase == update.Ready && !failed:
		if status.Err != nil {
			println("update:", status.Err.Error())
		}
		l.release = release
		l.game = l.newGame(l.page)
		// The game is updated before it is drawn, but not with the press that started it.
		input.ReleaseAll()
		input.EndFrame()
		l.game.Update(input)
	}
}

func (l *Launcher) followQuality() {
	if chosen := l.page.Quality.Overridden(); chosen != l.override {
		l.override = chosen
		l.page.Services.SetSetting(qualitySetting, string(chosen))
	}
	if l.updater == nil {
		return
	}
	l.updater.SetTier(string(l.page.Quality.Tier()))
	l.updater.Update()
	// A running game keeps its version, since its rules were compiled from it.
	if release := l.updater.Release(); release.Version == l.release.Version {
		l.release = release
	}
}

func (l *Launcher) endGame(input *stage.Input) {
	l.game, l.outdated = nil, false
	input.Focus(nil)
	l.page.Stage.FreeAll()
	l.page.Mixer.Loop(0, 0)
	l.updater.Check()
	if l.OnRestart != nil {
		l.OnRestart()
	}
}
