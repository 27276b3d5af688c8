package rawsock

import (
	"net"
	"testing"
	"time"
)

func TestALateReadReportsTheArrivalTime(t *testing.T) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	check(t, err)
	defer func() { _ = listener.Close() }()
	sender, err := net.Dial("tcp4", listener.Addr().String())
	check(t, err)
	defer func() { _ = sender.Close() }()
	accepted, err := listener.Accept()
	check(t, err)
	receiver, err := DetachStamped(accepted)
	check(t, err)
	defer func() { _ = receiver.Close() }()

	// The kernel turns stamping on in the background.
	const pause = 100 * time.Millisecond
	time.Sleep(pause)
	sent := time.Now()
	_, err = sender.Write([]byte("frame"))
	check(t, err)
	time.Sleep(pause)

	read := time.Now()
	data, arrival, err := receiver.ReceiveStamped(make([]byte, 16))
	check(t, err)
	if string(data) != "frame" || arrival.Before(sent) || read.Sub(arrival) < pause/2 {
		t.Errorf("%q was sent at %v, stamped %v and read at %v", data, sent, arrival, read)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
