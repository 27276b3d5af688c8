// Command rollback times a rollback of the tank game by 8 ticks: natively, and as WebAssembly in Node, whose
// engine is Chromium's.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tickwell/tickwell/bench/internal/toolchain"
)

func main() {
	if err := compare(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func compare(ctx context.Context) error {
	dir, err := toolchain.BenchDir(ctx)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "rollback")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	wasm := filepath.Join(scratch, "probe.wasm")
	for _, command := range [][]string{
		{"go", "run", "./rollback/probe"},
		{"env", "GOOS=wasip1", "GOARCH=wasm", "go", "build", "-o", wasm, "./rollback/probe"},
		{"node", "--no-warnings", "rollback/run.mjs", wasm},
	} {
		printed, err := toolchain.Output(ctx, dir, command[0], command[1:]...)
		if err != nil {
			return err
		}
		if printed != "" {
			fmt.Println(printed)
		}
	}
	return nil
}
