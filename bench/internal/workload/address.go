package workload

import (
	"errors"
	"fmt"
	"net"
)

const portAttempts = 10

// FreeAddress finds a port that is free for both TCP and UDP.
func FreeAddress() (string, error) {
	var lastErr error
	for range portAttempts {
		stream, err := net.Listen("tcp4", "127.0.0.1:0")
		if err != nil {
			return "", err
		}
		addr := stream.Addr().String()
		packets, err := net.ListenPacket("udp4", addr)
		if lastErr = errors.Join(err, stream.Close()); err == nil {
			return addr, errors.Join(lastErr, packets.Close())
		}
	}
	return "", fmt.Errorf("find a free port: %w", lastErr)
}
