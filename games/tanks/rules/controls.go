package rules

import "github.com/tickwell/tickwell/sim/fixed"

// Controls is what a player does on one tick.
type Controls struct {
	// MoveX is 1 for right and MoveY is 1 for down.
	MoveX, MoveY int8 `sim:"range=-1..1"`
	Aim          Aim  `sim:"range=0..240"`
	// Fire shoots whenever the gun is loaded. Set it if the button was down at
	// any moment since the last tick, so that a short tap counts.
	Fire bool `sim:"tap"`
}

// Aim is a direction for the turret, from [AimAt]. With the zero Aim the turret
// follows the direction of movement.
type Aim uint8

const (
	// aimDirections fits in a byte and divides by eight, so that the directions
	// of movement are among them exactly.
	aimDirections = 240
	fullTurn      = 2 * int32(fixed.HalfTurn)
)

// AimAt returns the Aim nearest to an angle.
func AimAt(angle fixed.Angle) Aim {
	nearest := (int32(angle)*aimDirections + fullTurn/2) / fullTurn
	return Aim(1 + nearest%aimDirections)
}

// Turret returns where these controls point a turret that is now at current. A
// view can ask this to turn the turret before the rules have seen the input.
func (c Controls) Turret(current fixed.Angle) fixed.Angle {
	if c.Aim != 0 {
		return fixed.Angle(int32(c.Aim-1) * fullTurn / aimDirections)
	}
	if c.moving() {
		return c.heading()
	}
	return current
}

func (c Controls) moving() bool { return c.MoveX != 0 || c.MoveY != 0 }

// headings is indexed by MoveY+1 and MoveX+1, in eighths of a turn.
var headings = [3][3]fixed.Angle{
	{5, 6, 7},
	{4, 0, 0},
	{3, 2, 1},
}

func (c Controls) heading() fixed.Angle {
	return headings[c.MoveY+1][c.MoveX+1] * fixed.EighthTurn
}

// ChooseClass is the command that picks a seat's class of tank, from its next
// respawn on.
type ChooseClass struct {
	// Class is a place in [Content.Classes]. Any other number is ignored.
	Class uint8
}
