// Package sim is what a game's rules are written against.
//
// A [Game] is a state type, an input type and two functions. The same rules
// then run offline, in lockstep, with rollback and on the server, so they must
// be deterministic: use package fixed for fractions and random numbers, and
// keep everything that changes in the state.
//
// State, inputs, commands and events are plain structs of sized integers,
// bools, fixed-point numbers and arrays. The state may also hold a [Pool] for
// each kind of entity. Struct tags say the rest. A tag on a struct or an array
// covers all that it holds, and several are joined by commas:
//
//	`sim:"cap=64"`       a pool's capacity
//	`sim:"range=-1..1"`  an input or a command outside it is refused
//	`sim:"tap"`          a button: merged into the next tick when late, and
//	                     cleared when an input is repeated
//	`sim:"owner"`        the Seat that an entity or an event belongs to, which
//	                     always sees the entity, and predicts both in state sync
//	`sim:"secret"`       is zero in what a player is shown
//	`sim:"smooth"`       is drawn between ticks, and eased after a correction
//	`sim:"smooth=2"`     the same, but a change of more than 2 is a jump
//	`sim:"rate=Vel"`     smooth, and changes by the field Vel each tick, so
//	                     that steady motion adds nothing to a delta
//	`sim:"key"`          identifies an event; see Predicted
//
// Store a timer as the Tick at which it ends: a countdown changes every tick,
// and a deadline does not.
package sim
