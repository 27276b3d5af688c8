package build

import "errors"

// HandOver exists here so that the whole module can be checked as WebAssembly,
// which cannot start processes.
func HandOver(string, ...string) error { return errors.ErrUnsupported }
