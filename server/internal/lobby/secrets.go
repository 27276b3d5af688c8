package lobby

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tickwell/tickwell/match"
	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
	"github.com/tickwell/tickwell/sim/layout"
)

// secretiveWorlds caches hasSecrets.
var secretiveWorlds sync.Map

// chooseMode fills in a plan's mode, and checks it. A client that runs the rules has the
// whole world, so a game with secret fields is played in state sync alone.
func (l *Lobby) chooseMode(wanted *plan, rules *sim.Rules) *match.Refusal {
	world := rules.Types().World
	secretive, known := secretiveWorlds.Load(world)
	if !known {
		secretive = hasSecrets(world)
		secretiveWorlds.Store(world, secretive)
	}
	if secretive.(bool) {
		if wanted.Mode = cmp.Or(wanted.Mode, match.State); wanted.Mode != match.State {
			return match.Refuse(match.CodeUnknownMode, "%q has fields tagged secret, which only the mode %q keeps from clients", rules.Name, match.State)
		}
	}
	wanted.Mode = cmp.Or(wanted.Mode, l.config.Mode)
	if err := wanted.Mode.CheckOnline(); err != nil {
		return match.Refuse(match.CodeUnknownMode, "%v", err)
	}
	return nil
}

// hasSecrets passes over the tags within a fixed.Rand, which nearly every game has.
func hasSecrets(part reflect.Type) bool {
	switch entity := layout.EntityOf(part); {
	case entity != nil:
		return hasSecrets(entity)
	case part.Kind() == reflect.Array:
		return hasSecrets(part.Elem())
	case part.Kind() != reflect.Struct || part == reflect.TypeFor[fixed.Rand]():
		return false
	}
	for field := range part.Fields() {
		tags := strings.Fields(strings.ReplaceAll(field.Tag.Get("sim"), ",", " "))
		if slices.Contains(tags, "secret") || hasSecrets(field.Type) {
			return true
		}
	}
	return false
}
