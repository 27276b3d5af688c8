package update

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tickwell/tickwell/asset"
)

// run is one pass from asking the mirrors to resting on a release.
type run struct {
	*Updater
	cache   cache
	mirrors []*mirror
	// requests counts the downloads in flight.
	requests int
	// askingEnds is when mirrors that have not answered are left behind.
	askingEnds time.Duration
	// trusted spares checking one signature for each mirror that sends it.
	trusted map[string]*asset.Manifest
}

// edition is a version in a quality tier: what the updater switches between.
type edition struct {
	manifest *asset.Manifest
	tier     string
}

func (e edition) equals(other edition) bool {
	return other.manifest != nil && e.tier == other.tier &&
		e.manifest.Version == other.manifest.Version && e.manifest.List == other.manifest.List
}

func newRun(updater *Updater) *run {
	started := &run{Updater: updater, cache: newCache(&updater.config), trusted: map[string]*asset.Manifest{}}
	for _, url := range updater.config.Mirrors {
		started.mirrors = append(started.mirrors, newMirror(url))
	}
	return started
}

func (r *run) do(t *task) {
	err := r.survey(t)
	for _, candidate := range r.candidates() {
		if r.release != nil && candidate.equals(r.release.edition) {
			break
		}
		release, failure := r.install(t, candidate)
		if failure == nil {
			r.release, err = release, errors.Join(err, r.cache.unsaved)
			break
		}
		err = errors.Join(err, fmt.Errorf("version %d: %w", candidate.manifest.Version, failure))
	}
	r.status.Phase, r.status.Err, r.checkDue = Ready, err, r.release == nil
	if r.release == nil {
		r.status.Phase = Failed
	}
}

// candidates lists what to try, best first. It ends with what the device has,
// and holds nothing below that.
func (r *run) candidates() (list []edition) {
	have := r.cache.current
	if r.release != nil && (!r.checkDue || r.config.Unsigned || !r.cache.isAhead(r.release.manifest)) {
		have = r.release.edition
	}
	if built := r.config.BuiltWith; built != "" && r.release == nil && have.manifest != nil && have.manifest.List.MirrorPath() != built {
		have = edition{}
	}
	add := func(candidate edition) {
		if slices.ContainsFunc(list, candidate.equals) {
			return
		}
		place := 0
		for place < len(list) && (r.config.Unsigned || list[place].manifest.Version >= candidate.manifest.Version) {
			place++
		}
		list = slices.Insert(list, place, candidate)
	}
	for _, mirror := range r.mirrors {
		if offer := mirror.offer; offer != nil && (have.manifest == nil || r.config.Unsigned || offer.Version > have.manifest.Version) {
			add(edition{offer, r.config.Tier})
		}
	}
	if have.manifest != nil {
		add(edition{have.manifest, r.config.Tier})
		// With no network, the tier that is there beats none.
		add(edition{have.manifest, cmp.Or(have.tier, r.config.Tier)})
	}
	return list
}

// trust reads a manifest, and refuses it unless it was signed for this game and channel.
func (r *run) trust(file []byte) (*asset.Manifest, error) {
	if known := r.trusted[string(file)]; known != nil {
		return known, nil
	}
	manifest, err := asset.ParseManifest(file)
	switch {
	case err != nil:
		return nil, err
	case r.config.Unsigned:
	case manifest.Game != r.config.Game || manifest.Channel != r.config.Channel:
		return nil, fmt.Errorf("the manifest is for the game %q and the channel %q, not %q and %q",
			manifest.Game, manifest.Channel, r.config.Game, r.config.Channel)
	case !slices.ContainsFunc(r.keys, manifest.SignedBy):
		return nil, errors.New("the manifest's signature is not by a trusted key")
	}
	r.trusted[string(file)] = manifest
	return manifest, nil
}
