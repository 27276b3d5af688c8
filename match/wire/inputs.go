package wire

import (
	"bytes"
	"iter"
	"time"

	"github.com/tickwell/tickwell/sim"
)

// RepeatInput is how long a room repeats a seat's last input when no new one
// comes. A player guesses the same.
const RepeatInput = 250 * time.Millisecond

// Inputs is one seat's inputs for consecutive ticks. Each is a byte that holds
// its length plus one, and then its bytes; a zero repeats the one before.
type Inputs struct {
	First sim.Tick
	Data  []byte
}

// Add appends the next tick's input. Previous is the input added before it, and
// is ignored for the first.
func (in *Inputs) Add(input, previous []byte) {
	if len(in.Data) > 0 && bytes.Equal(input, previous) {
		in.Data = append(in.Data, 0)
		return
	}
	in.Data = append(append(in.Data, byte(len(input)+1)), input...)
}

// All yields each tick's input. The packet must have parsed without an error.
func (in *Inputs) All() iter.Seq2[sim.Tick, []byte] {
	return func(yield func(sim.Tick, []byte) bool) {
		var input []byte
		for tick, data := in.First, in.Data; len(data) > 0; tick++ {
			size := int(data[0])
			if size > 0 {
				input = data[1:size]
			}
			if data = data[max(size, 1):]; !yield(tick, input) {
				return
			}
		}
	}
}

func (in *Inputs) wellFormed() bool {
	for data := in.Data; len(data) > 0; data = data[max(int(data[0]), 1):] {
		if size := int(data[0]); size > len(data) || size > sim.MaxInputSize+1 {
			return false
		}
	}
	return true
}
