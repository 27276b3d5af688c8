// Package app is the command line that every game's binary gets. A game's main
// is one call to [Main].
package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/internal/cli"
	"github.com/tickwell/tickwell/internal/version"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server"
	"github.com/tickwell/tickwell/sim"
)

// Game is a sim.Game of any types.
type Game interface {
	Compile(content fs.FS) (*sim.Rules, error)
}

// Players says who may play, and how they are brought together.
type Players = server.Players

// Config describes a game's binary.
type Config struct {
	// Games are all served. Commands that play take the first.
	Games []Game
	// Mode is for clients that name none, unless --mode says otherwise. The default is rollback.
	Mode match.Mode
	// Content is all of content/built. The games load it, and players download it.
	Content fs.FS
	// ServerContent is content/built-server, if the game has tables for the server alone.
	ServerContent fs.FS
	// OnContent, if set, is where a server reads what its hooks need. It is called
	// before serving, and then on another goroutine before each switch to a new
	// release, which an error refuses.
	OnContent func(content, serverContent fs.FS) error
	// Players holds the server's hooks. Its other fields are what the flags default to.
	Players Players
	// OnResult, if set, gets each match's result at least once, across crashes. An
	// error has it called again later. It runs on many goroutines at once.
	OnResult func(ctx context.Context, result server.Result) error
}

// Main runs the command line and exits.
func Main(config Config) { os.Exit(cli.Run(rootCommand(config))) }

func rootCommand(config Config) *cobra.Command {
	root := &cobra.Command{Use: filepath.Base(os.Args[0]), Short: "A game built with Tickwell"}
	root.AddCommand(serveCommand(config))
	// These must have the content of the server or the match, which a release may have changed.
	content := &contentFlag{FS: config.Content}
	if config.Content != nil {
		config.Content = content
	}
	for _, command := range []*cobra.Command{botsCommand(config), simCommand(config), replayCommand(config)} {
		command.PersistentFlags().Var(content, "content", "a folder of content to use in place of the built-in one")
		root.AddCommand(command)
	}
	cli.AddVersion(root, config.version)
	nameInExamples(root)
	return root
}

func nameInExamples(command *cobra.Command) {
	command.Example = strings.ReplaceAll(command.Example, "GAME", command.Root().Name())
	for _, child := range command.Commands() {
		nameInExamples(child)
	}
}

// version has the hashes that decide which clients a server takes.
func (c Config) version() (string, error) {
	lines := []string{"Tickwell " + version.Number}
	games, err := c.compile()
	for _, rules := range games {
		lines = append(lines, match.GameOf(rules).String())
	}
	return strings.Join(lines, "\n"), err
}

// contentFlag is a flag that holds files.
type contentFlag struct{ fs.FS }

func (f *contentFlag) String() string { return "" }
func (f *contentFlag) Type() string   { return "DIR" }

func (f *contentFlag) Set(folder string) error {
	f.FS = os.DirFS(folder)
	_, err := os.ReadDir(folder)
	return err
}

// load is compile for a server.
func (c Config) load() ([]*sim.Rules, error) {
	games, err := c.compile()
	if err == nil && c.OnContent != nil {
		err = c.OnContent(c.Content, c.ServerContent)
	}
	return games, err
}

func (c Config) compile() ([]*sim.Rules, error) {
	if len(c.Games) == 0 {
		return nil, errors.New("app.Config has no Games")
	}
	var compiled []*sim.Rules
	for _, game := range c.Games {
		rules, err := game.Compile(c.Content)
		if err != nil {
			return nil, err
		}
		compiled = append(compiled, rules)
	}
	return compiled, nil
}
