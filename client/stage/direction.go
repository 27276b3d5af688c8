package stage

import "slices"

// dragReach is how far, in logical pixels, a finger moves for a full tilt.
const dragReach = 32

// Direction is where the player steers: by WASD, the arrows, a gamepad's left stick
// or cross, or by dragging the first finger anywhere. It is at most 1 long.
func (in *Input) Direction() Point {
	axis := func(keys ...Key) float32 {
		if slices.ContainsFunc(keys, in.Held) {
			return 1
		}
		return 0
	}
	direction := in.LeftStick.Add(Point{
		X: axis("KeyD", "ArrowRight", GamepadRight) - axis("KeyA", "ArrowLeft", GamepadLeft),
		Y: axis("KeyS", "ArrowDown", GamepadDown) - axis("KeyW", "ArrowUp", GamepadUp),
	})
	if len(in.Touches) > 0 && !in.Touches[0].Ended {
		direction = direction.Add(in.Touches[0].Position.Sub(in.Touches[0].Start).Mul(1.0 / dragReach))
	}
	return direction.Mul(1 / larger(direction.Length(), 1))
}
