package server

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server/internal/limit"
)

// limits hold a player to several times what a person does, and an address to what
// all the players that it may have do at once.
type limits struct {
	signIns, requests, guesses, chat, profiles, resumes, links, openings *limit.Rule
	// failing are the players whose resumes have failed too often.
	failing *limit.Recent[string, *match.Refusal]
}

func newLimits(perAddress int) limits {
	each := func(burst int, refill time.Duration) limit.Rate {
		return limit.Rate{Burst: max(1, burst), Refill: refill}
	}
	return limits{
		signIns:  limit.NewRule("sign-ins", each(20, time.Minute), each(perAddress, time.Minute)),
		requests: limit.NewRule("requests", each(100, 10*time.Second), each(5*perAddress, 10*time.Second)),
		// At five guesses a second, an address finds one of 1,000 live codes in two days.
		guesses:  limit.NewRule("room codes", each(20, 200*time.Second), each(perAddress/10, 200*time.Second)),
		chat:     limit.NewRule("lines of chat", each(5, 5*time.Second), each(perAddress, 5*time.Second)),
		profiles: limit.NewRule("changes of profile", each(10, 10*time.Second), each(perAddress, 10*time.Second)),
		resumes:  limit.NewRule("resumes", each(400, 10*time.Second), limit.Rate{}),
		failing:  &limit.Recent[string, *match.Refusal]{Life: time.Second},
		links:    limit.NewRule("connections", each(50, 50*time.Second), limit.Rate{}),
		openings: limit.NewRule("connections", limit.Rate{}, each(2*perAddress, time.Minute)),
	}
}

// addressOf returns the client's address. Each trusted proxy adds its own peer to the
// end of X-Forwarded-For, and all before that is the client's to make up.
func (s *Server) addressOf(request *http.Request) netip.Addr {
	address := parseAddress(request.RemoteAddr)
	if !s.isProxy(address) {
		return address
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(request.Header.Values("X-Forwarded-For"), ","), ",")) {
		forwarded := parseAddress(strings.TrimSpace(hop))
		if !forwarded.IsValid() || !s.isProxy(address) {
			break
		}
		address = forwarded
	}
	return address
}

// parseAddress takes one with or without a port.
func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

func (s *Server) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(s.config.Players.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(address) })
}
