package main

import (
	"net"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// expectEarlyRefusal checks for one clear line, given before any build began.
func expectEarlyRefusal(t *testing.T, command *cobra.Command, want string, arguments ...string) {
	t.Helper()
	var progress strings.Builder
	command.SetErr(&progress)
	command.SetArgs(append([]string{}, arguments...))
	command.SilenceErrors, command.SilenceUsage = true, true
	err := command.ExecuteContext(t.Context())
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%s %q gave %v, want one line with %q", command.Name(), arguments, err, want)
	}
	if progress.Len() > 0 {
		t.Errorf("%s %q began to build: %s", command.Name(), arguments, progress.String())
	}
}

func TestBuildRefusesBadArguments(t *testing.T) {
	expectEarlyRefusal(t, buildCommand(), "-o OUT")
	expectEarlyRefusal(t, buildCommand(), "use server, web, wechat, library, sdk or program", "--target", "toaster", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "--no-game is for", "--no-game", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "takes no game's folder", "--no-game", ".", "--target", "sdk", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "holds no server", "--target", "sdk", "--server", "https://play.test", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "android/arm64", "--target", "library", "--os", "plan9", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "absent is not a folder", "absent", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "writes one file", "-o", t.TempDir())
	expectEarlyRefusal(t, buildCommand(), "needs a folder", "--target", "web", "-o", "build.go")
	expectEarlyRefusal(t, buildCommand(), "for the target server", "--target", "wechat", "--os", "linux", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "both --mirror and --pubkey", "--mirror", "https://cdn.test", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "both --mirror and --pubkey", "--channel", "beta", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "64 hexadecimal digits", "--pubkey", "build.go", "-o", "out")
	expectEarlyRefusal(t, buildCommand(), "is not a URL", "--server", "play.test", "-o", "out")
}

func TestDemoRefusesABadAddressBeforeBuilding(t *testing.T) {
	busy, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = busy.Close() }()
	expectEarlyRefusal(t, demoCommand(), "with --addr", "--addr", busy.Addr().String())
	expectEarlyRefusal(t, demoCommand(), "missing port", "--addr", "8080")
}
