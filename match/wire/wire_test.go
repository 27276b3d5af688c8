package wire_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/tickwell/tickwell/match/wire"
	"github.com/tickwell/tickwell/sim"
)

func fullPacket() wire.Packet {
	return wire.Packet{
		Sections: wire.Closing - 1, Number: 200, Inputs: wire.Inputs{First: 300, Data: []byte{3, 7, 7, 0, 1}},
		Ack: 1 << 40, Log: wire.Segment{Offset: 5, Data: []byte{1}}, State: wire.Delta{Tick: 9, Base: 7, Data: []byte{2}},
		Timing: wire.Timing{Tick: 8, Early: -3 * time.Millisecond, Held: 4 * time.Millisecond},
		Mail:   wire.Segment{Offset: 6, Data: []byte{3}}, MailAck: 11, Backlog: 12,
	}
}

func TestPacketHasTheBytesThatTheProtocolSpecifies(t *testing.T) {
	sent := fullPacket()
	data := sent.Append(nil)
	const want = "ff07" + "c8" + "ac02050307070001" + "808080808020" + "050101" + "09020102" + "080504" + "060103" + "0b" + "0c"
	var got wire.Packet
	if err := got.Parse(data); err != nil || !reflect.DeepEqual(got, sent) || fmt.Sprintf("%x", data) != want {
		t.Errorf("%x parses as %+v, %v", data, got, err)
	}
	var inputs []string
	for tick, input := range got.Inputs.All() {
		inputs = append(inputs, fmt.Sprint(tick, input))
	}
	if fmt.Sprint(inputs) != "[300 [7 7] 301 [7 7] 302 []]" {
		t.Errorf("the inputs are %v", inputs)
	}
	for length := range len(data) {
		if got.Parse(data[:length]) == nil {
			t.Errorf("the first %d bytes parse", length)
		}
	}
}

func FuzzParsers(f *testing.F) {
	packet := fullPacket()
	f.Add(packet.Append(nil))
	f.Add([]byte{0x05, 1, 9, 0, 2, 1, 1, 3})
	f.Fuzz(func(t *testing.T, data []byte) {
		frame := wire.NewFrame(3, len(data)%3)
		if frame.Apply(data) == nil {
			again := wire.NewFrame(3, len(data)%3)
			if record, _ := wire.CutRecord(frame.AppendWhole(nil)); again.Apply(record) != nil || !reflect.DeepEqual(again.Inputs, frame.Inputs) {
				t.Errorf("the frame %+v does not survive encoding", frame)
			}
		}
		var first, second wire.Packet
		if first.Parse(data) != nil || first.Has(wire.Closing) {
			return
		}
		for _, input := range first.Inputs.All() {
			if len(input) > sim.MaxInputSize {
				t.Errorf("an input has %d bytes", len(input))
			}
		}
		if second.Parse(first.Append(nil)) != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%+v comes back as %+v", first, second)
		}
	})
}

// lossyLink holds packets, and lets some go in a random order.
type lossyLink struct {
	random  *rand.Rand
	waiting [][]byte
	t       *testing.T
}

func (l *lossyLink) Send(packet []byte) {
	if len(packet) > wire.MaxDatagram {
		l.t.Fatalf("a datagram has %d bytes", len(packet))
	}
	for range l.random.IntN(3) {
		l.waiting = append(l.waiting, bytes.Clone(packet))
	}
}

func (l *lossyLink) deliver(receive func(*wire.Packet)) {
	l.random.Shuffle(len(l.waiting), func(i, j int) { l.waiting[i], l.waiting[j] = l.waiting[j], l.waiting[i] })
	kept := len(l.waiting) / 2
	for _, data := range l.waiting[kept:] {
		var packet wire.Packet
		if err := packet.Parse(data); err != nil {
			l.t.Fatal(err)
		}
		receive(&packet)
	}
	l.waiting = l.waiting[:kept]
}

func TestStreamsCrossALossyLinkWholeAndPastThe32BitMark(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		down, up := &lossyLink{random: random, t: t}, &lossyLink{random: random, t: t}
		var room, player wire.Channel
		room.Open(down, false, 0)
		player.Open(up, false, 0)
		log := wire.Segment{Offset: math.MaxUint32 - 1000, Data: make([]byte, 100_000)}
		_, _ = rand.NewChaCha8([32]byte{byte(seed)}).Read(log.Data)
		flow, inbox := wire.Flow{Source: &log, End: log.End()}, wire.Inbox{}
		flow.Seek(log.Offset)
		inbox.Seek(log.Offset)
		room.Post(wire.KindSnapshot, log.Data[:90_000])

		var scratch []byte
		for turn := 0; flow.Acked < log.End() || room.Unacked() > 0; turn++ {
			if turn > 1000 {
				t.Fatalf("seed %d: stuck at %d of the log", seed, flow.Acked-log.Offset)
			}
			room.Send(&wire.Packet{}, &flow, &scratch)
			down.deliver(func(packet *wire.Packet) {
				_ = player.Receive(packet, 1<<20)
				inbox.Accept(packet.Log, 1<<20)
			})
			player.Send(&wire.Packet{Sections: wire.HasAck, Ack: inbox.Next()}, nil, &scratch)
			up.deliver(func(packet *wire.Packet) {
				_ = room.Receive(packet, 1<<20)
				flow.Ack(packet.Ack)
			})
		}
		if _, body, _ := player.Peek(); !bytes.Equal(inbox.Unread(), log.Data) || !bytes.Equal(body, log.Data[:90_000]) {
			t.Fatalf("seed %d: the bytes differ", seed)
		}
	}
}

func Example() {
	writer := wire.NewFrameWriter(2, 0)
	writer.Begin()
	writer.SetSeat(1, sim.Human, []byte("up"))
	record, _ := wire.CutRecord(writer.AppendRecord(nil))

	frame := wire.NewFrame(2, 0)
	err := frame.Apply(record)
	fmt.Printf("%d %q %v %v", frame.Tick, frame.Inputs, frame.Presence, err)
	// Output: 1 ["" "up"] [0 1] <nil>
}
