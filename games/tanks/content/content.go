// Package content holds the tank game's numbers and its map. Package rules
// reads and checks them. Lengths are in tiles and times in seconds.
//
// tanks.json has a row for each class of tank. A team's seats start with the
// classes in turn.
//
//	name        what the class is called
//	health      how much damage destroys it
//	speed       tiles a second
//	hullTurn    degrees a second; for looks, since a tank drives off at once
//	reload      time between shots
//	damage      what one shell takes from a tank or a base
//	shellSpeed  tiles a second
//	range       how far a shell flies
//
// match.json has one row.
//
//	duration      the length of a match
//	baseHealth    how much damage destroys a base
//	respawn       how long a destroyed tank waits
//	shield        how long a new tank takes no damage
//	reveal        how long a shot gives away a tank in a bush
//	spotDistance  how near an enemy sees into a bush
//
// map.json has rows of symbols, and a legend that says whether each stands for
// ground, brick, steel, water or bush. The outermost tiles are steel. Its
// objects stand on ground or in a bush at x and y, counted from 0 at the top
// left. Teams 0 and 1 each have three of kind "spawn", and one of kind "base",
// which covers two tiles by two from there.
package content

import "embed"

// Files is the content, to pass to the game's Compile.
//
//go:embed *.json
var Files embed.FS
