package room

// SetUnhurried has a room that is behind run one turn in each Play, for an owner whose
// other rooms would wait too long for several.
func (r *Room) SetUnhurried(unhurried bool) { r.clock.Unhurried = unhurried }
