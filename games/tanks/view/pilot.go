package view

import (
	"github.com/tickwell/tickwell/client"
	"github.com/tickwell/tickwell/client/stage"
	"github.com/tickwell/tickwell/games/tanks/rules"
	"github.com/tickwell/tickwell/sim/fixed"
)

var numberKeys = [...]stage.Key{"Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6"}

// pilot turns the keyboard and the pointer into controls and commands.
type pilot struct {
	pointer stage.Point
	// aiming starts when the pointer first moves. Until then the turret follows
	// the tank, so the game can be played with keys alone.
	aiming bool
}

func (p *pilot) read(input *stage.Input, field *field) rules.Controls {
	controls := rules.Controls{
		MoveX: held(input, "KeyD", "ArrowRight") - held(input, "KeyA", "ArrowLeft"),
		MoveY: held(input, "KeyS", "ArrowDown") - held(input, "KeyW", "ArrowUp"),
		Fire:  input.Held("Space") || input.Held(stage.PointerPrimary),
	}
	p.aiming = p.aiming || input.Pointer != p.pointer || input.Pressed(stage.PointerPrimary)
	p.pointer = input.Pointer
	if tank := field.ownTank(); tank != nil && p.aiming {
		offset := field.camera.ToWorld(p.pointer).Sub(toPoint(tank.Pos)).Mul(float32(fixed.One))
		controls.Aim = rules.AimAt(fixed.Atan2(fixed.Num(offset.Y), fixed.Num(offset.X)))
	}
	for class := range field.classChoices() {
		if input.Pressed(numberKeys[class]) {
			// This fails only while the room is not taking commands. The picker
			// then keeps showing the old choice, and the player presses again.
			_ = client.Send(field.session.Session, rules.ChooseClass{Class: uint8(class)})
		}
	}
	return controls
}

// held is 1 while either key is down.
func held(input *stage.Input, key, other stage.Key) int8 {
	if input.Held(key) || input.Held(other) {
		return 1
	}
	return 0
}
