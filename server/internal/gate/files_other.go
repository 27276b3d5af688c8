//go:build !unix

package gate

import "math"

// FileLimit is how many descriptors the process may have open. This system sets no limit.
func FileLimit() int { return math.MaxInt32 }
