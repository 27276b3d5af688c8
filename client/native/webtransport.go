package native

import (
	"context"
	"strings"

	"github.com/quic-go/webtransport-go"

	"github.com/tickwell/tickwell/internal/quicsock"
)

type webTransport struct{ *quicsock.Conn }

func (h *Host) dialWebTransport(ctx context.Context, address string) (openSocket, error) {
	transport := webtransport.Transport{TLSClientConfig: h.tls}
	address, hashes, pinned := strings.Cut(address, "#")
	if pinned {
		transport.TLSClientConfig = quicsock.TrustHashes(hashes)
	}
	// The response's body is the session's own stream.
	_, session, err := transport.Dial(ctx, address, nil) //nolint:bodyclose
	if err != nil {
		return nil, err
	}
	return webTransport{quicsock.Wrap(session)}, nil
}

func (s webTransport) abandon() { s.Close() }
