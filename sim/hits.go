package sim

import "errors"

// Hits lets a client in state sync report what it hit. Such a client draws its
// own entities ahead of the server and the others behind it, so a shot that
// lands on its screen can miss on the server.
//
// An accepted Hit enters the next frame as a command, which Step reads with
// Commands. The server's own collisions still count, so Step must do nothing
// if the shot is already spent. A Hit's fields tagged key say which shot it is,
// and a second claim for that shot is refused.
type Hits[World, Hit any] struct {
	// Claim runs on the client after each tick, on the world as it is drawn.
	Claim func(seen *World, setup *Setup, seat Seat, report func(Hit))
	// Verify runs on the server, on that world as the server rebuilds it, at
	// most 250 ms back. It may correct the Hit. It must not write to the world.
	Verify func(seen *World, setup *Setup, seat Seat, claimed Hit) (Hit, bool)
}

// HitRules is a Hits of any type of Hit.
type HitRules[World any] interface {
	compile(rules *Rules) error
	claim(seen *World, frame *Frame, seat Seat, report func([]byte))
	verify(seen *World, frame *Frame, seat Seat, command []byte) []byte
}

func (h Hits[World, Hit]) compile(rules *Rules) error {
	if h.Claim == nil || h.Verify == nil {
		return errors.New("its Hits need both Claim and Verify")
	}
	hit, err := compileMessage[Hit]()
	if err != nil {
		return err
	}
	rules.commands, rules.claimKey = append(rules.commands, hit), keyOf(hit)
	return nil
}

// claimer is made once for a match, so that claiming allocates nothing.
type claimer[Hit any] struct {
	encode  func(Hit)
	report  func([]byte)
	command []byte
}

func (h Hits[World, Hit]) claim(seen *World, frame *Frame, seat Seat, report func([]byte)) {
	held := Scratch[claimer[Hit]](frame)
	if held.encode == nil {
		held.encode = func(hit Hit) {
			held.command = AppendCommand(held.command[:0], frame.rules, hit)
			held.report(held.command)
		}
	}
	held.report = report
	h.Claim(seen, frame.Setup, seat, held.encode)
}

func (h Hits[World, Hit]) verify(seen *World, frame *Frame, seat Seat, command []byte) []byte {
	kind, _ := findMessage[Hit](frame.rules.commands, "Hits")
	var claimed Hit
	if len(command) == 0 || command[0] != kind || frame.rules.commands[kind].decode(&claimed, command[1:]) != nil {
		return nil
	}
	hit, accepted := h.Verify(seen, frame.Setup, seat, claimed)
	if !accepted {
		return nil
	}
	return AppendCommand(nil, frame.rules, hit)
}

// SameClaim reports whether two commands from State.Claim or State.Verify are
// for the same shot.
func (r *Rules) SameClaim(first, second []byte) bool {
	return len(first) == 1+len(r.claimKey) && len(second) == len(first) && sameKey(r.claimKey, first, second)
}
