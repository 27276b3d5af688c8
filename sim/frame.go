package sim

// Frame is what one Step is given besides inputs, and where its events and the
// result go.
type Frame struct {
	*Setup
	// Tick is the tick that this step makes.
	Tick Tick
	// Presence says who drives each Seat on this tick.
	Presence []Presence

	rules    *Rules
	commands []Command
	events   Events
	result   *Result
	scratch  []any
}

// Result is how a match ended.
type Result struct {
	// Winner is a team, or Draw.
	Winner int
}

// Draw is the Winner of a match that no team won.
const Draw = -1

// Finish ends the match with this step. The first call in a step counts.
func (f *Frame) Finish(result Result) {
	if f.result == nil {
		f.result = new(result)
	}
}

// Scratch returns working memory for a step, such as a spatial index: a zero T
// the first time, and later whatever an earlier step left, which after a
// rollback was not the previous tick's. Rebuild it before reading it.
func Scratch[T any](f *Frame) *T {
	for _, held := range f.scratch {
		if scratch, ok := held.(*T); ok {
			return scratch
		}
	}
	scratch := new(T)
	f.scratch = append(f.scratch, scratch)
	return scratch
}
