package stage

// Key is a pointer button or a place on the keyboard, whatever its layout. Keys
// have the names of the web's KeyboardEvent.code, such as "KeyW", "Digit1",
// "ArrowUp", "Space", "Enter" and "Escape".
type Key string

// The pointer's buttons. A touch counts as the primary one.
const (
	PointerPrimary   Key = "PointerPrimary"
	PointerSecondary Key = "PointerSecondary"
)

// Input is the state of the keyboard and the pointer. A host reports events
// between frames, and the game reads the sum of them. The zero value is ready.
type Input struct {
	// Pointer is where the pointer last was, in logical pixels.
	Pointer Point

	keys map[Key]keyState
}

type keyState struct{ down, pressed bool }

// Held reports whether a key is down. A key that was pressed and released
// between two frames is held for one frame, so that a quick tap is not lost.
func (in *Input) Held(key Key) bool {
	state := in.keys[key]
	return state.down || state.pressed
}

// Pressed reports whether a key went down since the last frame.
func (in *Input) Pressed(key Key) bool { return in.keys[key].pressed }

// Press records that a key went down. The keyboard's auto-repeat is ignored.
func (in *Input) Press(key Key) {
	if in.keys == nil {
		in.keys = map[Key]keyState{}
	}
	if !in.keys[key].down {
		in.keys[key] = keyState{down: true, pressed: true}
	}
}

// Release records that a key went up.
func (in *Input) Release(key Key) {
	if state, ok := in.keys[key]; ok {
		in.keys[key] = keyState{pressed: state.pressed}
	}
}

// ReleaseAll lets go of every key. A host calls it on losing the focus, after
// which it would never hear of the releases.
func (in *Input) ReleaseAll() {
	for key := range in.keys {
		in.Release(key)
	}
}

// EndFrame forgets the presses that the game has now seen.
func (in *Input) EndFrame() {
	for key, state := range in.keys {
		in.keys[key] = keyState{down: state.down}
	}
}
