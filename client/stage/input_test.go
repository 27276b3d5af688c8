package stage

import "testing"

func TestAutoRepeatIsNotANewPress(t *testing.T) {
	var input Input
	input.Press("KeyW")
	if !input.Pressed("KeyW") {
		t.Error("the first press was missed")
	}
	input.EndFrame()
	input.Press("KeyW")
	if input.Pressed("KeyW") || !input.Held("KeyW") {
		t.Error("a repeating key should be held and not pressed")
	}
}

func TestLosingFocusReleasesEverything(t *testing.T) {
	var input Input
	input.Release("KeyA")
	input.Press("KeyW")
	input.Press(PointerPrimary)
	input.EndFrame()
	input.ReleaseAll()
	if input.Held("KeyW") || input.Held(PointerPrimary) {
		t.Error("a key is still held")
	}
}
