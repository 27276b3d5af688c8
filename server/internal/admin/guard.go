package admin

import (
	"crypto/subtle"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/server/internal/limit"
)

// An address may get the token wrong at the rate of guesses. Beyond it, it is barred for barFor.
var guesses = limit.Rate{Burst: 20, Refill: time.Minute}

const barFor = 3 * time.Second

var (
	errNoToken = match.Refuse(match.CodeBadToken, `this needs the admin token, as "Authorization: Bearer TOKEN"`)
	errWrong   = match.Refuse(match.CodeBadToken, "that is not this server's admin token")
	errGuesses = match.Refuse(match.CodeTooFrequent, "too many wrong tokens came from this address; wait a few seconds").After(barFor)
)

// Guard admits requests that carry the admin token.
type Guard struct {
	Token     []byte
	AddressOf func(*http.Request) netip.Addr
	// Refuse answers a request with a refusal.
	Refuse func(http.ResponseWriter, *match.Refusal)
	Log    *slog.Logger

	// mutex keeps guesses that come together from all getting in before the bar.
	mutex    sync.Mutex
	guesses  *limit.Keyed[netip.Prefix]
	barred   limit.Recent[netip.Prefix, struct{}]
	warnings rate.Sometimes
}

func (g *Guard) protect(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if refusal := g.check(w, request); refusal != nil {
			g.Refuse(w, refusal)
		} else {
			handler.ServeHTTP(w, request)
		}
	})
}

func (g *Guard) check(w http.ResponseWriter, request *http.Request) *match.Refusal {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	refusal := errNoToken
	if _, token, _ := strings.Cut(request.Header.Get("Authorization"), " "); token != "" {
		refusal = g.judge(g.AddressOf(request), token)
	}
	if refusal != nil {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	return refusal
}

// judge refuses even the right token while an address is barred, or its answer
// would tell a guesser as much as ever.
func (g *Guard) judge(address netip.Addr, token string) *match.Refusal {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.guesses == nil {
		g.guesses, g.barred.Life, g.warnings.Interval = limit.NewKeyed[netip.Prefix](guesses), barFor, time.Minute
	}
	network, now := limit.Network(address), time.Now()
	if _, barred := g.barred.Get(network, now); barred {
		return errGuesses
	}
	if subtle.ConstantTimeCompare([]byte(token), g.Token) == 1 {
		return nil
	}
	if g.guesses.Take(network, now) > 0 {
		g.barred.Put(network, struct{}{}, now)
	}
	g.warnings.Do(func() { g.Log.Warn("a wrong admin token was given", "address", address) })
	return errWrong
}
