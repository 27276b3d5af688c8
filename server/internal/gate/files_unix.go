//go:build unix

package gate

import (
	"math"
	"syscall"
)

// FileLimit is how many descriptors the process may have open.
func FileLimit() int {
	limit := syscall.Rlimit{Cur: math.MaxInt32}
	// It cannot fail for this resource.
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit)
	return int(min(limit.Cur, math.MaxInt32))
}
