package cli

import (
	"context"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/tickwell/tickwell/server"
)

func TestTheGreetingNamesThePublicURL(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	flags := ServeFlags{Alongside: func(context.Context, *server.Server) { stop() }}
	flags.Config.Relay = &server.Relay{TickRate: 20, Teams: []int{1}}
	command, printed := &cobra.Command{RunE: func(command *cobra.Command, _ []string) error { return flags.Serve(command, "Play at") }}, new(strings.Builder)
	flags.Add(command)
	command.SetArgs([]string{"--addr", "127.0.0.1:0", "--data", t.TempDir(), "--public-url", "https://play.example.com"})
	command.SetOut(printed)
	command.SetErr(io.Discard)
	if err := command.ExecuteContext(ctx); err != nil || printed.String() != "Play at https://play.example.com\n" {
		t.Errorf("got %q, %v", printed, err)
	}
}
