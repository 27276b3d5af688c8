package server_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/native"
	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server"
)

// A relay with rooms of one, and a client that sends it an input.
func Example() {
	data, _ := os.MkdirTemp("", "relay")
	defer os.RemoveAll(data)
	node, err := server.Listen(server.Config{
		Relay: &server.Relay{TickRate: 20, Teams: []int{1}},
		Addr:  "127.0.0.1:0", DataDir: data, Log: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		panic(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		defer stop()
		var echoed string
		player := client.New(native.NewHost(native.Options{}), node.URL())
		session := player.Relay(match.Game{Name: "echo", Version: "1"}, client.Options{
			OnFrame: func(frame *client.Frame) { echoed = string(frame.Inputs[0]) },
		})
		session.SetInput([]byte("hello"))
		for echoed == "" && session.Err() == nil {
			session.Update()
			time.Sleep(time.Second / 60)
		}
		session.Leave()
		fmt.Println(echoed)
	}()
	fmt.Println(node.Run(ctx))
	// Output:
	// hello
	// <nil>
}
