package cli

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/internal/swarm"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server"
)

// BotFlags are the flags that `tickwell bots` and a game's bots share.
type BotFlags struct {
	config    swarm.Config
	authority string
	asJSON    bool
}

// Add defines the flags.
func (f *BotFlags) Add(command *cobra.Command) {
	flags, config := command.Flags(), &f.config
	flags.StringVar(&config.URL, "url", "http://"+server.DefaultAddr, "the server")
	flags.IntVar(&config.Players, "players", 6, "how many players to connect")
	flags.IntVar(&config.AtOnce, "at-once", swarm.DefaultAtOnce, "how many of them may be joining together")
	flags.StringVar((*string)(&config.Options.Transport), "transport", string(client.WebSocket), "ws, udp or wt")
	flags.DurationVar(&config.Duration, "duration", 30*time.Second, "how long to measure, once all are playing")
	flags.DurationVar(&config.Warmup, "warmup", time.Second, "how long to play before measuring")
	flags.IntVar(&config.Matches, "matches", 0, "stop early once each player has played this many matches to their end")
	flags.StringVar(&f.authority, "ca", "", "a PEM certificate to trust for an https URL")
	flags.BoolVar(&f.asJSON, "json", false, "print the figures as one JSON object")
}

func (f *BotFlags) check() error {
	transport := f.config.Options.Transport
	parsed, err := url.Parse(f.config.URL)
	switch {
	case err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") || parsed.Host == "":
		return fmt.Errorf("--url is %q; it should look like http://%s", f.config.URL, server.DefaultAddr)
	case transport != client.WebSocket && transport != client.UDP && transport != client.WebTransport:
		return fmt.Errorf("--transport is %q; it can be ws, udp or wt", transport)
	case f.config.Players < 1 || f.config.AtOnce < 1 || f.config.Duration <= 0:
		return errors.New("--players, --at-once and --duration must be above zero")
	case f.config.Warmup < 0 || f.config.Matches < 0:
		return errors.New("--warmup and --matches cannot be negative")
	}
	f.config.URL = parsed.String()
	return nil
}

// Play runs the players and prints their report.
func (f *BotFlags) Play(command *cobra.Command, mode match.Mode, join swarm.Joiner) error {
	if err := f.check(); err != nil {
		return err
	}
	var hostOptions native.Options
	if f.authority != "" {
		text, err := os.ReadFile(f.authority)
		if err != nil {
			return fmt.Errorf("--ca: %w", err)
		}
		hostOptions.TLS = &tls.Config{RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
		if !hostOptions.TLS.RootCAs.AppendCertsFromPEM(text) {
			return fmt.Errorf("--ca: %s holds no PEM certificate", f.authority)
		}
	}
	ctx, stop := UntilInterrupted(command)
	defer stop()
	config := f.config
	config.Options.Mode = mode
	config.Host, config.Join, config.Progress = native.NewHost(hostOptions), join, command.ErrOrStderr()
	report, err := swarm.Run(ctx, config)
	if err != nil {
		return err
	}
	return Print(command, report, f.asJSON)
}
