package build

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestABuildToShipRefusesCarelessRules(t *testing.T) {
	t.Parallel()
	game := runnableGame()
	game["toolkit/sim/game.go"] = "package sim\ntype Game struct{ Step func() }\n"
	game["game/careless.go"] = "package main\nimport \"" + simPackage + "\"\nvar ticks int\nvar _ = sim.Game{Step: func() { ticks++ }}\n"
	options := Options{Game: filepath.Join(writeTree(t, game), "game"), Cache: t.TempDir()}
	output := filepath.Join(t.TempDir(), "out")
	_, serverErr := Server(t.Context(), options, output)
	for target, err := range map[string]error{"server": serverErr, "program": Program(t.Context(), options, output)} {
		if err == nil || !strings.Contains(err.Error(), "careless.go:4: the global ticks") {
			t.Errorf("building the %s gave %v", target, err)
		}
	}
	if _, err := os.Stat(output); err == nil {
		t.Error("something was built")
	}
}
