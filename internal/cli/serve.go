package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tickwell/tickwell/server"
)

// ServeFlags are the flags that `tickwell relay` and a game's serve share.
type ServeFlags struct {
	Config server.Config
	// Prepare, if set, may change the finished configuration.
	Prepare func(ctx context.Context, config *server.Config) error
	// Alongside, if set, runs on a goroutine of its own while the server does.
	Alongside func(ctx context.Context, node *server.Server)

	players          playerFlags
	operator         operatorFlags
	replayQuotaMebis int64
}

// Add defines the flags. Each of the command's flags can then also be set by a
// TICKWELL_* variable.
func (f *ServeFlags) Add(command *cobra.Command) {
	flags, config := command.Flags(), &f.Config
	flags.StringVar(&config.Addr, "addr", server.DefaultAddr, "the host and port to listen on")
	flags.IntVar(&config.UDPPort, "udp-port", 0, "the first UDP port, of one for each loop and one for WebTransport (default: the first free ones from --addr's port)")
	flags.StringVar(&config.DataDir, "data", server.DefaultDataDir, "the folder for the server's secrets, journal and replays")
	flags.Int64Var(&f.replayQuotaMebis, "replay-quota", server.DefaultReplayQuota>>20, "MiB of replays beyond which the oldest are deleted")
	flags.DurationVar(&config.SpectatorDelay, "spectator-delay", server.DefaultSpectatorDelay, "how far behind spectators are, where the game hides things")
	flags.IntVar(&config.TicksPerTurn, "ticks-per-turn", 1, "how many ticks share a packet")
	flags.IntVar(&config.Loops, "loops", 0, "how many cores run rooms (default: all)")
	flags.IntVar(&config.MaxRooms, "max-rooms", 0, fmt.Sprintf("refuse matches beyond this many (default %d for each loop)", server.DefaultRoomsPerLoop))
	flags.BoolVar(&config.Portable, "portable", false, "use the socket layer of macOS and Windows on Linux too")
	addClusterFlags(flags, config)
	f.players.add(flags, config)
	f.operator.add(flags, config)
	command.Long += "\n\nEach flag can also be set by a variable: --udp-port by TICKWELL_UDP_PORT."
	command.PreRunE = func(*cobra.Command, []string) error { return readEnvironment(flags) }
}

func readEnvironment(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(flag *pflag.Flag) {
		name := "TICKWELL_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed && err == nil {
			if err = flags.Set(flag.Name, value); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
			}
		}
	})
	return err
}

// Serve runs the server until it is interrupted, or has drained after SIGTERM. Once it has its ports, it
// prints the greeting and its URL.
func (f *ServeFlags) Serve(command *cobra.Command, greeting string) error {
	config := f.Config
	config.ReplayQuota, config.BlameCrashes = f.replayQuotaMebis<<20, true
	// To a Config, zero means the default, which is not what these flags would say.
	if config.FillAfter <= 0 || config.TicksPerTurn < 1 || config.ReplayQuota < 1 || config.DrainTimeout <= 0 {
		return errors.New("--fill-after, --ticks-per-turn, --replay-quota and --drain-timeout must be above zero")
	}
	if config.SpectatorDelay == 0 {
		config.SpectatorDelay = -1
	}
	if err := errors.Join(f.players.apply(&config), f.operator.apply(&config, command.ErrOrStderr())); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt)
	defer stop()
	if f.Prepare != nil {
		if err := f.Prepare(ctx, &config); err != nil {
			return err
		}
	}
	node, err := server.Listen(config)
	if err != nil {
		return err
	}
	drainOnTerm(ctx, node, stop)
	fmt.Fprintln(command.OutOrStdout(), greeting, cmp.Or(config.Players.PublicURL, node.URL()))
	if f.Alongside != nil {
		go f.Alongside(ctx, node)
	}
	return node.Run(ctx)
}

// drainOnTerm has the first SIGTERM drain the server, and the second stop it.
func drainOnTerm(ctx context.Context, node *server.Server, stop func()) {
	terms := make(chan os.Signal, 1)
	signal.Notify(terms, syscall.SIGTERM)
	go func() {
		defer signal.Stop(terms)
		for _, act := range []func(){node.Drain, stop} {
			select {
			case <-terms:
				act()
			case <-ctx.Done():
			}
		}
	}()
}
