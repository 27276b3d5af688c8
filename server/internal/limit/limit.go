// Package limit holds players and addresses to rates, in bounded memory.
package limit

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickwell/tickwell/match"
)

// Rate is a burst, and how long it takes to earn all of it back.
type Rate struct {
	Burst  int
	Refill time.Duration
}

// Keyed holds each key to one rate. It is safe for concurrent use.
type Keyed[Key comparable] struct {
	rate    Rate
	mutex   sync.Mutex
	buckets Recent[Key, *rate.Limiter]
}

// NewKeyed returns a limiter that has seen no key.
func NewKeyed[Key comparable](allowed Rate) *Keyed[Key] {
	return &Keyed[Key]{rate: allowed, buckets: Recent[Key, *rate.Limiter]{Life: allowed.Refill}}
}

// Take counts one use, or returns how long to wait for it.
func (k *Keyed[Key]) Take(key Key, now time.Time) (wait time.Duration) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	every := k.rate.Refill / time.Duration(k.rate.Burst)
	bucket, found := k.buckets.Get(key, now)
	if !found {
		bucket = rate.NewLimiter(rate.Every(every), k.rate.Burst)
	}
	k.buckets.Put(key, bucket, now)
	if bucket.AllowN(now, 1) {
		return 0
	}
	return max(time.Millisecond, time.Duration((1-bucket.TokensAt(now))*float64(every)))
}

// Rule limits one kind of request.
type Rule struct {
	what     string
	players  *Keyed[string]
	networks *Keyed[netip.Prefix]
}

// NewRule takes what is limited, in the plural, for its refusals.
func NewRule(what string, player, address Rate) *Rule {
	return &Rule{what: what, players: NewKeyed[string](player), networks: NewKeyed[netip.Prefix](address)}
}

// Take counts a request against its player and then its address, where it has them.
// So one player who floods uses up nothing that the neighbours need.
func (r *Rule) Take(player string, address netip.Addr, now time.Time) *match.Refusal {
	if player != "" {
		if wait := r.players.Take(player, now); wait > 0 {
			return match.Refuse(match.CodeTooFrequent, "too many %s; wait a moment", r.what).After(wait)
		}
	}
	if address.IsValid() {
		if wait := r.networks.Take(Network(address), now); wait > 0 {
			// Many may be waiting, and the first free moment would bring them all back.
			return match.Refuse(match.CodeTooFrequent, "too many %s from this address; wait a moment", r.what).After(max(wait, time.Second))
		}
	}
	return nil
}

// Network is what one subscriber has: an IPv4 address, or an IPv6 /64.
func Network(address netip.Addr) netip.Prefix {
	const subscriberBits = 64
	address = address.Unmap()
	prefix, _ := address.Prefix(min(subscriberBits, address.BitLen()))
	return prefix
}
