// Package version names this release of Tickwell.
package version

// Number is in the source, and not stamped by the linker, so that it goes wherever
// the source is copied. The two package.json files and a release's tag repeat it.
const Number = "0.1.0"
