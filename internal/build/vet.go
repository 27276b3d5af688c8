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

// vet returns an error that lists what would make the rules go out of sync.
func (j *job) vet(ctx context.Context) error {
	findings, err := vet.CheckAfterBuild(ctx, j.game, j.compilerFlags, ".")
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
		return j.vet(ctx)
	})
	var running sync.WaitGroup
	running.Go(func() { _ = j.vetted() })
	return func() {
		cancel()
		running.Wait()
	}
}
