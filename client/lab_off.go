//go:build !(wasip1 && tickwell_lab)

package client

import "github.com/tickwell/tickwell/sim"

// Only `tickwell dev` and `tickwell demo` build lab_wasip1.go in place of these.

func labOptions(_ *sim.Rules, options Options) Options { return options }

func labWatch(*Session) {}

func labInterrupted(options Options, found bool) (Options, bool) { return options, found }
