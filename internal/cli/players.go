package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tickwell/tickwell/internal/files"
	"github.com/tickwell/tickwell/server"
)

// playerFlags say who may play, and how they are brought together. Secrets come from
// files, because anyone on the machine can read a command line.
type playerFlags struct {
	jwtKeyFile, weChatSecretFile string
	proxies                      []string
}

// add takes the defaults from what a game's main has put in the config.
func (f *playerFlags) add(flags *pflag.FlagSet, config *server.Config) {
	players := &config.Players
	flags.DurationVar(&config.FillAfter, "fill-after", server.DefaultFillAfter, "how long a player waits for others before the match starts without them")
	flags.DurationVar(&players.Backfill, "backfill", cmp.Or(players.Backfill, server.DefaultBackfill), "for how long a quick match gives its bots' seats to newcomers")
	flags.IntVar(&players.RatingWindow, "rating-window", cmp.Or(players.RatingWindow, server.DefaultRatingWindow), "the difference in rating that a player accepts at first")
	flags.IntVar(&players.RatingWidening, "rating-widening", cmp.Or(players.RatingWidening, server.DefaultRatingWidening), "what each second of waiting adds to that")

	flags.BoolVar(&players.NoGuests, "no-guests", players.NoGuests, "let only those play who sign in with a JWT or WeChat, or have a back end's ticket")
	flags.StringVar(&f.jwtKeyFile, "jwt-key", "", "a file with the public key, in PEM, or the shared secret of the studio's JWTs")
	flags.StringVar(&players.JWTAudience, "jwt-audience", players.JWTAudience, `what must be in each JWT's "aud"`)
	flags.StringVar(&players.WeChatAppID, "wechat-app-id", players.WeChatAppID, "the mini-game's id, for WeChat sign-in")
	flags.StringVar(&f.weChatSecretFile, "wechat-secret", "", "a file with the mini-game's secret")
	flags.StringVar(&players.WeChatURL, "wechat-url", players.WeChatURL, "where to exchange WeChat's codes (default: WeChat's jscode2session)")

	flags.StringVar(&players.PublicURL, "public-url", players.PublicURL, "where clients reach this one server, for its tickets (default: where they asked for the ticket)")
	flags.StringSliceVar(&players.Origins, "origin", players.Origins, "another site whose pages may use the server, such as https://example.com, or * for all")
	flags.StringSliceVar(&players.PortraitOrigins, "portrait-origin", players.PortraitOrigins, "another site that portraits may be at")
	flags.StringSliceVar(&f.proxies, "trusted-proxy", nil, "an address or network, such as 10.0.0.0/8, whose X-Forwarded-For is believed")
	flags.IntVar(&players.PerAddress, "players-per-address", cmp.Or(players.PerAddress, server.DefaultPerAddress), "how many players one address may have, which scales its rate limits")
}

func (f *playerFlags) apply(config *server.Config) (err error) {
	players := &config.Players
	// To a Config, zero means the default, which is not what these flags would say.
	if min(players.RatingWindow, players.RatingWidening, players.PerAddress) < 1 {
		return errors.New("--rating-window, --rating-widening and --players-per-address must be above zero")
	}
	if players.Backfill == 0 {
		players.Backfill = -1
	}
	if f.jwtKeyFile != "" {
		if players.JWTKey, err = readSecret("--jwt-key", f.jwtKeyFile); err != nil {
			return err
		}
	}
	if f.weChatSecretFile != "" {
		secret, err := readSecret("--wechat-secret", f.weChatSecretFile)
		if err != nil {
			return err
		}
		players.WeChatSecret = string(secret)
	}
	for _, text := range f.proxies {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			network = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
		} else if err != nil {
			return fmt.Errorf("--trusted-proxy is %q; it should look like 10.0.0.1 or 10.0.0.0/8", text)
		}
		players.TrustedProxies = append(players.TrustedProxies, network)
	}
	return nil
}

// readSecret never quotes the path, which may be the secret itself by mistake.
func readSecret(flag, path string) ([]byte, error) {
	text, err := files.Read(path, files.MaxKeyMiB)
	if err != nil {
		return nil, fmt.Errorf("%s takes the path of a file: %w", flag, errors.Unwrap(err))
	}
	secret := strings.TrimSpace(strings.TrimPrefix(string(text), "\uFEFF"))
	if secret == "" || strings.Contains(secret, "\x00") {
		return nil, fmt.Errorf("%s: the file is empty, or is not UTF-8 text", flag)
	}
	return []byte(secret), nil
}
