package sim

// Hits is a game's way to let clients report hits. ClaimHits makes one.
type Hits[World any] struct {
	compile func() (message, error)
	claim   func(seen *World, frame *Frame, seat Seat, report func([]byte))
	verify  func(seen *World, frame *Frame, seat Seat, command []byte) []byte
}

// ClaimHits lets a client in state sync report what it hit. Such a client draws
// its own entities ahead of the server and the others behind it, so a shot that
// lands on its screen can miss on the server.
//
// Claim runs on the client after each tick, on the world as it is drawn. Verify
// runs on the server, on that world as the server rebuilds it, at most 250 ms
// back. It may correct the Hit. Neither may write to the world.
//
// An accepted Hit enters the next frame as a command, which Step reads with
// Commands. The server's own collisions still count, so Step must do nothing
// if the shot is already spent. A Hit's fields tagged key say which shot it is,
// and a second claim for that shot is refused.
func ClaimHits[World, Hit any](
	claim func(seen *World, setup *Setup, seat Seat, report func(Hit)),
	verify func(seen *World, setup *Setup, seat Seat, claimed Hit) (Hit, bool),
) *Hits[World] {
	return &Hits[World]{
		compile: compileMessage[Hit],
		claim: func(seen *World, frame *Frame, seat Seat, report func([]byte)) {
			claim(seen, frame.Setup, seat, Scratch[claimer[Hit]](frame).encodingFor(frame.rules, report))
		},
		verify: func(seen *World, frame *Frame, seat Seat, command []byte) []byte {
			kind := frame.rules.openCommands
			var claimed Hit
			if len(command) == 0 || int(command[0]) != kind || frame.rules.commands[kind].decode(&claimed, command[1:]) != nil {
				return nil
			}
			if hit, accepted := verify(seen, frame.Setup, seat, claimed); accepted {
				return frame.rules.commands[kind].encode([]byte{command[0]}, &hit)
			}
			return nil
		},
	}
}

// claimer is kept for a whole match, so that looking for hits allocates nothing.
type claimer[Hit any] struct {
	encode  func(Hit)
	report  func([]byte)
	command []byte
}

func (c *claimer[Hit]) encodingFor(rules *Rules, report func([]byte)) func(Hit) {
	if c.report = report; c.encode == nil {
		c.encode = func(hit Hit) {
			c.command = AppendCommand(c.command[:0], rules, hit)
			c.report(c.command)
		}
	}
	return c.encode
}

// SameClaim reports whether two commands from State.Claim or State.Verify are
// for the same shot.
func (r *Rules) SameClaim(first, second []byte) bool {
	return len(first) == 1+len(r.claimKey) && len(second) == len(first) && sameKey(r.claimKey, first, second)
}
