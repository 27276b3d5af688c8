// Package fuzztest makes one function both a target for `go test -fuzz` and a
// quick property test, which runs the same mutations of its seeds every time.
package fuzztest

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"runtime/metrics"
	"testing"
)

// Target is a parser's test.
type Target struct {
	// Seeds are valid inputs, from the real encoders where there are any.
	Seeds [][]byte
	// Mutations is how many changed seeds a plain `go test` tries.
	Mutations int
	// Check may allocate Memory bytes, and MemoryPerByte for each of its input.
	Memory, MemoryPerByte int
	// Check fails the test if a property does not hold. It may write to data.
	Check func(t *testing.T, data []byte)
}

// The fuzzer seldom makes an extreme number in text, which these mutations often do.
var rounds = flag.Int("rounds", 1, "how many times the usual number of mutations to try")

// meterSlack covers the allocations that the runtime has yet to count.
const meterSlack = 2 << 20

// Run runs the target.
func (target Target) Run(f *testing.F) {
	for _, seed := range target.Seeds {
		f.Add(seed)
	}
	if flag.Lookup("test.fuzz").Value.String() == "" {
		random := rand.New(rand.NewPCG(1, 0))
		for i := range target.Mutations * *rounds {
			f.Add(mutate(target.Seeds[i%len(target.Seeds)], target.Seeds, random))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		defer func() {
			if t.Failed() {
				t.Logf("the input starts %.2000q", data)
			}
		}()
		before := allocated()
		target.Check(t, bytes.Clone(data))
		if used, limit := allocated()-before, meterSlack+target.Memory+target.MemoryPerByte*len(data); used > uint64(limit) {
			t.Errorf("%d bytes of input allocated %d bytes, and the limit is %d", len(data), used, limit)
		}
	})
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// separator parts the steps of a script. With lengths in its place, one inserted
// byte would spoil every later step.
var separator = []byte("\n~\n")

// Step is a byte that says what to do, and the bytes to do it with.
func Step(action byte, body ...byte) []byte { return append([]byte{action}, body...) }

// Script joins steps into one input.
func Script(steps ...[]byte) []byte { return bytes.Join(steps, separator) }

// Steps yields the first steps of a script, up to a limit. An action is below actions.
func Steps(script []byte, actions byte, limit int) func(yield func(action byte, body []byte) bool) {
	return func(yield func(byte, []byte) bool) {
		left := limit
		for step := range bytes.SplitSeq(script, separator) {
			if left--; left < 0 || (len(step) > 0 && !yield(step[0]%actions, step[1:])) {
				return
			}
		}
	}
}

// First splits off the byte by which an input chooses among cases.
func First(data []byte) (choice int, rest []byte) {
	if len(data) == 0 {
		return 0, nil
	}
	return int(data[0]), data[1:]
}
