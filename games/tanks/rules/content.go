package rules

import (
	"fmt"
	"io/fs"
	"math"

	"github.com/tickwell/tickwell/sim"
	"github.com/tickwell/tickwell/sim/fixed"
)

// Content is the game's tables and its map, with seconds turned into ticks. Get
// it with sim.Content. Package content describes the files.
type Content struct {
	Match   Match
	Classes []Class
	Map     Map
}

// Match is the numbers that are the same for every tank.
type Match struct {
	Duration, Respawn, Shield sim.Tick
	// Reveal is how long a shot gives away a tank in a bush.
	Reveal sim.Tick
	// SpotDistance is how near an enemy must be to see into a bush.
	SpotDistance fixed.Num
	BaseHealth   int16
}

// Class is a kind of tank.
type Class struct {
	Name           string
	Health, Damage int16
	Reload         sim.Tick
	// Speed, ShellSpeed and HullTurn are amounts for each tick.
	Speed, ShellSpeed fixed.Num
	HullTurn          fixed.Angle
	Range             fixed.Num
}

// flightTime is how many ticks a shell takes to cover its range.
func (c *Class) flightTime() sim.Tick {
	return sim.Tick(c.Range.Div(c.ShellSpeed).Ceil())
}

// Limits on the tables, in their own units.
const (
	// maxSpeed keeps two tanks that meet head on from passing through each other.
	maxSpeed = 7
	// maxShellSpeed lets a shell be seen for a few ticks as it crosses a screen.
	maxShellSpeed = 120
	// maxHullTurn is half a turn in a tick, which reaches any heading.
	maxHullTurn = 180 * TickRate
	// maxClasses is what Tank.Class can number.
	maxClasses = math.MaxUint8 + 1
)

func load(files fs.FS) (any, error) {
	var content Content
	var err error
	if content.Classes, err = readTable(files, "tanks.json", maxClasses, readClass); err != nil {
		return nil, err
	}
	matches, err := readTable(files, "match.json", 1, readMatch)
	if err != nil {
		return nil, err
	}
	content.Match = matches[0]
	if err := content.Map.read(files, "map.json"); err != nil {
		return nil, err
	}
	return &content, nil
}

func readMatch(row *tableRow) Match {
	return Match{
		Duration:     row.ticks("duration", 1),
		Respawn:      row.ticks("respawn", 1),
		Shield:       row.ticks("shield", 0),
		Reveal:       row.ticks("reveal", 1),
		SpotDistance: row.number("spotDistance", 0, maxMapSide),
		BaseHealth:   row.whole("baseHealth", 1, math.MaxInt16),
	}
}

func readClass(row *tableRow) Class {
	class := Class{
		Name:       row.text("name"),
		Health:     row.whole("health", 1, math.MaxInt16),
		Damage:     row.whole("damage", 1, math.MaxInt16),
		Reload:     row.ticks("reload", 1),
		Speed:      row.number("speed", 1, maxSpeed) / TickRate,
		ShellSpeed: row.number("shellSpeed", 1, maxShellSpeed) / TickRate,
		HullTurn:   fixed.Degrees(row.number("hullTurn", 1, maxHullTurn) / TickRate),
		Range:      row.number("range", 1, maxMapSide),
	}
	if class.flightTime() > class.Reload*maxShellsPerTank {
		row.fail("reload", fmt.Errorf(
			"the tank would have over %d shells in the air; raise reload or shellSpeed, or lower range", maxShellsPerTank))
	}
	return class
}
