package wsframe

import (
	"slices"
	"strings"
	"testing"

	"github.com/gobwas/ws"
)

func TestFramesSurviveAnySplit(t *testing.T) {
	var codec Codec
	var stream []byte
	want := []string{"abcd", "", strings.Repeat("long", 40)}
	for _, payload := range want {
		frame := ws.NewBinaryFrame([]byte(payload))
		frame.Header.Masked, frame.Header.Mask = true, ws.NewMask()
		stream = append(stream, codec.Encode(frame)...)
	}
	for size := 1; size <= len(stream); size++ {
		var partial []byte
		var got []string
		for chunk := range slices.Chunk(slices.Clone(stream), size) {
			err := codec.Decode(&partial, chunk, func(_ ws.OpCode, payload []byte) error {
				got = append(got, string(payload))
				return nil
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("reads of %d bytes gave %q", size, got)
		}
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	var codec Codec
	var partial []byte
	frame := ws.NewBinaryFrame([]byte("abcd"))
	allocations := testing.AllocsPerRun(100, func() {
		_ = codec.Decode(&partial, codec.Encode(frame), func(ws.OpCode, []byte) error { return nil })
	})
	if allocations > 0 {
		t.Errorf("%g allocations a frame", allocations)
	}
}
