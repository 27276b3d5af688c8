package workload

import (
	"errors"
	"net/http"
)

// sharedSocketBuffer holds a whole tick of packets from several thousand players. The kernel caps it at
// net.core.rmem_max and wmem_max.
const sharedSocketBuffer = 4 << 20

// Serve answers HealthPath on addr, and hands every other request to join. It returns only on failure.
func Serve(addr string, join http.HandlerFunc) error {
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+HealthPath, func(http.ResponseWriter, *http.Request) {})
	routes.Handle("/", join)
	return http.ListenAndServe(addr, routes)
}

// SharedSocket is a UDP socket that all of a server's players use.
type SharedSocket interface {
	SetReadBuffer(bytes int) error
	SetWriteBuffer(bytes int) error
}

// GrowBuffers gives every UDP server the same kernel buffers.
func GrowBuffers(socket SharedSocket) error {
	return errors.Join(socket.SetReadBuffer(sharedSocketBuffer), socket.SetWriteBuffer(sharedSocketBuffer))
}
