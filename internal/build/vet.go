package build

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/tickwell/tickwell/internal/vet"
)

var errFindings = errors.New("the rules may go out of sync")

// Vet returns an error that lists what would make a game's rules go out of sync.
func Vet(ctx context.Context, game string) error {
	findings, err := vet.Check(ctx, game, ".")
	if len(findings) > 0 {
		return fmt.Errorf("%w:\n%s", errFindings, strings.Join(findings, "\n"))
	}
	return err
}

// startVet checks the rules of a build that may be shipped, while that goes on.
func (j *job) startVet(ctx context.Context) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	j.vetted = sync.OnceValue(func() error {
		if j.Quick {
			return nil
		}
		return Vet(ctx, j.game)
	})
	var running sync.WaitGroup
	running.Go(func() { _ = j.vetted() })
	return func() {
		cancel()
		running.Wait()
	}
}
