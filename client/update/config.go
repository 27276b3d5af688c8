package update

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/tickwell/tickwell/asset"
	"github.com/tickwell/tickwell/client/fetch"
)

// The defaults of a Config.
const (
	DefaultGame    = "game"
	DefaultChannel = "live"
	// DefaultQuota is half of what WeChat gives a mini-game.
	DefaultQuota = 100 << 20
	// DefaultRequests leaves the game two of WeChat's ten.
	DefaultRequests = 8
)

// Host is the clock and the network. Every client.Host is one.
type Host interface {
	Now() time.Duration
	fetch.Fetcher
}

// Source says which releases to take, and from where.
type Source struct {
	Game    string `json:"game,omitempty"`
	Channel string `json:"channel,omitempty"`
	// Mirrors are the URLs of copies of what `tickwell release publish` wrote.
	Mirrors []string `json:"mirrors,omitempty"`
	// Keys are the texts of .pub files. A signature by any of them is good.
	Keys []string `json:"keys,omitempty"`
	// Unsigned takes whichever version one mirror offers, with no keys. It is for
	// a mirror that is trusted anyway, because the game's own code comes from it.
	Unsigned bool `json:"unsigned,omitempty"`
	// BuiltWith, if set, is the path in a mirror of the list of files that the program was
	// built with. Without its mirror, it starts from no other version in the cache, which
	// may be another build's.
	BuiltWith string `json:"built_with,omitempty"`
}

// Config describes an updater. It needs a Source, a Host and a Storage.
type Config struct {
	Source
	Host    Host
	Storage Storage
	// Tier is the quality tier to fetch. If it is empty, all are fetched.
	Tier string
	// Quota is the most bytes of files to keep in the storage. A release that does
	// not fit beside the one before it is used, but not kept.
	Quota int64
	// Requests is the most that are made at once.
	Requests int
	// Token is a bearer token for private mirrors.
	Token string

	// Patient has even the first check wait for slow mirrors, as suits a program
	// that no player is waiting for.
	Patient bool
	// OnDisk verifies files and leaves them in the storage, so that a release can
	// be larger than memory. Read them by way of [Release.Stored].
	OnDisk bool
	// Accept, if set, sees a release before the switch to it, and can refuse it.
	Accept func(files fs.FS) error
	// OnFault, if set, is told each time that a mirror fails.
	OnFault func(mirror string, err error)
}

// Check reports what [New] would find wrong with the source.
func (s Source) Check() error {
	_, err := s.complete()
	return err
}

func (s *Source) complete() (keys []ed25519.PublicKey, err error) {
	s.Game, s.Channel = cmp.Or(s.Game, DefaultGame), cmp.Or(s.Channel, DefaultChannel)
	switch {
	case len(s.Mirrors) == 0 || len(s.Mirrors) > DefaultRequests:
		return nil, fmt.Errorf("there are %d mirrors; there can be 1 to %d", len(s.Mirrors), DefaultRequests)
	case s.Unsigned && len(s.Mirrors)+len(s.Keys) > 1:
		return nil, errors.New("unsigned content comes from one mirror, with no keys")
	case !s.Unsigned && len(s.Keys) == 0:
		return nil, errors.New("the updater needs a public key")
	}
	for _, text := range s.Keys {
		key, err := asset.ParseKey(text)
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	return keys, errors.Join(asset.CheckName(s.Game), asset.CheckName(s.Channel))
}

func (c *Config) complete() (keys []ed25519.PublicKey, err error) {
	c.Quota, c.Requests = cmp.Or(c.Quota, DefaultQuota), cmp.Or(c.Requests, DefaultRequests)
	switch {
	case c.Host == nil || c.Storage == nil:
		return nil, errors.New("the updater needs a host and a storage")
	case c.Requests < len(c.Mirrors):
		return nil, fmt.Errorf("%d mirrors cannot all be asked with %d requests at once", len(c.Mirrors), c.Requests)
	case c.Tier != "" && asset.TierOf(c.Tier+"/") != c.Tier:
		return nil, fmt.Errorf("%q is not a quality tier", c.Tier)
	}
	return c.Source.complete()
}
