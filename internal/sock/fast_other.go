//go:build !linux

package sock

var fastestLayer Layer = portableLayer{}
