//go:build unix

package build

import (
	"fmt"
	"os"
	"syscall"
)

// HandOver makes this process become a built binary, so signals reach it, its
// exit code is ours, and it cannot be orphaned. It returns only on failure.
func HandOver(binary string, arguments ...string) error {
	err := syscall.Exec(binary, append([]string{binary}, arguments...), os.Environ())
	return fmt.Errorf("starting %s: %w", binary, err)
}
