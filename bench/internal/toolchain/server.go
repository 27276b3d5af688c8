package toolchain

import (
	"context"
	"log/slog"
	"os"

	"github.com/tickwell/tickwell/server"
)

// Serve runs a Tickwell server in this process, on loopback, until stop is called.
func Serve(config server.Config) (url string, stop func(), err error) {
	config.Addr, config.Loops, config.Log = "127.0.0.1:0", 1, slog.New(slog.DiscardHandler)
	if config.DataDir, err = os.MkdirTemp("", "tickwell-bench"); err != nil {
		return "", nil, err
	}
	node, err := server.Listen(config)
	if err != nil {
		return "", nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- node.Run(ctx) }()
	return node.URL(), func() {
		cancel()
		<-stopped
		_ = os.RemoveAll(config.DataDir)
	}, nil
}
