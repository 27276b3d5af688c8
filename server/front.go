package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/match/api"
	"github.com/tickwell/tickwell/server/internal/auth"
	"github.com/tickwell/tickwell/server/internal/lobby"
)

// The defaults of Players.
const (
	DefaultBackfill       = 30 * time.Second
	DefaultOldContent     = 10 * time.Minute
	DefaultRatingWindow   = 100
	DefaultRatingWidening = 100
	// DefaultPerAddress is high because carriers put thousands behind one address.
	DefaultPerAddress = 10_000
)

// Players says who may play, and how they are brought together. With the zero
// Players anyone may, as a guest, from the server's own page or a native client.
//
// The hooks run on requests' goroutines, many at once, and may block. The text of an
// error that one returns is shown to the player.
type Players struct {
	NoGuests bool
	// JWTKey checks the studio's JWTs: a public key in PEM, or a shared secret.
	JWTKey []byte
	// JWTAudience, if set, must be in each JWT's "aud". Without it, a JWT that has one is refused.
	JWTAudience string
	// WeChatAppID and WeChatSecret let WeChat's users sign in.
	WeChatAppID, WeChatSecret string
	// WeChatURL replaces WeChat's own jscode2session, as with a proxy or a stand-in.
	WeChatURL string

	// JoinData, if set, has the last word on a seat's join data, given what the client
	// asked for. Without it a JWT's data is used, and a client's only on a server that
	// has no JWTKey.
	JoinData func(ctx context.Context, player api.Account, game string, asked []byte) ([]byte, error)
	// ModerateProfile and ModerateChat, if set, pass, alter or refuse what a player sends.
	ModerateProfile func(ctx context.Context, player api.Account, profile api.Profile) (api.Profile, error)
	ModerateChat    func(ctx context.Context, player api.Account, text string) (string, error)
	// Residents, if set, returns the bots that live in each instance of an open room.
	// It must give the same ones each time.
	Residents func(game, room string) []api.Profile
	// Portraits, if set, answers the paths that start with api.PathPortraits.
	Portraits http.Handler
	// PortraitOrigins are where else portraits may be, such as https://img.example.com.
	PortraitOrigins []string

	// RatingWindow is the difference in rating that a player accepts at first, and
	// RatingWidening what each second of waiting adds.
	RatingWindow, RatingWidening int
	// Backfill is for how long a quick match gives its bots' seats to newcomers. A
	// negative one is never.
	Backfill time.Duration
	// OldContent is for how long after SetGames those who have the content before it can
	// still start matches together. A negative one is not at all.
	OldContent time.Duration
	// UnknownContent, if set, is called when a client has a game's rules with content
	// that the server lacks, which may be a new release. It must not block.
	UnknownContent func()

	// PublicURL is where clients reach this one server, for its tickets. Without it,
	// they use the URL that they asked for the ticket at.
	PublicURL string
	// Origins are the other sites whose pages may use the server, or "*" for all.
	Origins []string
	// TrustedProxies are the only peers whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	// PerAddress is how many players one address may have, which scales its rate limits.
	PerAddress int
}

// front is the part of a server that leads players to their seats.
type front struct {
	authority *auth.Authority
	// studio and weChat are nil if there is no such sign-in.
	studio    *auth.Studio
	weChat    *auth.WeChat
	limits    limits
	downloads *downloads
	lobby     *lobby.Lobby
	games     gameShelf
}

func (p *Players) complete() error {
	p.Backfill, p.PerAddress = cmp.Or(p.Backfill, DefaultBackfill), cmp.Or(p.PerAddress, DefaultPerAddress)
	p.RatingWindow, p.RatingWidening = cmp.Or(p.RatingWindow, DefaultRatingWindow), cmp.Or(p.RatingWidening, DefaultRatingWidening)
	p.OldContent = cmp.Or(p.OldContent, DefaultOldContent)
	switch {
	case min(p.RatingWindow, p.RatingWidening, p.PerAddress) < 0:
		return errors.New("the rating window, its widening and the players for each address cannot be negative")
	case (p.WeChatAppID == "") != (p.WeChatSecret == ""):
		return errors.New("WeChat's app id and secret go together")
	}
	return p.tidyOrigins()
}

func (s *Server) openFront(secret []byte) (err error) {
	config, players := &s.config, &s.config.Players
	if err = players.complete(); err != nil {
		return err
	}
	if players.JWTKey != nil {
		if s.studio, err = auth.NewStudio(players.JWTKey, players.JWTAudience); err != nil {
			return fmt.Errorf("the JWT key: %w", err)
		}
	}
	if players.WeChatAppID != "" {
		s.weChat = &auth.WeChat{URL: cmp.Or(players.WeChatURL, auth.WeChatURL), AppID: players.WeChatAppID, Secret: players.WeChatSecret, Log: config.Log}
	}
	s.authority, s.limits, s.downloads = auth.New(secret), newLimits(players.PerAddress), newDownloads()
	if err = os.WriteFile(filepath.Join(config.DataDir, "backend-token"), []byte(s.authority.BackEndToken+"\n"), 0o600); err != nil {
		return err
	}
	s.games.current = config.Games
	relay := cmp.Or(config.Relay, new(Relay))
	s.lobby = lobby.New(lobby.Config{
		Host: lobbyHost{s}, Authority: s.authority, Rules: s.rulesFor, RelayTeams: relay.Teams, RelayTickRate: relay.TickRate,
		Mode: config.Mode, TicksPerTurn: config.TicksPerTurn, FillAfter: config.FillAfter, Backfill: players.Backfill,
		RatingWindow: players.RatingWindow, RatingWidening: players.RatingWidening,
		JoinData: s.joinData, Residents: players.Residents, Matched: s.monitor.QueueTime.Observe,
	})
	s.monitor.Gauge("waiting_players", "Players in the queues for quick matches.", func() float64 { return float64(s.lobby.Waiting()) })
	return nil
}

func (s *Server) forgetRoom(header *match.Header) { s.lobby.Forget(header.ID) }

func (s *Server) closeFront() { s.lobby.Close() }
